"""The search over feats: each try restores a moment, does one feat, and keeps what came of it."""

from collections import Counter
from collections.abc import Generator, Hashable, Iterator
from dataclasses import dataclass, field
from math import inf

from game.bots.archive import players_of
from game.bots.feats.crates import crates
from game.bots.feats.feat import Feat
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.husks import husks
from game.bots.feats.journeys import journeys
from game.bots.feats.runs import runs
from game.bots.feats.shots import shots
from game.bots.feats.standing import Standing, standing_of
from game.bots.feats.view import Notebook
from game.bots.following.doing import Stuck
from game.bots.losses import Losses, leader_of
from game.bots.rivals import Rivals
from game.engine.commands import Commands
from game.engine.world import World
from game.engine.world_state import SavedWorld
from game.replay.file import Replay
from game.systems.seats import body_of, vitals_of
from game.util.errors import GameError, LimitError
from game.util.random import Random

_SOURCES = journeys, husks, crates, runs, shots
_LEG, _LONGEST_FEAT = 2.0, 40.0  # s between the moments that are kept, and in all
_FRESH = 6.0  # the appeal that a moment is taken to have until it has been looked at
_BEHIND = 7.0  # points behind the best, at which a moment is a quarter as promising
_A_GOAL = 20.0  # points behind, of the best moment that has done less of the goals
_TIRING = 6000.0  # ticks spent on a situation, after which it is half as promising
_SECOND_THOUGHTS, _MOMENTS_A_TICK = 6, 60
_DONE_WITH = 12  # tries that it counts as, when a feat that always goes the same way went well
_RIVAL_WORK = 1.5  # ticks' worth, for each in each tick


@dataclass(eq=False)
class Situation:
    """What the moments have in common in which goals, rules, doors and crates stand alike."""

    asides: int  # situations on the way here, since one that was the best so far
    is_novel: bool
    points: float  # of its best moment
    appeal: float = _FRESH  # of the best feat that was left, when one was last chosen
    tried: Counter[Hashable] = field(default_factory=Counter)
    work: float = 0.0  # ticks


@dataclass(eq=False)
class Moment:
    saved: SavedWorld
    parent: "Moment | None"
    actions: list[Commands]  # of each tick since the parent
    standing: Standing
    situation: Situation
    appeal: float  # of the best that is left to try from it
    feats: list[tuple[int, Feat]] | None = None  # each with its player
    tried: Counter[Hashable] = field(default_factory=Counter)
    failures: int = 0  # in a row, so that it may be doomed
    is_risky: bool = False  # a feat from it has ended in harm


