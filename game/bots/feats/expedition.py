"""The search over feats: each try restores a moment, does one feat, and keeps what came of it."""

from collections.abc import Generator, Iterator

from game.bots.body import steering_in
from game.bots.feats.belts import belts
from game.bots.feats.cache import Cache
from game.bots.feats.catches import catches
from game.bots.feats.controller import Routine
from game.bots.feats.covers import covers
from game.bots.feats.crates import crates
from game.bots.feats.dodging import carefully
from game.bots.feats.duels import duels
from game.bots.feats.evaluation import evaluate
from game.bots.feats.feat import Feat
from game.bots.feats.hands import THINKING, Hands
from game.bots.feats.hops import hops
from game.bots.feats.hunts import hunts
from game.bots.feats.husks import husks
from game.bots.feats.journeys import journeys
from game.bots.feats.lures import drawn_fire, lures
from game.bots.feats.missiles import missiles
from game.bots.feats.moments import Menu, Moment, Moments
from game.bots.feats.pens import pens
from game.bots.feats.rafts import rafts
from game.bots.feats.recording import Recording
from game.bots.feats.scrambles import scrambles
from game.bots.feats.shots import shots
from game.bots.feats.speed import feats_of_speed
from game.bots.feats.thin_ice import tours
from game.bots.feats.watching import watches
from game.bots.following.task import Stuck
from game.bots.forms.abilities import has_forms
from game.bots.keys import Keys
from game.bots.losses import Losses
from game.bots.measures import is_harmful_ground
from game.bots.playing import command_of
from game.bots.progress import goals_text, leader_of, players_of
from game.bots.rivals import Rivals
from game.components import Velocity
from game.engine.traits import Belongs, Carries, Hovers, Morphs
from game.engine.world import World
from game.replay.file import Replay
from game.systems.seats import body_of, vitals_of
from game.util.random import Random

_SOURCES = (
    *(journeys, watches, husks, pens, lures, drawn_fire, hunts, missiles, covers, belts, hops),
    *(crates, feats_of_speed, rafts, scrambles, duels, tours, catches, shots),
)
_LEG, _LONGEST_FEAT = 2.0, 80.0  # s between the moments that are kept, and in all
_MOMENTS_A_TICK = 60  # that are weighed in the time of one
_MOST_TILES = 40_000
_RIVAL_WORK = 1.5  # ticks' worth, for each in each tick


def suits_feats(world: World) -> bool:
    """Whether a level is one for this search."""
    return has_forms(world) and world.tiles.columns * world.tiles.rows <= _MOST_TILES


def feats_know_all(world: World) -> bool:
    """Whether the level has nothing that feats overlook: a mod, wrap, or a body that turns."""
    bodies = [body_of(world, each) or 0 for each in players_of(world)]
    names = [world.prefab_of(each) for each in bodies]
    names += [name for e in bodies for it in world.traits_of(e, Morphs) for name in it.prefabs]
    prefabs = filter(None, (world.level.prefabs.get(name or "") for name in names))
    turns = any(steering_in(world, each).is_relative for each in prefabs)
    return not (turns or world.tiles.wrap or world.registry.mods_with_code())


