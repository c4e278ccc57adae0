"""Time trials: the runs that can be raced, and passing one's own on."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import platformdirs

from game.loading import LoadedLevel
from game.profile.records import Records
from game.replay.file import Replay, read_replay, replay_text, write_replay
from game.replay.origin import is_of
from game.replay.recording import with_level
from game.util.errors import GameError
from game.util.files import FileError, free_path
from game.util.folders import user_folder

_FRIEND = "friend-"  # begins the name of a friend's replay among a level's records


class Rival(NamedTuple):
    name: str
    run: Replay


def gold_rival(loaded: LoadedLevel) -> Rival:
    level = loaded.source.path
    with suppress(FileError):
        run = read_replay(level.with_suffix(".replay"))
        if run.status == "won" and is_of(run, loaded):
            return Rival("the gold run", run)
    raise GameError(f"{level}: no winning replay of it lies beside it. `solve` can make one.")


def befriend(run: Replay, loaded: LoadedLevel) -> Rival:
    """A copy stays with the level's records, so that the list of levels offers it again."""
    if run.seats:
        raise FileError(run.path, "is a match in an arena, which can be watched but not raced.")
    folder = Records.of(loaded).folder
    if loaded.source.is_from_disk and folder != run.path.parent:
        copy = with_level(replace(run, digest=""), loaded)
        if all(each.run.runs != copy.runs for each in friends_in(folder)):
            write_replay(free_path(folder / f"{_FRIEND}{run.path.stem[:60]}.replay"), copy)
    return Rival(run.path.stem, run)


def friends_in(folder: Path) -> list[Rival]:
    """Those of one level's records, the latest first."""
    rivals = []
    for path in sorted(folder.glob(f"{_FRIEND}*.replay"), key=lambda each: -each.stat().st_mtime):
        with suppress(FileError):
            rivals.append(Rival(path.stem.removeprefix(_FRIEND), read_replay(path)))
    return rivals


def share_best(loaded: LoadedLevel, output: Path | None = None) -> Path:
    """Copy the best run to a file, by default in the Downloads folder. Nothing is replaced."""
    if (best := Records.of(loaded).read("best")) is None:
        raise GameError(f"You have no best run of {loaded.level.settings.name} yet.")
    if output is None:
        downloads, seconds = (
            platformdirs.user_downloads_path(),
            best.ticks / loaded.level.settings.tick_rate,
        )
        result = f"{seconds:.2f}s" if best.status == "won" else f"{best.score}-points"
        folder = downloads if downloads.is_dir() else user_folder()
        output = folder / f"{loaded.source.path.stem}-{result}.replay"
    with suppress(FileError):
        if replay_text(read_replay(output)) == replay_text(best):
            return output
    write_replay(output := free_path(output), best)
    return output
