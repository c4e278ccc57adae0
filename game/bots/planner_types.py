"""The arrays in which a bot pictures the world; its kernels work on them."""

from dataclasses import fields
from typing import Annotated, Any, NamedTuple, NewType

import numpy as np

from game.components import Motor, Velocity
from game.ecs.columns import record_type
from game.physics.tilemap import Terrain
from game.util.kernel_types import Floats, Ints, Records

FAR = 1e12  # the cost of what is blocked, and the distance of what is out of reach
HARM_COST = 12.0  # what a px through harm adds to a route
RULES = "walk", "compass", "rudder", "throttle", "drive"  # of steering, as `Steers` names them
WALK, COMPASS, RUDDER, THROTTLE, DRIVE = range(len(RULES))
# What a thing is to a bot. One thing can be several of these.
SOLID, HARMFUL, DEADLY, OWN_TRAIL, PORTAL, GOAL, FOE, QUARRY, BOOSTER = (1 << n for n in range(9))
FOOTING = 1 << 9  # harmful ground spares a body whose centre is on it
DELICATE = 1 << 10  # a touch would shift it

# `cost` is what a px through it adds to a route, and `detour` what a route to it starts from.
# A portal leads to (to_x, to_y), and a booster pushes by that. A segment of the bot's own trail
# is gone once the head has travelled `lasts` px. Spikes count from `wakes` to `sleeps`, in s.
# A solid thing gives way to a body as fast as `yields_at`, unless that is 0.
THING = record_type(
    "x y half_width half_height radius speed_x speed_y pursuit cost detour to_x to_y lasts "
    "wakes sleeps yields_at",
    ints="entity roles",
)
# Nothing harms a body for `shielded_for` s from now, nor for `mercy` s after a hit. `burn_cost` is
# what a px of harmful ground adds to its routes, and that ground spares it for `span` px. One that
# `points` aims with a pointer, and one that `hands_over` need not care what follows its arrival.
# `span_cost` stands for `burn_cost` near a shore, and `slowness` is added to every px.
BODY = record_type(
    "half_width half_height radius restitution friction gust_x gust_y "
    "speed acceleration reverse drag drag_above stops_below wheelspin braking "
    "turn_rate turn_cos turn_sin "
    "trail_length trail_radius shot_speed shot_range shot_radius dt caution wall_cost health "
    "mercy shielded_for burn_cost span span_cost slowness",
    ints="steering on_grid turns turns_while_firing on_wall points hands_over",
)
# One imagined moment. It is a Velocity and a Motor too, so the real physics can act on it.
# Their fields come last, or numba would mistake it for a mere Velocity. `ahead` is the unit vector
# of the heading, and is all that a walker keeps up. `unfooted` is the px gone over harmful ground.
_MOVING: tuple[Any, ...] = (Velocity, Motor)
MOMENT = record_type(
    "at_x at_y heading ahead_x ahead_y aim travelled unfooted burnt_for cost rank "
    + " ".join(field.name for kind in _MOVING for field in fields(kind)),
    ints="started parent move arrived sighted likeness",
)

Things = NewType("Things", Annotated[Records, THING])
Bodies = NewType("Bodies", Annotated[Records, BODY])
Moments = NewType("Moments", Annotated[Records, MOMENT])


class FlowField(NamedTuple):
    """How far the nearest goal is, from each node of a square lattice over part of the map."""

    left: float  # px, of the first node
    top: float
    spacing: float  # px
    columns: int
    rows: int
    wraps: bool
    ground_costs: Floats  # of a px travelled; 0 until a flood first gets there
    thing_costs: Floats  # added by things
    blockers: Ints  # the entity that adds that cost
    distances: Floats
    toward: Ints  # the next node of the route; at its end, −1 − the index of the goal
    heap: Ints  # the nodes still to settle, from index 1; index 0 counts them
    places: Ints  # each node's index in the heap, or 0


class Situation(NamedTuple):
    """All that a choice of keys rests on."""

    terrain: Terrain
    field: FlowField
    bodies: Bodies  # just one
    things: Things
    foes: Things
    near: Things  # room for the things, and for one more a stride
    kept: Moments  # the present one, and room for those that follow
    best: float  # px; distances count between this
    worst: float  # and this
    stride: int  # ticks


def new_flow_field(
    left: float, top: float, spacing: float, columns: int, rows: int, wraps: bool
) -> FlowField:
    nodes = columns * rows
    return FlowField(
        left,
        top,
        spacing,
        columns,
        rows,
        wraps,
        ground_costs=np.zeros(nodes),
        thing_costs=np.zeros(nodes),
        blockers=np.zeros(nodes, np.int64),
        distances=np.full(nodes, FAR),
        toward=np.zeros(nodes, np.int64),
        heap=np.zeros(nodes + 1, np.int64),
        places=np.zeros(nodes, np.int64),
    )
