"""Whether a body's special move would pay just now."""

from math import inf

from game.bots.flow_field import way_ahead
from game.bots.routes import Way
from game.bots.trying.twin import Keys, Twin
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import HasSpecial
from game.engine.world import World

_EVERY, _TRIAL = 0.6, 0.35  # s
_GAIN, _HURT = 20.0, 400.0  # px of route that it must gain, and that a point of health is worth
_LEAST_WAY = 150.0  # px to its target, so that it overshoots nothing
_MOST_ENTITIES = 400  # beyond this, a trial would hold up the frame


class Specials:
    def __init__(self, player: int) -> None:
        self._player, self._tries_at = player, 0
        self._twin: Twin | None = None

    def key_for(self, world: World, body: int, keys: Keys, way: Way) -> Keys:
        """Now and then it tries its keys with the special, and without."""
        goal = way.route.goal
        is_far = goal is not None and way.route.distance - goal.detour > _LEAST_WAY
        is_due = world.tick >= self._tries_at and len(world.row_of) <= _MOST_ENTITIES
        if not (is_far and is_due and world.traits_of(body, HasSpecial)):
            return ()
        if self._twin is None or self._twin.real is not world:
            self._twin = Twin(world, self._player)
        twin, now, self._tries_at = self._twin, world.save(), world.tick + world.ticks(_EVERY)

        def left_after(held: Keys) -> float:
            pose = twin.play(now, held, world.ticks(_TRIAL))
            return way_ahead(way.field, pose.x, pose.y, 0)[0] - _HURT * pose.health if pose else inf

        pays = left_after((*keys, BUILT_IN_SPECIAL)) < left_after(keys) - _GAIN
        return (BUILT_IN_SPECIAL,) * pays
