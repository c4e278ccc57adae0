"""What each medal takes."""

import enum
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from game.modding.loading import built_in_registry
from game.replay.file import REWINDING, Replay, read_replay
from game.util.files import FileError


class Medal(enum.IntEnum):
    NONE = 0
    BRONZE = 1  # for any win
    SILVER = 2
    GOLD = 3


# How much more time than the level's own winning run took, or how much less score than it made.
_ALLOWANCE = {Medal.GOLD: 1.1, Medal.SILVER: 1.6}


@dataclass(frozen=True)
class Par:
    """What each medal takes, going by the winning replay that lies beside a level."""

    run: Replay
    is_by_score: bool  # in a level that lasts a set time, all wins take equally long

    @classmethod
    def of(cls, level: Path, is_by_score: bool) -> "Par | None":
        try:
            run = read_replay(level.with_suffix(".replay"))
        except FileError:
            return None
        return cls(run, is_by_score) if run.status == "won" else None

    @cached_property
    def _ticks(self) -> int:
        return self.run.ticks  # a long sum, which the HUD needs in every frame

    def most_ticks(self, medal: Medal) -> int:
        """A run that no hand could match names its own gold time, and silver keeps its distance."""
        return round(max(self._ticks, self.run.gold / _ALLOWANCE[Medal.GOLD]) * _ALLOWANCE[medal])

    def least_score(self, medal: Medal) -> int:
        return round(self.run.score / _ALLOWANCE[medal])

    def is_met(self, medal: Medal, run: Replay) -> bool:
        if self.is_by_score:
            return run.score >= self.least_score(medal)
        return run.ticks <= self.most_ticks(medal)


def lasts_a_set_time(goals: Iterable[str]) -> bool:
    """Going by the game's own goals, since a list of levels loads no mod."""
    info = built_in_registry().goal_info
    return any(name in info and info[name].is_timed for name in goals)


def medal_for(run: Replay, par: Par | None) -> Medal:
    if run.status != "won":
        return Medal.NONE
    if run.made_by == REWINDING:
        return Medal.BRONZE
    return next((medal for medal in _ALLOWANCE if par and par.is_met(medal, run)), Medal.BRONZE)
