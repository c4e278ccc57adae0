"""The files that a pack's levels use. No mod is loaded to find them, so no code runs."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from game.level.images import is_inside
from game.level.model import Level
from game.level.pack import MANIFEST, Pack, manifest_in, read_pack
from game.level.problems import LevelError
from game.level.source import Source
from game.loading import Draft, draft_without_mods
from game.util.errors import GameError
from game.util.files import FileError


def pack_in(folder: Path) -> Pack:
    if (manifest := manifest_in(folder)) is None:
        example = 'name = "Caves", author = "…" and levels = ["first", "second"]'
        cause = f"has no {MANIFEST}. Write one beside the levels, with the lines {example}."
        raise FileError(folder, cause if folder.is_dir() else "is not a folder.")
    return read_pack(manifest)


def files_of(
    pack: Pack, inspect: Callable[[Path, Draft], None] = lambda *_: None
) -> dict[str, Path]:
    """By their names in the folder. Raises GameError with the errors of every level.

    `inspect` is shown each level that has none, so that it need not be read again.
    """
    files, errors = dict[str, Path](), []
    for level in pack.levels:
        try:
            found = draft_without_mods(Source(level))
            files |= {_name_in(pack, file, level): file for file in _files_of_level(level, found)}
            inspect(level, found)
        except GameError as error:
            errors.append(str(error))
    if errors:
        raise GameError("\n".join(errors))
    return files


def _files_of_level(path: Path, found: Draft) -> Iterator[Path]:
    errors = [problem for problem in found.problems if problem.severity == "error"]
    if errors or found.level is None:
        raise LevelError(path, errors)
    yield from filter(os.path.isfile, [path, path.parent / MANIFEST, *found.source.files])
    yield from filter(os.path.isfile, _media_of(found.level))


def _media_of(level: Level) -> list[Path]:
    pictures = [cutout.file for cutout in level.images.values()]
    return [*pictures, *level.sounds.values(), *level.music.values()]


def _name_in(pack: Pack, file: Path, level: Path) -> str:
    """As the level spells it, which is how it will be asked for on another system."""
    plain, folder = (Path(os.path.abspath(each)) for each in (file, pack.folder))  # noqa: PTH100
    if not is_inside(pack.folder, file):
        cause = f"uses {plain.name}, which is outside the pack's folder. Put it inside."
        raise FileError(level, cause)
    if not plain.is_relative_to(folder):
        plain, folder = file.resolve(), pack.folder.resolve()
    return plain.relative_to(folder).as_posix()
