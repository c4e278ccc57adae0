"""Aiming a gun with the pointer."""

from game.bots.perception import Perception
from game.bots.planner_types import FOE, QUARRY, Bodies
from game.components import Collider, Position
from game.engine.world import World
from game.systems.room import Point
from game.util.trig import hypot

_POINT_BLANK = 30.0  # px of range, while something solid hides the quarry
_BEYOND_RANGE = 20.0  # px
_MOST_FOES = 5


def take_aim(
    world: World, entity: int, body: Bodies, perception: Perception, blocker: int
) -> Point | None:
    """At the nearest that it can hit, quarry first, and where that will be by then.

    If something solid is in the way, it shortens the body's range, so that the bot goes closer.
    """
    if not (speed := body["shot_speed"].item()):
        return None
    at, things = world.get(entity, Position), perception.things
    groups = [perception.nearest(perception.rows_in(role), _MOST_FOES) for role in (QUARRY, FOE)]
    rows = [row for group in groups for row in sorted(group.tolist(), key=perception.gaps.item)]
    if blocker in world.row_of and perception.can_break(blocker):
        rows.append(world.row_of[blocker])
    for foe in things[rows]:
        distance = hypot(foe.x - at.x, foe.y - at.y)
        is_in_range = distance <= body["shot_range"].item() + foe.radius + _BEYOND_RANGE
        if not (is_in_range and world.is_clear(at.x, at.y, foe.x, foe.y)):
            continue
        if not _is_hidden(world, entity, int(foe.entity), (foe.x, foe.y), perception):
            return foe.x + foe.speed_x * distance / speed, foe.y + foe.speed_y * distance / speed
        body["shot_range"] = _POINT_BLANK
    return None


def pointer_at(place: Point) -> str:
    return f"point({place[0]:.0f},{place[1]:.0f})"


def _is_hidden(world: World, body: int, foe: int, there: Point, perception: Perception) -> bool:
    """Behind something that stops shots, and that they do not break."""
    at = world.get(body, Position)
    for each in world.ray(at.x, at.y, *there).entities:
        if each == foe:
            break
        shape = world.get(each, Collider)
        is_wall = shape.solid and shape.blocks == "all" and not shape.gap
        if each != body and is_wall and not perception.can_break(each):
            return True
    return False
