"""The moments that the search over feats has reached, and which feat to try next from which."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, field
from math import inf

from game.bots.feats.evaluation import Evaluation
from game.bots.feats.feat import Feat
from game.engine.commands import Commands
from game.engine.world_state import SavedWorld
from game.util.random import Random

Menu = list[tuple[int, Feat]]  # each feat with its player
_FRESH = 6.0  # the appeal that a moment is taken to have until it has been looked at
_BEHIND = 7.0  # points behind the best, at which a moment is a quarter as promising
_A_GOAL = 20.0  # points behind, of the best moment that has done less of the goals
_TIRING = 6000.0  # ticks spent on a stage, after which it is half as promising
_STALE = 4000.0  # the same, of those that were spent in vain from one district
_A_GAIN, _A_LEAD, _HEADWAY = 0.3, 0.15, 2.0  # points
_SECOND_THOUGHTS, _WORN_OUT = 6, 3  # picks, and tries from one moment
_DONE_WITH = 12  # tries that it counts as, when a feat that always goes the same way went well


@dataclass(eq=False)
class Stage:
    """What the moments have in common in which goals, rules, doors and crates stand alike."""

    asides: int  # stages on the way here, since one that was the best so far
    is_novel: bool
    points: float  # of its best moment
    appeal: float = _FRESH  # of the best feat that was left, when one was last chosen
    tried: Counter[Hashable] = field(default_factory=Counter)
    work: float = 0.0  # ticks
    # The ticks of tries that set no record, by the district that they began in.
    wasted: defaultdict[Hashable, float] = field(default_factory=lambda: defaultdict(float))


@dataclass(eq=False)
class Moment:
    saved: SavedWorld
    parent: "Moment | None"
    actions: list[Commands]  # of each tick since the parent
    evaluation: Evaluation
    stage: Stage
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
        self._stages: dict[Hashable, Stage] = {}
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
        evaluation: Evaluation,
        parent: Moment | None,
        actions: list[Commands],
        is_midway: bool,
    ) -> Moment:
        """It is picked from only if it has no twin, or only a worse or a worn one."""
        done, points, key = evaluation.done, evaluation.points, (evaluation.done, evaluation.facts)
        met = self._facts.setdefault(done, set())
        if is_new := key not in self._stages:
            self._stages[key] = _new_stage(evaluation, parent, met)
        stage = self._stages[key]
        is_further = is_new or points > stage.points + _A_GAIN
        appeal = _FRESH if is_further else stage.appeal * (1 if met >= evaluation.details else 2)
        moment = Moment(saved, parent, actions, evaluation, stage, appeal / (1 + is_midway))
        met |= evaluation.facts | evaluation.details
        stage.points = max(stage.points, points)
        self._has_gained |= points > self._records.get(done, -inf) + _A_GAIN
        self._records[done] = max(self._records.get(done, points), points)
        twin = self._moments.get(place := (stage, evaluation.details))
        if not twin or twin.tried.total() > _WORN_OUT or points > twin.evaluation.points + _A_LEAD:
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
        moment.stage.tried[feat.name] += 1
        moment.appeal, self._has_gained = self._appeal(moment), False
        return moment, player, feat

    def learn(self, moment: Moment, feat: Feat, went_well: bool, work: float) -> None:
        """From the try of what was last picked."""
        is_done_with = feat.is_sure and went_well
        moment.stage.tried[feat.name] += _DONE_WITH * is_done_with
        if not self._has_gained:
            self._in_vain[feat.name] += _DONE_WITH // 2 if is_done_with else 1
            moment.stage.wasted[moment.evaluation.district] += work
        moment.failures = 0 if went_well else moment.failures + 1
        moment.stage.work += work

    def _promise(self, moment: Moment, ranks: dict[float, int]) -> float:
        evaluation, stage = moment.evaluation, moment.stage
        behind = (
            self._records[evaluation.done] - evaluation.points + _A_GOAL * ranks[evaluation.done]
        )
        doubt = (
            (1 + behind / _BEHIND) ** 2
            * (1 + stage.work / _TIRING)
            * (1 + (stage.wasted[evaluation.district] / _STALE) ** 2)
            * (1 + moment.failures**2 / 4)
        )
        return moment.appeal / doubt / (1 + stage.asides / 2) / (1 if stage.is_novel else 2)

    def _appeal(self, moment: Moment) -> float:
        moment.stage.appeal = max(self._worn(moment, feat) for _, feat in moment.menu or ())
        return moment.stage.appeal

    def _worn(self, moment: Moment, feat: Feat) -> float:
        here, elsewhere = moment.tried[feat.name], moment.stage.tried[feat.name]
        return feat.appeal / (1 + here / 2) / (1 + elsewhere) / (1 + self._in_vain[feat.name] / 6)


def _new_stage(evaluation: Evaluation, parent: Moment | None, met: set[Hashable]) -> Stage:
    if parent is None or evaluation.done != parent.evaluation.done:
        return Stage(0, True, evaluation.points)
    if evaluation.points >= parent.evaluation.points + _HEADWAY:
        return Stage(0, True, evaluation.points)
    return Stage(parent.stage.asides + 1, not met >= evaluation.facts, evaluation.points)
