"""The best and the last run of each level, kept as replay files."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from game.level.catalogue import name_of
from game.loading import LoadedLevel
from game.profile.storage import locked
from game.replay.file import Replay, read_replay, write_replay
from game.util.files import FileError
from game.util.folders import user_folder


@dataclass(frozen=True)
class Records:
    """Of one level with one choice of mods."""

    folder: Path

    @classmethod
    def of(cls, level: Path, extra_mods: list[str]) -> "Records":
        name = name_of(level)
        if Path(name).is_absolute():
            name = f"{level.stem[:60]}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
        return cls(user_folder() / "records" / "+".join([name, *sorted(extra_mods)]))

    @classmethod
    def for_level(cls, loaded: LoadedLevel) -> "Records":
        seats = [".".join(loaded.source.seats).replace(":", "-")] if loaded.source.seats else []
        extra = [name for name in loaded.chosen_names if name not in loaded.level.settings.mods]
        return cls.of(loaded.source.path, [*extra, *seats])

    def read(self, which: str) -> Replay | None:
        """The "best" or the "last" run; None if there is none that can be read."""
        try:
            return read_replay(self.folder / f"{which}.replay")
        except FileError:
            return None

    def add(self, run: Replay) -> bool:
        """Keep a run, and say whether it is the best so far."""
        write_replay(self.folder / "last.replay", run)
        path = self.folder / "best.replay"
        # Another copy of the game may be comparing its own run just now.
        with locked(self.folder):
            best = self.read("best")
            if best and best.fingerprint == run.fingerprint:
                if _rank(run) <= _rank(best):
                    return False
            elif path.exists():  # of an earlier version of the level, or damaged: never destroyed
                mark = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
                path.replace(path.with_name(f"best-{mark}.replay"))
            write_replay(path, run)
        return True


def _rank(run: Replay) -> tuple[int, ...]:
    if run.status == "won":
        return 1, -run.ticks, run.score
    return 0, run.score, run.ticks
