"""The best and the last run of each level, kept as replay files.

They go by the level's fingerprint and never by its name. So they follow a level that is renamed
or moved, and each version of a level keeps its own.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from game.level.catalogue import names_of
from game.level.seeds import todays_seed
from game.loading import LoadedLevel
from game.profile.storage import locked
from game.replay.file import NewerReplay, Replay, read_replay, write_replay
from game.replay.origin import is_of
from game.replay.recording import with_level
from game.replay.released import format_1_hash
from game.util.files import FileError, free_path
from game.util.folders import user_folder


@dataclass(frozen=True)
class Records:
    """Of one version of a level, with one choice of mods."""

    folder: Path  # NAME-KEY, or with extra mods or a line-up NAME+MORE-KEY; only the key counts
    has_goal: bool

    @classmethod
    def of(cls, loaded: LoadedLevel, seed: int | None = None) -> "Records":
        """A daily level has records for each day: that of the seed, or else today."""
        is_daily = loaded.level.settings.seed == "daily"
        day = f" {todays_seed() if seed is None else seed}" if is_daily else ""
        identity = loaded.fingerprint + _settings_text(loaded) + day
        key = hashlib.sha256(identity.encode()).hexdigest()[:16]
        if found := min(records_folder().glob(f"*-{key}"), default=None):
            return cls(found, loaded.has_goal)
        more = [*loaded.extra_mods, *["versus"] * bool(loaded.source.seats)]
        more += ["settings"] * bool(loaded.changed_settings)
        name = "+".join([loaded.source.path.stem.replace("+", "_")[:30], *more])[:50]
        records = cls(records_folder() / f"{name}-{key}", loaded.has_goal)
        with suppress(FileError):
            for old in format_1_runs_of(loaded):
                run = with_level(replace(old, digest=""), loaded)
                records.add(run, is_latest=old.path.stem == "last")
        return records

    def read(self, which: str) -> Replay | None:
        """The "best" or the "last" run; None if there is none that can be read."""
        try:
            return read_replay(self.folder / f"{which}.replay")
        except FileError:
            return None

    def add(self, run: Replay, is_latest: bool = True, may_be_best: bool = True) -> bool:
        """Keep a run, and say whether it is the best so far."""
        if is_latest:
            write_replay(self.folder / "last.replay", run)
        counts = run.status == "won" or (not self.has_goal and run.score > 0)
        if not (counts and may_be_best):
            return False
        path = self.folder / "best.replay"
        # Another copy of the game may be comparing its own run just now.
        with locked(self.folder):
            try:
                if path.exists() and _rank(run) <= _rank(read_replay(path)):
                    return False
            except NewerReplay:
                return False
            except FileError:  # damaged, but never destroyed
                path.replace(free_path(path))
            write_replay(path, run)
        return True


def _settings_text(loaded: LoadedLevel) -> str:
    return json.dumps(loaded.changed_settings, sort_keys=True) if loaded.changed_settings else ""


def records_folder() -> Path:
    return user_folder() / "records"


def stored_runs(pattern: str = "*", with_actions: bool = False) -> Iterator[Replay]:
    """Every record that can be read, of all levels and formats."""
    for path in sorted(records_folder().rglob(f"{pattern}.replay")):
        with suppress(FileError):
            yield read_replay(path, with_actions)


def is_plain(record: Replay) -> bool:
    """Whether it was played without extra mods or a line-up, as a medal must be."""
    return "+" not in record.path.parent.name


def format_1_runs_of(loaded: LoadedLevel) -> Iterator[Replay]:
    """They lie in folders that go by the level's path, and are left there as they are."""
    mods = loaded.fingerprint.split()[1:]
    runs = [
        run
        for run in _format_1_runs(records_folder())
        if run.fingerprint.split()[1:] == mods and run.seats == loaded.source.seats
    ]
    names, own_hash = names_of(loaded.source.path), format_1_hash(loaded) if runs else ""
    for run in runs:
        if run.fingerprint.startswith(own_hash) or (run.level in names and is_of(run, loaded)):
            yield read_replay(run.path)


@cache
def _format_1_runs(folder: Path) -> list[Replay]:
    """Read once for each folder, since no more of them are written."""
    return [run for run in stored_runs() if run.format == 1 and run.fingerprint]


def _rank(run: Replay) -> tuple[int, ...]:
    return (1, -run.ticks, run.score) if run.status == "won" else (0, run.score, run.ticks)
