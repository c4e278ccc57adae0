"""A level that is being judged, and what a test says of it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.bots.following.route_file import Plan
from game.bots.following.tracing import plan_for
from game.bots.solving import Outcome, default_budget, solve
from game.loading import LoadedLevel, load_level
from game.replay.file import Replay, read_replay

_QUICK_SEARCH, _LEAST_SEARCH = 3, 6000  # times the gold run's ticks, and ticks


class Verdict(NamedTuple):
    passes: bool | None  # None where the test does not apply, or is not one that a level must pass
    text: str


@dataclass
class Case:
    path: Path
    is_thorough: bool = False
    runs: int = 5  # of the fair player
    seed: int = 0  # its first
    figures: dict[str, float] = field(default_factory=dict)  # for the totals

    @cached_property
    def loaded(self) -> LoadedLevel:
        return load_level(self.path)

    @cached_property
    def replay(self) -> Replay | None:
        path = self.path.with_suffix(".replay")
        return read_replay(path) if path.exists() else None

    @cached_property
    def plan(self) -> Plan:
        return plan_for(self.loaded, self.replay)

    @property
    def has_route(self) -> bool:
        return self.path.with_suffix(".route").exists()

    @property
    def world_seed(self) -> int:
        return self.replay.seed if self.replay else self.loaded.new_world(self.plan.seed).seed

    @property
    def tick_rate(self) -> float:
        return self.loaded.level.settings.tick_rate

    @cached_property
    def gold_seconds(self) -> float:
        return self.replay.ticks / self.tick_rate if self.replay else 40.0

    @cached_property
    def budget(self) -> int | None:
        """Of a search that should fail, in ticks. None is `solve` as a user runs it."""
        if self.is_thorough:
            return None
        most = default_budget(self.loaded.new_world(self.world_seed))
        quick = max(round(_QUICK_SEARCH * self.gold_seconds * self.tick_rate), _LEAST_SEARCH)
        return min(quick, most)

    @cached_property
    def solved(self) -> Outcome:
        return solve(self.loaded, self.world_seed)
