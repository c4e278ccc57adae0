"""The moments that the search over feats has reached, and which feat to try next from which."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, field
from math import inf

from game.bots.feats.feat import Feat
from game.bots.feats.standing import Standing
from game.engine.commands import Commands
from game.engine.world_state import SavedWorld
from game.util.random import Random

Menu = list[tuple[int, Feat]]  # each feat with its player
_FRESH = 6.0  # the appeal that a moment is taken to have until it has been looked at
_BEHIND = 7.0  # points behind the best, at which a moment is a quarter as promising
_A_GOAL = 20.0  # points behind, of the best moment that has done less of the goals
_TIRING = 6000.0  # ticks spent on a situation, after which it is half as promising
_STALE = 4000.0  # the same, of those that were spent in vain from one room
_A_GAIN, _A_LEAD, _HEADWAY = 0.3, 0.15, 2.0  # points
_SECOND_THOUGHTS, _WORN_OUT = 6, 3  # picks, and tries from one moment
_DONE_WITH = 12  # tries that it counts as, when a feat that always goes the same way went well


@dataclass(eq=False)
class Situation:
    """What the moments have in common in which goals, rules, doors and crates stand alike."""

    asides: int  # situations on the way here, since one that was the best so far
    is_novel: bool
    points: float  # of its best moment
    appeal: float = _FRESH  # of the best feat that was left, when one was last chosen
    tried: Counter[Hashable] = field(default_factory=Counter)
    work: float = 0.0  # ticks
    # The ticks of tries that set no record, by the room that they began in.
    wasted: defaultdict[Hashable, float] = field(default_factory=lambda: defaultdict(float))


@dataclass(eq=False)
class Moment:
    saved: SavedWorld
    parent: "Moment | None"
    actions: list[Commands]  # of each tick since the parent
    standing: Standing
    situation: Situation
    appeal: float  # of the best that is left to try from it
    menu: Menu | None = None
    tried: Counter[Hashable] = field(default_factory=Counter)
    failures: int = 0  # in a row, so that it may be doomed
    is_risky: bool = False  # a feat from it has ended in harm


class Moments:
    def __init__(
        self, chance: Random, menu_at: Callable[[Moment], Generator[None, None, Menu]]
    ) -> None:
        self._chance, self._menu_at = chance, menu_at
        self._situations: dict[Hashable, Situation] = {}
        self._moments: dict[Hashable, Moment] = {}
        self._facts: dict[float, set[Hashable]] = {}  # that have been met, by the goals' share
        self._records: dict[float, float] = {}  # the most points, by the same
        self._in_vain: Counter[Hashable] = Counter()  # tries of each feat that set no record
        self._has_gained = False  # a record has been set since the last pick

    def __len__(self) -> int:
        return len(self._moments)

    def keep(
        self,
        saved: SavedWorld,
        standing: Standing,
        parent: Moment | None,
        actions: list[Commands],
        is_midway: bool,
    ) -> Moment:
        """It is picked from only if it has no twin, or only a worse or a worn one."""
        done, points, key = standing.done, standing.points, (standing.done, standing.facts)
        met = self._facts.setdefault(done, set())
        if is_new := key not in self._situations:
            self._situations[key] = _new_situation(standing, parent, met)
        situation = self._situations[key]
        is_further = is_new or points > situation.points + _A_GAIN
        appeal = _FRESH if is_further else situation.appeal * (1 if met >= standing.details else 2)
        moment = Moment(saved, parent, actions, standing, situation, appeal / (1 + is_midway))
        met |= standing.facts | standing.details
        situation.points = max(situation.points, points)
        self._has_gained |= points > self._records.get(done, -inf) + _A_GAIN
        self._records[done] = max(self._records.get(done, points), points)
        twin = self._moments.get(place := (situation, standing.details))
        if not twin or twin.tried.total() > _WORN_OUT or points > twin.standing.points + _A_LEAD:
            self._moments[place], moment.is_risky = moment, bool(twin and twin.is_risky)
        return moment

    def pick(self) -> Generator[None, None, tuple[Moment, int, Feat]]:
        """A moment's appeal is a guess until it is picked, and others may have worn it since."""
        ranks = {done: n for n, done in enumerate(sorted(self._records, reverse=True))}
        for _ in range(_SECOND_THOUGHTS):
            moment = max(self._moments.values(), key=lambda it: self._promise(it, ranks))
            yield
            moment.menu = moment.menu or (yield from self._menu_at(moment))
            guess, moment.appeal = moment.appeal, self._appeal(moment)
            if moment.appeal > guess / 2:
                break
        player, feat = max(
            moment.menu or (),
            key=lambda it: self._worn(moment, it[1]) * self._chance.uniform(0.7, 1),
        )
        moment.tried[feat.name] += 1
        moment.situation.tried[feat.name] += 1
        moment.appeal, self._has_gained = self._appeal(moment), False
        return moment, player, feat

    def learn(self, moment: Moment, feat: Feat, went_well: bool, work: float) -> None:
        """From the try of what was last picked."""
        is_done_with = feat.is_sure and went_well
        moment.situation.tried[feat.name] += _DONE_WITH * is_done_with
        if not self._has_gained:
            self._in_vain[feat.name] += _DONE_WITH // 2 if is_done_with else 1
            moment.situation.wasted[moment.standing.room] += work
        moment.failures = 0 if went_well else moment.failures + 1
        moment.situation.work += work

    def _promise(self, moment: Moment, ranks: dict[float, int]) -> float:
        standing, situation = moment.standing, moment.situation
        behind = self._records[standing.done] - standing.points + _A_GOAL * ranks[standing.done]
        doubt = (
            (1 + behind / _BEHIND) ** 2
            * (1 + situation.work / _TIRING)
            * (1 + (situation.wasted[standing.room] / _STALE) ** 2)
            * (1 + moment.failures**2 / 4)
        )
        return moment.appeal / doubt / (1 + situation.asides / 2) / (1 if situation.is_novel else 2)

    def _appeal(self, moment: Moment) -> float:
        moment.situation.appeal = max(self._worn(moment, feat) for _, feat in moment.menu or ())
        return moment.situation.appeal

    def _worn(self, moment: Moment, feat: Feat) -> float:
        here, elsewhere = moment.tried[feat.name], moment.situation.tried[feat.name]
        return feat.appeal / (1 + here / 2) / (1 + elsewhere) / (1 + self._in_vain[feat.name] / 6)


def _new_situation(standing: Standing, parent: Moment | None, met: set[Hashable]) -> Situation:
    if parent is None or standing.done != parent.standing.done:
        return Situation(0, True, standing.points)
    if standing.points >= parent.standing.points + _HEADWAY:
        return Situation(0, True, standing.points)
    return Situation(parent.situation.asides + 1, not met >= standing.facts, standing.points)
