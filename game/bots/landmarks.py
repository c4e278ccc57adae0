"""What a bot's routes lead to, and what they go round."""

import numpy as np

from game.bots.perception import Perception
from game.bots.planner_types import FOOTING, GOAL, HARM_COST, QUARRY, THING, Things
from game.bots.targets import TargetChoice
from game.bots.things import only
from game.engine.world import World
from game.systems.room import Point
from game.util.kernel_types import Record

_STAND_OFF = 110.0  # px behind its quarry, for a body that cannot turn its gun
_LEEWAY = 2.0  # px around a hazard; a gap that the body only just fits is no way through


def landmarks_of(world: World, perception: Perception, targets: TargetChoice) -> Things:
    things = perception.things
    marks = only(things, ((things["roles"] & (GOAL | FOOTING)) > 0) | (things["cost"] > 0.0))
    marks["radius"][marks["cost"] == HARM_COST] += _LEEWAY
    return joined(marks, targets.zones(), targets.keep_off(world))


def joined(marks: Things, *more: Things) -> Things:
    return Things(np.concatenate((marks, *more), dtype=THING)) if any(map(len, more)) else marks


def stand_off(world: World, marks: Things, moment: Record) -> None:
    """Move each quarry's mark to where a gun that points one way would hit it from."""
    is_quarry, inset = (marks["roles"] & QUARRY) > 0, world.tiles.size / 2
    behind_x = marks["x"][is_quarry] - moment.ahead_x * _STAND_OFF
    behind_y = marks["y"][is_quarry] - moment.ahead_y * _STAND_OFF
    marks["x"][is_quarry] = behind_x.clip(inset, world.tiles.width - inset)
    marks["y"][is_quarry] = behind_y.clip(inset, world.tiles.height - inset)
    marks["cost"][is_quarry] = 0.0


def only_to(place: Point, marks: Things, detour: float) -> Things:
    """The same obstacles, and one goal."""
    goal = Things(np.zeros(1, THING))
    goal["x"], goal["y"], goal["roles"], goal["detour"] = *place, GOAL, detour
    marks["roles"] &= ~GOAL
    return joined(marks, goal)
