"""What a thing lights up."""

from game.ecs.columns import ColumnComponent
from game.ecs.fields import colour_setting, look


class Light(ColumnComponent):
    """Lights the ground, as far as walls allow. It shows most in a level that is `dark`."""

    radius: float = look(120.0, "How far it reaches.", "px", low=0, high=4000)
    cone: float = look(
        360.0, "The whole angle of its beam, about the heading.", "°", low=0, high=360
    )
    colour: int = colour_setting(0xFFE2B0, "A darker one is a dimmer light.")
