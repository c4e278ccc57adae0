"""Whether a body's special move would pay just now."""

from collections.abc import Iterator
from typing import NamedTuple

from game.bots.flow_field import way_ahead
from game.bots.routes import Way
from game.bots.situation import stride_of
from game.bots.trying.twin import Keys, Pose, Twin, pose_of
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.controls import nearest_keys
from game.engine.traits import HasSpecial
from game.engine.world import World
from game.util.trig import hypot

TRIAL = 0.45  # s for which the keys are tried, and then held
_EVERY = 0.7  # s
_GAIN = 15.0  # px of route more than its own speed would give
_LEAST_WAY = 150.0  # px to its target, so that it overshoots nothing
_NODES_AHEAD = 8
_OVERRUN = 0.15  # s for which it is taken to go on afterwards
_MOST_ENTITIES = 120  # beyond this, a trial would hold up the frame
_TURNS = 9  # decisions from one trial of a rival to its next; the next seat's is three later
_ASTRAY = 10.0  # px


class Specials:
    def __init__(self, player: int) -> None:
        self._player, self._tries_at = player, 0
        self._twin: Twin | None = None

    def keys_for(self, world: World, body: int, way: Way, speed: float) -> Keys:
        """The special along its route, if a trial now and then gets it well ahead, unhurt."""
        if not (world.tick >= self._tries_at and _is_worth_trying(world, body, way)):
            return ()
        now, self._tries_at = pose_of(world, self._player), world.tick + world.ticks(_EVERY)
        assert now
        keys = _keys_from(now, way)
        then = self._twin_of(world).play(world.save(), keys, world.ticks(TRIAL))
        return keys if _pays(world, way, now, then, speed) else ()

    def work(self, world: World, held: Keys) -> None:
        """At the end of each tick's thinking."""

    def _twin_of(self, world: World) -> Twin:
        if self._twin is None or self._twin.real is not world:
            self._twin = Twin(world, self._player)
        return self._twin


class _Trial(NamedTuple):
    tick: int  # at which the special would begin
    start: Pose  # as the body is expected to be then
    keys: Keys
    end: Pose | None


class PacedSpecials(Specials):
    """For a rival, which shares each frame with the picture and the other rivals.

    The seats take turns, and a trial is spread over the ticks until the decision after the next.
    It begins with the keys that are held, and counts only if the body does get to that place.
    """

    def __init__(self, player: int) -> None:
        super().__init__(player)
        self._way: Way | None = None  # along which a trial is to begin
        self._work: Iterator[None] | None = None
        self._trial: _Trial | None = None

    def keys_for(self, world: World, body: int, way: Way, speed: float) -> Keys:
        is_worth_it = _is_worth_trying(world, body, way)
        if is_worth_it and world.tick // stride_of(world) % _TURNS == self._player * 3 % _TURNS:
            self._way = way
        trial, now = self._trial, pose_of(world, self._player)
        if not (is_worth_it and trial and now and trial.tick == world.tick):
            return ()
        is_there = hypot(now.x - trial.start.x, now.y - trial.start.y) < _ASTRAY
        return trial.keys if is_there and _pays(world, way, now, trial.end, speed) else ()

    def work(self, world: World, held: Keys) -> None:
        if self._way:
            self._work, self._way = self._try(world, self._way, held), None
        if self._work and next(self._work, self) is self:
            self._work = None

    def _try(self, world: World, way: Way, held: Keys) -> Iterator[None]:
        twin, lead, length = self._twin_of(world), 2 * stride_of(world), world.ticks(TRIAL)
        tick, saved = world.tick + lead, world.save()
        yield  # this tick has had a decision already
        if twin.play(saved, held, lead // 2) is None:
            return
        yield
        if (start := twin.play(None, held, lead - lead // 2)) is None:
            return
        keys, end, slices = _keys_from(start, way), None, max(lead - 3, 1)
        for number in range(slices):
            yield
            if (end := twin.play(None, keys, (length + number) // slices)) is None:
                return
        self._trial = _Trial(tick, start, keys, end)


def _is_worth_trying(world: World, body: int, way: Way) -> bool:
    goal = way.route.goal
    is_far = goal is not None and way.route.distance - goal.detour > _LEAST_WAY
    is_small = len(world.row_of) <= _MOST_ENTITIES
    return is_far and is_small and bool(world.traits_of(body, HasSpecial))


def _keys_from(pose: Pose, way: Way) -> Keys:
    _, x, y = way_ahead(way.field, pose.x, pose.y, _NODES_AHEAD)
    return *nearest_keys(x, y), BUILT_IN_SPECIAL


def _pays(world: World, way: Way, now: Pose, then: Pose | None, speed: float) -> bool:
    if then is None or then.health < now.health:
        return False
    tile = world.tiles.at(then.x + then.speed_x * _OVERRUN, then.y + then.speed_y * _OVERRUN)
    left = way_ahead(way.field, now.x, now.y, _NODES_AHEAD)[0]
    gain = left - way_ahead(way.field, then.x, then.y, 0)[0] - speed * TRIAL
    return gain > _GAIN and tile is not None and not world.tiles.kinds[tile].damage
