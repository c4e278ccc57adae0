"""A lap must go round, although the shortest way to the next gate may lead back."""

import numpy as np

from game.bots import planner_types
from game.bots.planner_types import Things
from game.engine.world import World
from game.pieces.racing import course_of, gate_numbers, next_gate, round_of
from game.systems.seats import body_of

_COST = 200.0  # what a px adds to a route, so that a tile costs more than a lap


def wrong_side_of_finish(world: World, player: int) -> Things:
    """The tiles along the finish line that routes should keep off just now."""
    course, body, cells = course_of(world.level), body_of(world, player), []
    if course and body:
        this = round_of(world, body, course)
        if next_gate(world, body) == course.finish and not this.is_on_line:
            cells = course.sides[this.side]
        elif this.came_by >= 0 and len(gate_numbers(world)) < 3:
            cells = course.sides[1 - course.start if course.is_one_way else this.came_by]
    tiles = np.zeros(len(cells), planner_types.THING)
    if cells:
        tiles["x"], tiles["y"] = zip(*(world.tiles.centre_of(*cell) for cell in cells), strict=True)
        tiles["half_width"] = tiles["half_height"] = world.tiles.size / 2
        tiles["cost"] = _COST
    return Things(tiles)
