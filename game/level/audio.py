"""A level's own sounds and music: its [sounds] table, and a `music` that names a file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TypeGuard

from game.level.definitions import Table
from game.level.images import is_inside
from game.level.problems import Findings, Place
from game.level.values import quoted
from game.util import limits

MOST_SOUNDS = 64
SUFFIXES = (".wav", ".ogg", ".mp3")


def is_audio_file(name: object) -> TypeGuard[str]:
    return isinstance(name, str) and name.lower().endswith(SUFFIXES)


def music_files(top: Table) -> dict[str, Place]:
    """Those that the level or one of its rules names, each with a place where it does."""
    found: dict[str, Place] = {}
    for place, table in [*effect_tables(top), ((), top)]:
        if is_audio_file(name := table.get("music")):
            found[name] = (*place, "music")
    return found


def effect_tables(top: Table) -> Iterator[tuple[Place, Table]]:
    """Of a level that has not been validated."""
    rules = top.get("when")
    for number, rule in enumerate(rules if isinstance(rules, list) else ()):
        given = rule.get("do") if isinstance(rule, dict) else None
        for step, table in enumerate(given if isinstance(given, list) else [given]):
            if isinstance(table, dict):
                yield ("when", number, "do", step), table


def audio_files_named(top: Table) -> list[str]:
    sounds = top.get("sounds")
    names = [*music_files(top), *(sounds.values() if isinstance(sounds, dict) else ())]
    return list(filter(is_audio_file, names))


class AudioReader:
    """It only finds the files. Decoding takes long, and is left to `check` and to the speaker."""

    def __init__(self, folder: Path, findings: Findings) -> None:
        self._folder, self._findings = folder, findings

    def sounds(self, table: Table) -> dict[str, Path]:
        if len(table) > MOST_SOUNDS:
            self._findings.error(("sounds",), f"this passes the limit of {MOST_SOUNDS} sounds.")
            return {}
        found = {name: self._find(given, ("sounds", name)) for name, given in table.items()}
        return {name: file for name, file in found.items() if file}

    def music(self, name: str, place: Place) -> dict[str, Path]:
        file = self._find(name, place)
        return {name: file} if file else {}

    def _find(self, given: object, place: Place) -> Path | None:
        """A missing file is kept, so that its name stays known and the level plays the same."""
        name = quoted(given)
        if not is_audio_file(given):
            message = f'a sound is a WAV, Ogg or MP3 file, as in eat = "crunch.wav", not {name}.'
        elif not is_inside(self._folder, file := self._folder / given):
            message = f"{name} is outside the level's folder, and a level reads no file there."
        elif not os.path.isfile(file):  # noqa: PTH113 (Path's raises for a name that is too long)
            self._findings.warn(place, f"the audio file {name} is missing; silence stands in.")
            return file
        elif file.stat().st_size > limits.FILE_BYTES:
            message = f"{name} passes the limit of {limits.FILE_BYTES >> 20} MB a file. "
            message += "As Ogg or MP3 a sound is a tenth the size of a WAV."
        else:
            return file
        self._findings.error(place, message)
        return None
