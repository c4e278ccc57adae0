"""How the player has done in each level of a list."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

from game.level.catalogue import Entry, is_shipped, name_of
from game.loading import load_level
from game.profile.medals import Medal
from game.profile.mod_values import with_users_values
from game.profile.progress import Progress
from game.profile.records import Records, is_plain, stored_runs
from game.profile.settings import UserSettings
from game.replay.file import Replay, read_replay
from game.util.errors import GameError


@dataclass(frozen=True)
class LevelStanding:
    medal: Medal
    best: Replay | None = None
    last: Replay | None = None


class Standings:
    """Records go by a level's play, so each level must be loaded. A list does one a frame."""

    def __init__(self, settings: UserSettings) -> None:
        self._settings, self._progress = settings, Progress()
        self.notice = self._progress.notice
        self._medal_by_name = cache(self._progress.medal_by_name)
        self._known: dict[Entry, LevelStanding] = {}

    def of(self, entry: Entry) -> LevelStanding:
        if entry not in self._known:
            self._known[entry] = self._look_up(entry)
        return self._known[entry]

    def look_up_one_of(self, entries: Iterable[Entry]) -> None:
        if entry := next((each for each in entries if each not in self._known), None):
            self.of(entry)

    def so_far(self, entry: Entry) -> LevelStanding:
        return self._known.get(entry) or LevelStanding(self._medal_by_name(entry.path))

    def earlier_best(self, entry: Entry) -> Replay | None:
        """The quickest win from before a shipped level was reworked, until there is a new one."""
        if self.of(entry).best or not is_shipped(entry.path):
            return None
        wins = [
            read_replay(run.path)
            for run in stored_runs("best*")
            if (run.level, run.status) == (name_of(entry.path), "won") and is_plain(run)
        ]
        return min(wins, key=lambda run: run.ticks, default=None)

    @cached_property
    def _mods_played(self) -> set[str]:
        return {name for run in stored_runs("last") for name in run.mods}

    def _look_up(self, entry: Entry) -> LevelStanding:
        medal = self._progress.medal_by_name(entry.path)
        # Merely looking at the list must not run a mod that the player has never turned on.
        if all(name in self._mods_played for name in entry.mods):
            with suppress(GameError):
                loaded = load_level(entry.path)
                medal = self._progress.medal(loaded)
                if mods := self._settings.mods_with():
                    loaded = load_level(loaded.source, mods)
                records = Records.of(with_users_values(loaded))
                return LevelStanding(medal, records.read("best"), records.read("last"))
        return LevelStanding(medal)
