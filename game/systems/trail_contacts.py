"""The touches within a body and its trail that are no contacts."""

from typing import Annotated

from game.components import TrailSegment
from game.ecs.columns import record_type_of
from game.engine.world import World
from game.util.kernel_types import Flags, Ints, Records

_Segments = Annotated[Records, record_type_of(TrailSegment)]
Trails = tuple[tuple[_Segments, Flags], Ints, int]  # with the entity in each row, and the tick


def trails_of(world: World) -> Trails:
    return world.records_and_presence(TrailSegment), world.entity_at, world.tick


def are_one_trail(trails: Trails, one: int, other: int) -> bool:
    (segments, is_segment), _, _ = trails
    are_segments = is_segment[one] and is_segment[other]
    return bool(are_segments and segments[one].owner == segments[other].owner)


def is_own_neck(trails: Trails, row: int, head_row: int, time: float) -> bool:
    """A head meets its own trail only by running into a segment that it had left behind."""
    (segments, is_segment), entity_at, tick = trails
    segment = segments[row]
    is_own = is_segment[row] and segment.owner == entity_at[head_row]
    return bool(is_own and (time == 0.0 or segment.laid == tick or segment.is_neck))
