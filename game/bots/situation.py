"""What a bot looks ahead with: the few things round it that matter, and what counts as progress."""

import numpy as np

from game.bots.perception import Perception
from game.bots.planner_types import (
    FAR,
    FOE,
    GOAL,
    MOMENT,
    QUARRY,
    SOLID,
    THING,
    Bodies,
    Moments,
    Situation,
    Things,
)
from game.bots.routes import Way
from game.engine.world import World
from game.util.kernel_types import Record

MOST_THINGS = 160
_MOST_FOES = 5
_DECISIONS = 15  # a second
_IN_REACH = 120.0  # px of route that having the quarry in the sights is worth
_OFF_ROUTE = 600.0  # px; further astray than this, everywhere is equally bad


def stride_of(world: World) -> int:
    """The ticks from one decision to the next."""
    return max(round(world.level.settings.tick_rate / _DECISIONS), 1)


def situation_of(
    world: World,
    body: Bodies,
    moment: Record,
    perception: Perception,
    way: Way,
    lines: tuple[int, int],
) -> Situation:
    """With room for a search of this width and depth."""
    route, things, roles = way.route, perception.things, perception.things["roles"]
    detour = FAR if route.goal is None else route.goal.detour
    # Only targets as good as the chosen one count, and quarry is shot, never touched.
    roles[(things["detour"] > detour) | (route.goal is None)] &= ~(GOAL | QUARRY)
    roles[(roles & QUARRY) > 0] &= ~GOAL
    if route.blocker in world.row_of and roles[world.row_of[route.blocker]] & SOLID:
        roles[world.row_of[route.blocker]] |= QUARRY * perception.can_break(route.blocker)
    foes = perception.nearest(
        perception.rows_in(FOE | QUARRY), _MOST_FOES * bool(body["shot_speed"])
    )
    rows = perception.nearest(perception.rows_in(~(FOE | QUARRY)), MOST_THINGS)
    width, depth = lines
    kept = Moments(np.empty(width * depth + 2, MOMENT))
    kept[0] = moment
    return Situation(
        way.terrain,
        way.field,
        body,
        Things(things.take(rows)),
        Things(things.take(foes)),
        Things(np.empty(len(rows) + depth + 1, THING)),
        kept,
        best=max(detour, route.distance - _IN_REACH) if route.goal is not None else 0.0,
        worst=route.distance + _OFF_ROUTE if route.goal is not None else 0.0,
        stride=stride_of(world),
    )
