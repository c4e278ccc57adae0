"""When a rival uses a special that gains ground. It has no time to try one out first."""

from math import floor, sqrt

from game.bots.flow_field import distance_at, outline
from game.bots.planner_types import HARMFUL, OWN_TRAIL, PORTAL, SOLID, Situation
from game.engine.traits import HasSpecial
from game.engine.world import World
from game.physics.shapes import NEVER, added, time_of_entry
from game.physics.sweep import first_tile_hit, ground_at
from game.util.kernel import unchecked_kernel

_REACTION = 0.25  # s of a burst of speed, until the look-ahead has made up for it
_OVERRUN = 1.3  # times the burst's length, for which the ground must be safe
_DIRECTNESS = 0.8  # the share of a burst's length by which it must shorten the route
_BERTH = 12.0  # px that it keeps from harm


def would_a_burst_pay(world: World, body: int, situation: Situation, move: int) -> bool:
    """Whether the body has such a special, and its move leads straight and safely on its way."""
    for special in world.traits_of(body, HasSpecial):
        speed = situation.bodies["speed"].item() * special.factor * (special.factor > 1.0)
        if length := max(special.dart, speed * _REACTION):
            return _is_a_straight(situation, move, length)
    return False


@unchecked_kernel
def _is_a_straight(situation: Situation, move: int, length: float) -> bool:
    terrain, field, body, now = (
        situation.terrain,
        situation.field,
        situation.bodies[0],
        situation.kept[0],
    )
    across, down = move % 3 - 1.0, move // 3 - 1.0
    if not (across or down) or situation.worst <= situation.best:
        return False
    scale = length / sqrt(across * across + down * down)
    x, y, dx, dy = now.at_x, now.at_y, across * scale, down * scale
    gain = distance_at(field, x, y) - distance_at(field, x + dx, y + dy)
    if (
        gain < _DIRECTNESS * length
        or first_tile_hit(terrain, outline(body), (x, y, dx, dy))[0] < NEVER
    ):
        return False
    for thing in situation.things:
        if thing.roles & (SOLID | HARMFUL | PORTAL) and not thing.roles & OWN_TRAIL:
            shape = added(outline(body), outline(thing), _BERTH * (thing.roles & HARMFUL > 0))
            if time_of_entry(shape, x - thing.x, y - thing.y, dx, dy) < NEVER:
                return False
    size = terrain.tile_size
    steps = int(4 * _OVERRUN * length / size) + 1 if body.friction >= 0.0 else 0
    for step in range(1, steps + 1):
        share = _OVERRUN * step / steps
        if ground_at(
            terrain, floor((x + dx * share) / size), floor((y + dy * share) / size)
        ).damage:
            return False
    return True
