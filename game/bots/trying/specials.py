"""Whether a body's special move would pay just now."""

from game.bots.flow_field import way_ahead
from game.bots.keys import Keys
from game.bots.routes import Way
from game.bots.trying.twin import Pose, Twin, pose_of
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.controls import nearest_keys
from game.engine.traits import HasSpecial
from game.engine.world import World

TRIAL = 0.45  # s for which the keys are tried, and then held
_EVERY = 0.7  # s
_GAIN = 15.0  # px of route more than its own speed would give
_LEAST_WAY = 150.0  # px to its target, so that it overshoots nothing
_NODES_AHEAD = 8
_OVERRUN = 0.15  # s for which it is taken to go on afterwards
_MOST_ENTITIES = 120  # beyond this, a trial would hold up the frame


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

    def _twin_of(self, world: World) -> Twin:
        if self._twin is None or self._twin.real is not world:
            self._twin = Twin(world, self._player)
        return self._twin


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
