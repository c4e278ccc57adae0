"""Where a thing is, how it moves, what shape it has and how it looks."""

from typing import Literal, get_args

from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, colour_setting, look, setting, state
from game.util.limits import DISTANCE, SPEED

OnWall = Literal["slide", "bounce", "rebound", "die", "pass"]
SLIDE, BOUNCE, REBOUND, DIE, PASS = range(len(get_args(OnWall)))  # as stored in the column
LAYERS = 10  # of sprites
PAINT_BLUE = 0x2E9BFF  # in a picture, it stands for its sprite's paint; sprite.vert has the same
PLAYER_COLOURS = PAINT_BLUE, 0xFFD22E, 0x2EF0A8, 0xC68CFF  # none is as warm as harm is


class Position(ColumnComponent):
    """A body's centre."""

    x: float = setting(0.0, "From the map's left edge.", "px", low=-DISTANCE, high=DISTANCE)
    y: float = setting(0.0, "From the map's top edge.", "px", low=-DISTANCE, high=DISTANCE)


class Heading(ColumnComponent):
    """The way a body faces."""

    degrees: float = setting(0.0, "0 is right, 90 is down.", "°", low=-3600, high=3600)


class Velocity(ColumnComponent):
    """Makes a body move."""

    x: float = setting(0.0, "Rightwards.", "px/s", low=-SPEED, high=SPEED)
    y: float = setting(0.0, "Downwards.", "px/s", low=-SPEED, high=SPEED)
    push_fade: float = setting(
        3.0, "How fast a push dies away: one of 300 px/s carries 300 / this px.", "1/s", low=0
    )
    # Kept apart from x and y, which steering overwrites. A body moves by the sum of all three.
    push_x: float = state(0.0)
    push_y: float = state(0.0)
    carry_x: float = bookkeeping(0.0)  # by a conveyor, for this tick alone
    carry_y: float = bookkeeping(0.0)
    pace: float = bookkeeping(1.0)  # multiplied x and y in the latest move
    next_pace: float = bookkeeping(1.0)  # the product of `world.scale_speed` since then


class Collider(ColumnComponent):
    """A disc, or an upright box. It touches every other collider, and blocks none unless solid."""

    radius: float = setting(
        0.0, "Makes it a disc.", "px", low=0, high=DISTANCE, replaces=("width", "height")
    )
    width: float = setting(0.0, "Makes it a box.", "px", low=0, high=DISTANCE, replaces=("radius",))
    height: float = setting(0.0, "Of the box.", "px", low=0, high=DISTANCE, replaces=("radius",))
    on_wall: OnWall = setting(
        "slide",
        "At a wall or a solid body: slide along it, bounce (reflect), rebound (cancel the move and "
        "reverse), die, or pass through.",
    )
    restitution: float = setting(1.0, "Speed kept by a bounce or a rebound.", low=0, high=10)
    solid: bool = setting(False, "Other bodies meet it as a wall.")
    nudge: float = setting(0.0, "A sliding body is eased round a corner this near.", "px", low=0)
    fills_tile: bool = setting(False, "In a prefab: a width or height not given is the tile's.")
    gap: float = setting(0.0, "Though solid, it lets through bodies this narrow.", "px", low=0)
    blocks: Literal["all", "foes"] = setting(
        "all", "Though solid, with foes it stops only what has a Team other than its own."
    )
    is_flat: bool = bookkeeping(False)  # it lies under the solid bodies that move, as a raft does


class Friction(ColumnComponent):
    """Makes a body feel the ground under its centre."""

    scale: float = setting(1.0, "Multiplies the ground's braking.", low=0, high=1000)
    is_lifted: bool = bookkeeping(False)  # off the ground, until the next FRICTION has felt that


class Motor(ColumnComponent):
    """What a body's steering asks of the ground. Every steering component brings one."""

    keep_speed: bool = setting(False, "On slippery ground it skids, but never slows down.")
    wanted_x: float = bookkeeping(0.0)  # px/s, granted at once on ground with full grip
    wanted_y: float = bookkeeping(0.0)
    thrust_x: float = bookkeeping(0.0)  # px/s², all that counts on slippery ground
    thrust_y: float = bookkeeping(0.0)
    top_speed: float = bookkeeping(0.0)  # px/s, beyond which thrust adds nothing
    speed_scale: float = bookkeeping(1.0)  # of the ground that it last stood on


class Sprite(ColumnComponent):
    """How a thing is drawn. A collider without one is drawn as its plain shape."""

    image: str = setting("disc", "Its picture, which faces right.", names="image")
    width: float = look(0.0, "0 fits the collider.", "px", low=0, high=DISTANCE)
    scale: float = look(1.0, "Multiplies its size.", low=0, high=1000)
    layer: int = look(2, "Higher layers are drawn on top.", low=0, high=LAYERS - 1)
    tint: int = colour_setting(0xFFFFFF, "Multiplies its colours.")
    upright: bool = look(False, "It is not turned to the heading.")
    height: float = look(0.0, "0 keeps the picture's shape.", "px", low=0, high=DISTANCE)
    opacity: float = look(1.0, "0 is unseen.", low=0, high=1)
    paint: int = colour_setting(
        PAINT_BLUE, "Replaces the picture's blue. A player's is by default that player's colour."
    )
    shadow: float = look(0.0, "How far its shadow falls; 0 is none.", "px", low=0, high=100)
    frame_rate: float = look(10.0, "For a picture that has frames.", "1/s", low=0, high=1000)
    still_at_rest: bool = look(False, "Its frames run only while it moves.")
    bob: float = look(0.0, "How far it floats up and down.", "px", low=0, high=100)
    spin: float = look(0.0, "Turns its picture.", "°/s", low=-3600, high=3600)
