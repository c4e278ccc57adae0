"""A level's own sounds and music that would not play."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from game.level.model import Level
from game.level.problems import Place
from game.level.values import quoted
from game.lint.issue import LintIssue
from game.util import limits
from game.util.files import FileError


def unplayable_audio(level: Level) -> Iterator[LintIssue]:
    files: list[tuple[Place, Path, int]] = [
        *((("music",), file, limits.MUSIC_SECONDS) for file in level.music.values()),
        *((("sounds", name), file, limits.EFFECT_SECONDS) for name, file in level.sounds.items()),
    ]
    for place, file, longest in files:
        is_there = os.path.isfile(file)  # noqa: PTH113 (Path's raises for a name that is too long)
        if is_there and (cause := _fault_of(file, file.stat().st_mtime_ns, longest)):
            yield LintIssue(place, "warning", f"the audio file {quoted(file.name)} {cause}.")


@lru_cache(maxsize=256)  # the editor checks after every stroke
def _fault_of(file: Path, changed_at: int, longest: int) -> str:
    from game.util.audio_files import decode  # late, since most levels have no audio

    try:
        decode(file, longest)
    except FileError as error:
        return error.cause
    return ""
