"""The search over feats: each try restores a moment, does one feat, and keeps what came of it."""

from collections import Counter
from collections.abc import Generator, Hashable
from dataclasses import dataclass, field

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
_GRAIN = 3.0  # points, within which moments are on one plateau
_FRESH = 6.0  # the appeal that a moment is taken to have until it has been looked at
_RIVAL_WORK = 2.0  # ticks' worth, for each in each tick


@dataclass(eq=False)
class Moment:
    saved: SavedWorld
    parent: "Moment | None"
    actions: list[Commands]  # of each tick since the parent
    standing: Standing
    plateau: "Plateau"
    asides: int  # feats since the plateau was reached
    is_novel: bool
    appeal: float = _FRESH  # of the best that is left to try from it
    feats: list[tuple[int, Feat]] | None = None  # each with its player
    tried: Counter[Hashable] = field(default_factory=Counter)
    is_risky: bool = False  # a feat from it has ended in harm

    @property
    def promise(self) -> float:
        return self.appeal / (1 + self.asides / 2) / (1.0 if self.is_novel else 4.0)


@dataclass(eq=False)
class Plateau:
    """Moments that are about as near to a win."""

    moments: dict[Hashable, Moment] = field(default_factory=dict)
    facts: set[Hashable] = field(default_factory=set)
    tried: Counter[Hashable] = field(default_factory=Counter)
    work: float = 0.0  # ticks


class Expedition:
    def __init__(self, world: World, losses: Losses) -> None:
        """`world` is at its start."""
        self._world, self._losses, self._notebook = world, losses, Notebook()
        self._chance, self._rivals = Random(world.seed + 1), Rivals()
        self._hands = {n: Hands(world, n, self._chance, self._notebook) for n in players_of(world)}
        self._plateaus: dict[tuple[float, float], Plateau] = {}
        self._best: Moment | None = None
        self.furthest = "", 0.0, leader_of(world)  # how the goals stood, when, and the leader
        self._keep(None, [], 0)

    @property
    def ticks(self) -> int:
        """Those simulated, and as many as its thinking took the time of."""
        return int(self._notebook.work)

    def attempt(self, most_ticks: int) -> Generator[None, None, Replay | None]:
        """Try one feat, or until `ticks` has come to so many."""
        began, (plateau, moment) = self._notebook.work, self._pick()
        self._world.restore(moment.saved)
        player, feat = self._choose(moment)
        hands, chance = self._hands[player], self._chance
        is_risky = moment.is_risky or plateau.tried[feat.name] > 1
        hands.begin(moment.is_risky and chance.random() < 0.6, is_risky and chance.random() < 0.3)
        pause = chance.uniform(0.0, 2.0) * (moment.is_risky and chance.random() < 0.4)
        win = yield from self._play(moment, player, _after(hands, pause, feat), most_ticks)
        plateau.work += self._notebook.work - began + 1
        return win

    def _pick(self) -> tuple[Plateau, Moment]:
        """Mostly from the highest plateau; ever less so, the more that is tried there."""
        ranked = [self._plateaus[height] for height in sorted(self._plateaus, reverse=True)]
        _, plateau = min(
            enumerate(ranked), key=lambda it: (it[0] + 1) ** 2 * (it[1].work + 1500.0)
        )
        moments = plateau.moments.values()
        return plateau, max(moments, key=lambda it: it.promise * self._chance.uniform(0.8, 1.0))

    def _choose(self, moment: Moment) -> tuple[int, Feat]:
        if moment.feats is None:
            views = {player: hands.look() for player, hands in self._hands.items()}
            moment.feats = [
                (player, feat)
                for player, view in views.items()
                for source in _SOURCES
                for feat in source(view)
                if feat.appeal
            ]

        def appeal(option: tuple[int, Feat]) -> float:
            name = option[1].name
            worn = (1 + moment.tried[name]) ** 1.5 * (1 + moment.plateau.tried[name] / 2)
            return float(option[1].appeal / worn)

        player, feat = max(moment.feats, key=lambda it: appeal(it) * self._chance.uniform(0.7, 1))
        moment.tried[feat.name] += 1
        moment.plateau.tried[feat.name] += 1
        moment.appeal = max(map(appeal, moment.feats))
        return player, feat

    def _play(
        self, start: Moment, player: int, deed: Deed, most_ticks: int
    ) -> Generator[None, None, Replay | None]:
        world, moment, played = self._world, start, list[Commands]()
        health, asides = vitals_of(world, player).health, start.asides + 1
        for _ in range(world.ticks(_LONGEST_FEAT)):
            try:
                keys = next(deed)
            except (StopIteration, Stuck):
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
                moment, played = self._keep(moment, played, asides, is_midway=True), []
            yield
        if played:
            moment = self._keep(moment, played, asides)
        if vitals_of(world, player).health < health:
            start.is_risky = moment.is_risky = True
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
        self, parent: Moment | None, played: list[Commands], asides: int, is_midway: bool = False
    ) -> Moment:
        world, views = self._world, [hands.look() for hands in self._hands.values()]
        standing = standing_of(views, parent.standing if parent else None)
        height = standing.done, standing.points // _GRAIN
        plateau = self._plateaus.setdefault(height, Plateau())
        is_higher = not parent or height > (parent.standing.done, parent.standing.points // _GRAIN)
        is_novel = not plateau.facts >= standing.facts
        moment = Moment(
            world.save(), parent, played, standing, plateau, 0 if is_higher else asides, is_novel
        )
        moment.appeal /= 1 + is_midway
        plateau.facts |= standing.facts
        twin = plateau.moments.get(standing.facts)
        if twin is None or twin.tried.total() > 3:
            plateau.moments[standing.facts] = moment
            moment.tried = twin.tried if twin else moment.tried
            moment.is_risky, moment.appeal = (
                (twin.is_risky, twin.appeal) if twin else (False, moment.appeal)
            )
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