class Expedition:
    def __init__(self, world: World, losses: Losses) -> None:
        """`world` is at its start."""
        self._world, self._losses, self._notebook = world, losses, Notebook()
        self._chance, self._rivals = Random(world.seed + 1), Rivals()
        self._hands = {n: Hands(world, n, self._chance, self._notebook) for n in players_of(world)}
        self._situations: dict[Hashable, Situation] = {}
        self._moments: dict[Hashable, Moment] = {}
        self._facts: dict[float, set[Hashable]] = {}  # that have been met, by the goals' share
        self._records: dict[float, float] = {}  # the most points, by the same
        self._gains, self._went_well = 0, False  # new records, and of the last feat
        self._in_vain: Counter[Hashable] = Counter()  # tries of each feat that set no record
        self.win: Replay | None = None  # that the last attempt ended in
        self._best: Moment | None = None
        self.furthest = "", 0.0, leader_of(world)  # how the goals stood, when, and the leader
        played: list[Commands] = []
        self._step(next(iter(self._hands)), (), played)  # some things show only once time runs
        if world.status == "playing" and all(body_of(world, each) for each in self._hands):
            self._keep(None, played)

    @property
    def ticks(self) -> int:
        """Those simulated, and as many as its thinking took the time of."""
        return int(self._notebook.work)

    @property
    def can_start(self) -> bool:
        return bool(self._moments)

    def attempt(self, most_ticks: int) -> Iterator[None]:
        """Try one feat, or until `ticks` has come to so many."""
        began, moment = self._notebook.work, self._pick()
        self._world.restore(moment.saved)
        player, feat = self._choose(moment)
        hands, chance, tries = self._hands[player], self._chance, moment.situation.tried[feat.name]
        hands.begin(moment.is_risky and chance.random() < 0.6, tries > 1 and chance.random() < 0.4)
        pause = chance.uniform(0.0, 2.0) * (moment.is_risky and chance.random() < 0.4)
        gains = self._gains
        self.win = yield from self._play(moment, player, _after(hands, pause, feat), most_ticks)
        self._notebook.work += 1 + len(self._moments) / _MOMENTS_A_TICK
        is_done_with = feat.is_sure and self._went_well
        moment.situation.tried[feat.name] += _DONE_WITH * is_done_with
        if gains == self._gains:
            self._in_vain[feat.name] += _DONE_WITH // 2 if is_done_with else 1
        moment.failures = 0 if self._went_well else moment.failures + 1
        moment.situation.work += self._notebook.work - began

    def _pick(self) -> Moment:
        """A moment's appeal is a guess until it is picked, and others may have worn it since."""
        for _ in range(_SECOND_THOUGHTS):
            ranks = {done: n for n, done in enumerate(sorted(self._records, reverse=True))}
            moment = max(self._moments.values(), key=lambda it: self._promise(it, ranks))
            guess, moment.appeal = moment.appeal, self._appeal(moment)
            if moment.appeal > guess / 2:
                break
        return moment

    def _promise(self, moment: Moment, ranks: dict[float, int]) -> float:
        standing, situation = moment.standing, moment.situation
        behind = self._records[standing.done] - standing.points + _A_GOAL * ranks[standing.done]
        doubt = (
            (1 + behind / _BEHIND) ** 2
            * (1 + situation.work / _TIRING)
            * (1 + moment.failures**2 / 4)
        )
        return moment.appeal / doubt / (1 + situation.asides / 2) / (1 if situation.is_novel else 2)

    def _appeal(self, moment: Moment) -> float:
        if moment.feats is None:
            self._world.restore(moment.saved)
            views = {player: hands.look() for player, hands in self._hands.items()}
            moment.feats = [
                (player, feat)
                for player, view in views.items()
                for source in _SOURCES
                for feat in source(view)
                if feat.appeal
            ]
        moment.situation.appeal = max(self._worn(moment, feat) for _, feat in moment.feats)
        return moment.situation.appeal

    def _worn(self, moment: Moment, feat: Feat) -> float:
        here, elsewhere = moment.tried[feat.name], moment.situation.tried[feat.name]
        return feat.appeal / (1 + here / 2) / (1 + elsewhere) / (1 + self._in_vain[feat.name] / 6)

    def _choose(self, moment: Moment) -> tuple[int, Feat]:
        player, feat = max(
            moment.feats or (),
            key=lambda it: self._worn(moment, it[1]) * self._chance.uniform(0.7, 1),
        )
        moment.tried[feat.name] += 1
        moment.situation.tried[feat.name] += 1
        moment.appeal = self._appeal(moment)
        return player, feat

    def _play(
        self, start: Moment, player: int, deed: Deed, most_ticks: int
    ) -> Generator[None, None, Replay | None]:
        world, moment, played = self._world, start, list[Commands]()
        health, self._went_well = vitals_of(world, player).health, False
        for _ in range(world.ticks(_LONGEST_FEAT)):
            try:
                keys = next(deed)
            except (StopIteration, Stuck) as end:
                self._went_well = isinstance(end, StopIteration)
                break
            self._step(player, keys, played)
            if world.status == "won":
                return _replay_of(moment, played)
            if world.status == "lost" or not all(body_of(world, each) for each in self._hands):
                self._losses.note_loss(world)
                start.is_risky = moment.is_risky = True
                moment.appeal *= 1.0 if moment is start else 0.5
                return None
            if self.ticks >= most_ticks:
                return None
            if len(played) >= world.ticks(_LEG) and self._is_safe(player):
                moment, played = self._keep(moment, played, is_midway=True), []
            yield
        if played:
            moment = self._keep(moment, played)
        if vitals_of(world, player).health < health:
            start.is_risky, moment.is_risky, self._went_well = True, True, False
        return None

    def _step(self, player: int, keys: tuple[str, ...], played: list[Commands]) -> None:
        world = self._world
        rivals = {n: each for n, each in self._rivals.act(world).items() if n not in self._hands}
        played.append(rivals | dict.fromkeys(self._hands, ()) | {player: tuple(sorted(set(keys)))})
        self._notebook.work += 1 + _RIVAL_WORK * len(rivals)
        try:
            world.step(played[-1])
        except LimitError as error:
            world.lose(f"Stopped: {error}.")
        if world.guard.faults:
            raise GameError("\n".join(map(str, world.guard.faults)))

    def _is_safe(self, player: int) -> bool:
        tiles = self._world.tiles
        number = tiles.at(*self._hands[player].at)
        return number is None or not tiles.kinds[number].damage

    def _keep(
        self, parent: Moment | None, played: list[Commands], is_midway: bool = False
    ) -> Moment:
        world, views = self._world, [hands.look() for hands in self._hands.values()]
        standing = standing_of(views, parent.standing if parent else None)
        done, points, key = standing.done, standing.points, (standing.done, standing.facts)
        met = self._facts.setdefault(done, set())
        if is_new := key not in self._situations:
            is_aside = (
                parent and done == parent.standing.done and points < parent.standing.points + 2
            )
            asides = parent.situation.asides + 1 if parent and is_aside else 0
            self._situations[key] = Situation(
                asides, not (is_aside and met >= standing.facts), points
            )
        situation = self._situations[key]
        is_further = is_new or points > situation.points + 0.3
        appeal = _FRESH if is_further else situation.appeal * (1 if met >= standing.details else 2)
        moment = Moment(world.save(), parent, played, standing, situation, appeal / (1 + is_midway))
        met |= standing.facts | standing.details
        situation.points = max(situation.points, points)
        self._gains += points > self._records.get(done, -inf) + 0.3
        self._records[done] = max(self._records.get(done, points), points)
        twin = self._moments.get(place := (situation, standing.details))
        if twin is None or twin.tried.total() > 3 or points > twin.standing.points + 0.15:
            self._moments[place], moment.is_risky = moment, bool(twin and twin.is_risky)
        if not self._best or standing[:2] > self._best.standing[:2]:
            goals = (it.text for name, it in world.standings().items() if not world.is_limit(name))
            self._best, self.furthest = moment, (", ".join(goals), world.time, leader_of(world))
        return moment


def _after(hands: Hands, pause: float, feat: Feat) -> Deed:
    yield from hands.wait(pause) if pause else ()
    yield from feat.do(hands)


def _replay_of(moment: Moment, last_leg: list[Commands]) -> Replay:
    legs, replay = [last_leg, moment.actions], Replay()
    while moment.parent:
        moment = moment.parent
        legs.append(moment.actions)
    for leg in reversed(legs):
        for actions in leg:
            replay.append(actions)
    return replay
