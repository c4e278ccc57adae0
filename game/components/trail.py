"""A chain of segments along the path that a body took."""

from dataclasses import dataclass

from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, entity_setting, setting
from game.util.limits import DISTANCE, ENTITIES


@dataclass
class Trail:
    """On the head. It starts straight behind it, and grows from the tail as the head moves."""

    length: int = setting(
        5, "How long it is, or is growing to be.", "segments", low=0, high=ENTITIES
    )
    spacing: float = setting(10.0, "Travel between segments.", "px", low=0.5, high=DISTANCE)
    starts_with: int = setting(
        -1, "Fewer at the start, to grow from; -1 is all.", "segments", low=-1
    )
    growth: int = setting(1, "Multiplies what food adds.", low=0, high=1000)
    neck: int = setting(0, "The head can never run into this many.", "segments", low=0, high=100)
    segment: str = setting("trail_dot", "What each segment is.", names="prefab")
    tail_image: str = setting("", "Another picture for the last segment.", names="image")
    on_grid: bool = setting(False, "Travel counts as across plus down, to suit Compass.on_grid.")


class TrailSegment(ColumnComponent):
    """One link of a trail. Links of one trail never touch each other."""

    owner: int = entity_setting("The head's entity.")
    laid: int = bookkeeping(-1)  # the tick in which it took its place
    is_neck: bool = bookkeeping(False)
