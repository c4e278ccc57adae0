"""What any body may have to lose, and whose side it is on."""

from game.ecs.columns import ColumnComponent
from game.ecs.fields import setting, state
from game.util.limits import DURATION


class Health(ColumnComponent):
    """It can be harmed, and dies at 0."""

    points: int = setting(1, "What is left.", low=0)
    mercy: float = setting(0.0, "Safety after each hit.", "s", low=0, high=DURATION)
    safe_until: int = state(0)  # the first tick in which it can be harmed again


class Team(ColumnComponent):
    """Members do not harm each other. Shots take their shooter's team."""

    name: str = setting("players", "Any word.")
