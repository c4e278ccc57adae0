"""Bringing a picture or a sound into a level. It is copied beside it, and replaces nothing."""

import os
from collections.abc import Collection
from pathlib import Path

from game.editor.board import Board
from game.editor.legend import table_at
from game.editor.storage import LevelFile
from game.level import audio
from game.level.images import MOST_PIXELS, picture_size
from game.util import limits
from game.util.errors import GameError
from game.util.files import FileError, read_bytes, write_atomically
from game.util.text import numbered, printable

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")


def add_picture(board: Board, level: LevelFile, picture: Path) -> str:
    """Gives the name that the level then knows it by."""
    if picture_size(picture) is None:
        most = f"{limits.FILE_BYTES >> 20} MB and {MOST_PIXELS:,} pixels"
        raise FileError(picture, f"is not a PNG, JPEG, GIF, BMP or WebP picture within {most}.")
    file = _copied_beside(level, picture)
    if level.origin.path.parent != level.target.parent:
        level.origin.lent_pictures[file] = level.target.parent / file
    return _declared(board, "images", file, board.rules.definitions.images)


def add_sound(board: Board, level: LevelFile, sound: Path) -> str:
    return _declared(board, "sounds", add_music(level, sound), board.rules.definitions.sounds)


def add_music(level: LevelFile, music: Path) -> str:
    """Music goes by its file's name."""
    if not audio.is_audio_file(music.name):
        raise FileError(music, "is not a WAV, Ogg or MP3 file.")
    if level.origin.path.parent != level.target.parent:
        raise GameError(f"Save this copy and open {level.target.name}; then it can have sounds.")
    return _copied_beside(level, music)


def _copied_beside(level: LevelFile, file: Path) -> str:
    """Its name there. A copy that is there already is used again."""
    folder, data = level.target.parent, read_bytes(file)
    stem = file.stem if printable(file.stem) == file.stem else "file"
    for name in numbered(stem, "-"):
        copy = folder / f"{name}{file.suffix}"
        if copy.is_file() and copy.stat().st_size == len(data) and read_bytes(copy) == data:
            break
        # The original's own files are copied here when the level is saved.
        is_awaited = copy.name in level.origin.lent_pictures or os.path.lexists(
            level.origin.path.parent / copy.name
        )
        if not (os.path.lexists(copy) or is_awaited):
            write_atomically(copy, data)
            break
    return copy.name


def _declared(board: Board, section: str, file: str, taken: Collection[str]) -> str:
    """Never under a name that the game has, whose picture or sound it would take over."""
    own = table_at(board.document.layout.rules, section)
    if known := next((name for name, given in own.items() if given == file), None):
        return known
    stem = Path(file).stem.replace(".", "_")
    name = next(name for name in numbered(stem, "_") if name not in taken and name not in own)
    board.document.set((section, name), file)
    board.catch_up()
    return name
