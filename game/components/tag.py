"""What rules call a thing."""

from game.ecs.columns import ColumnComponent
from game.ecs.fields import setting


class Tag(ColumnComponent):
    """Rules act on all the things of one tag. A spawn or a legend entry may write `tag = "…"`."""

    name: str = setting("", "Any word.", defines="tag")
