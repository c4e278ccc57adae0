"""How the player has done in each level of a list."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.level.catalogue import Entry, is_shipped, names_of
from game.loading import load_level
from game.profile.medals import Medal, Par, lasts_a_set_time
from game.profile.mod_values import with_users_values
from game.profile.progress import Progress
from game.profile.records import Records, is_plain, stored_runs
from game.profile.secrets import secrets_in
from game.profile.settings import UserSettings
from game.profile.trials import Rival, friends_in
from game.replay.file import Replay, read_replay
from game.util.errors import GameError


@dataclass(frozen=True)
class LevelStanding:
    medal: Medal
    best: Replay | None = None
    last: Replay | None = None
    friends: list[Rival] = field(default_factory=list)
    secrets: int = 0
    secrets_found: int = 0


class Result(NamedTuple):
    has_won: bool
    ticks: int
    score: int

    @classmethod
    def of(cls, run: Replay) -> "Result":
        return cls(run.status == "won", run.ticks, run.score)


class Summary(NamedTuple):
    """As much as a list shows. It holds no actions, so it is small."""

    medal: Medal
    best: Result | None = None
    par: Par | None = None
    secrets: int = 0
    secrets_found: int = 0
    seconds: float = 0.0  # of the best run, in a level that goes by time
    behind_gold: float | None = None  # s


class Totals(NamedTuple):
    medals: list[Medal]
    secrets: int
    secrets_found: int
    timed: int  # how many levels the times are of
    seconds: float
    behind_gold: float | None

    @classmethod
    def of(cls, summaries: Iterable[Summary]) -> "Totals":
        levels = list(summaries)
        gaps = [each.behind_gold for each in levels if each.behind_gold is not None]
        return cls(
            [each.medal for each in levels],
            sum(each.secrets for each in levels),
            sum(each.secrets_found for each in levels),
            sum(each.seconds > 0 for each in levels),
            sum(each.seconds for each in levels),
            sum(gaps) if gaps else None,
        )


class Standings:
    """Records go by a level's play, so each level must be loaded."""

    def __init__(self, settings: UserSettings) -> None:
        self._settings, self._progress = settings, Progress()
        self._known: dict[Entry, LevelStanding] = {}

    def of(self, entry: Entry) -> LevelStanding:
        if entry not in self._known:
            self._known[entry] = self._look_up(entry)
        return self._known[entry]

    def summary(self, entry: Entry) -> Summary:
        standing, is_by_score = self.of(entry), lasts_a_set_time(entry.goals)
        best = Result.of(standing.best) if standing.best else None
        if par := Par.of(entry.path, is_by_score):
            bare = Replay([(par.run.ticks, {})], score=par.run.score, gold=par.run.gold)
            par = Par(bare, is_by_score)
        ticks = best.ticks if best and best.has_won and not is_by_score else 0
        behind = (ticks - par.run.ticks) / entry.tick_rate if ticks and par else None
        secrets = standing.secrets, min(standing.secrets_found, standing.secrets)
        return Summary(standing.medal, best, par, *secrets, ticks / entry.tick_rate, behind)

    def earlier_best(self, entry: Entry) -> Replay | None:
        """The quickest win from before a shipped level was reworked, until there is a new one."""
        if self.of(entry).best or not is_shipped(entry.path):
            return None
        names = names_of(entry.path)
        wins = [
            read_replay(run.path)
            for run in stored_runs("best*")
            if run.level in names and run.status == "won" and is_plain(run)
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
                medal, friends = self._progress.medal(loaded), friends_in(Records.of(loaded).folder)
                secrets = secrets_in(loaded.level), self._progress.secrets(loaded)
                if mods := self._settings.mods_with():
                    loaded = load_level(loaded.source, mods)
                best, last = map(Records.of(with_users_values(loaded)).read, ("best", "last"))
                return LevelStanding(medal, best, last, friends, *secrets)
        return LevelStanding(medal)