class Expedition:
    def __init__(self, world: World, losses: Losses) -> None:
        """`world` is at its start."""
        self._world, self._losses, self._cache = world, losses, Cache()
        self._chance, self._rivals = Random(world.seed + 1), Rivals()
        self._recording = Recording(world)
        self._hands = {
            n: Hands(world, n, self._chance, self._cache, carefully, self._recording.bookmark)
            for n in players_of(world)
        }
        self._moments = Moments(self._chance, self._menu_at)
        self._went_well = False  # the last feat was done, and unhurt
        self.win: Replay | None = None  # that the last attempt ended in
        self._best: Moment | None = None
        self.gained_at = 0  # of `ticks`, when that was found
        self.furthest = "", 0.0, leader_of(world)  # how the goals stood, when, and the leader
        self._step(next(iter(self._hands)), ())  # some things show only once time runs
        if self._can_go_on():
            self._keep()

    @property
    def ticks(self) -> int:
        """Those simulated, and as many as its thinking took the time of."""
        return int(self._cache.work)

    @property
    def can_start(self) -> bool:
        return bool(self._moments)

    def attempt(self, most_ticks: int) -> Iterator[None]:
        """Try one feat, or until `ticks` has come to so many."""
        began = self._cache.work
        moment, player, feat = yield from self._moments.pick()
        self._world.restore(moment.saved)
        hands, chance, tries = self._hands[player], self._chance, moment.stage.tried[feat.name]
        hands.begin(moment.is_risky and chance.random() < 0.25, tries > 1 and chance.random() < 0.4)
        pause = chance.uniform(0.0, 2.0) * (moment.is_risky and chance.random() < 0.4)
        self.win = yield from self._play(moment, player, _after(hands, pause, feat), most_ticks)
        self._cache.work += 1 + len(self._moments) / _MOMENTS_A_TICK
        self._moments.learn(moment, feat, self._went_well, self._cache.work - began)

    def _menu_at(self, moment: Moment) -> Generator[None, None, Menu]:
        self._world.restore(moment.saved)
        menu: Menu = []
        for player, hands in self._hands.items():
            view = hands.look()
            yield from view.survey()
            for source in _SOURCES:
                for feat in source(view):
                    menu += [(player, feat)] * bool(feat.appeal)
                    yield
        return menu

    def _play(
        self, start: Moment, player: int, routine: Routine, most_ticks: int
    ) -> Generator[None, None, Replay | None]:
        world, hands, recording = self._world, self._hands[player], self._recording
        recording.go_on_from(start)
        health, self._went_well = vitals_of(world, player).health, False
        ends_at = world.tick + world.ticks(_LONGEST_FEAT)
        while world.tick < ends_at:
            try:
                keys = next(routine)
            except (StopIteration, Stuck) as end:
                self._went_well = isinstance(end, StopIteration)
                break
            if keys is THINKING:
                if self.ticks >= most_ticks:
                    return None
                yield
                continue
            self._step(player, keys)
            if world.status == "won":
                return recording.replay()
            if not self._can_go_on():
                if hands.is_careful:  # it will go back
                    continue
                self._note_loss(start, recording.moment or start)
                return None
            if self.ticks >= most_ticks:
                return None
            is_due = len(recording.played) >= world.ticks(_LEG)
            if is_due and self._is_safe(player) and not _rolls(world):
                self._keep(is_midway=True)
            yield
        is_flying = world.traits_of(body_of(world, player) or 0, Hovers)
        if recording.played and self._can_go_on() and (self._is_safe(player) or not is_flying):
            self._keep()
        if vitals_of(world, player).health < health:
            start.is_risky = (recording.moment or start).is_risky = True
            self._went_well = False
        return None

    def _step(self, player: int, keys: Keys) -> None:
        acts = self._rivals.act(self._world)
        rivals = {n: each for n, each in acts.items() if n not in self._hands}
        self._cache.work += 1 + _RIVAL_WORK * len(rivals)
        self._recording.play(rivals | dict.fromkeys(self._hands, ()) | {player: command_of(keys)})

    def _note_loss(self, start: Moment, last: Moment) -> None:
        """Of a feat that began at one moment, and had got past another."""
        world = self._world
        self._losses.note_loss(world)
        start.is_risky = last.is_risky = True
        last.failures += 3 * (world.tick < last.saved.tick + world.ticks(_LEG))
        last.appeal *= 1.0 if last is start else 0.5

    def _can_go_on(self) -> bool:
        return all(each.is_alive for each in self._hands.values())

    def _is_safe(self, player: int) -> bool:
        """On ground that does no harm, or on a platform."""
        world, (x, y) = self._world, self._hands[player].at
        if not is_harmful_ground(world, x, y):
            return True
        return any(world.traits_of(each, Carries) for each in world.near(x, y, 0.0))

    def _keep(self, is_midway: bool = False) -> None:
        parent, played = self._recording.moment, self._recording.played
        world, views = self._world, [hands.look() for hands in self._hands.values()]
        evaluation = evaluate(views, parent.evaluation if parent else None)
        moment = self._moments.keep(world.save(), evaluation, parent, played, is_midway)
        if not self._best or evaluation.merit > self._best.evaluation.merit:
            self.gained_at = self.ticks
            self._best, self.furthest = moment, (goals_text(world), world.time, leader_of(world))
        self._recording.go_on_from(moment)


def _rolls(world: World) -> bool:
    """Whether a husk does, so that a door may be open only in passing."""
    rows = world.registry.traits.mask(world, Belongs) & world.table(Velocity).present
    speeds = world.records(Velocity)[rows]
    return bool(speeds["x"].any() or speeds["y"].any())


def _after(hands: Hands, pause: float, feat: Feat) -> Routine:
    yield from hands.wait(pause) if pause else ()
    yield from feat.do(hands)
