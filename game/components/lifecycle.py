"""Leaving without a death."""

from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, setting
from game.util.limits import DISTANCE, DURATION


class Lifetime(ColumnComponent):
    """Disappears after a time."""

    seconds: float = setting(1.0, "How long it lasts.", "s", low=0, high=DURATION)
    age: int = bookkeeping(0)  # ticks


class StayNearMap(ColumnComponent):
    """Disappears once it is far outside the map, which takes `on_wall = "pass"`."""

    margin: float = setting(32.0, "How far outside it may be.", "px", low=0, high=DISTANCE)
