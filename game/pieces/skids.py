"""Marks that sliding tyres leave."""

from game.components import Heading, Position, Throttle, Velocity
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.world import World
from game.util.trig import direction, hypot

_SLIDING = 40.0  # px/s sideways
_HARD_CORNERING = 170.0  # px/s
_HALF_TRACK, _REAR_AXLE, _TYRE = 6.0, 7.0, 3.0  # px
_MOST_CARS = 16


def draw_skids(world: World, draw: Draw) -> None:
    cars = world.query(Throttle, Position, Heading, Velocity)[:_MOST_CARS]
    for entity, (_, at, heading, velocity) in cars:
        (ahead_x, ahead_y), (steering, braking) = direction(heading.degrees), world.stick(entity)
        is_sliding = abs(velocity.x * ahead_y - velocity.y * ahead_x) > _SLIDING
        is_fast = hypot(velocity.x, velocity.y) > _HARD_CORNERING
        if is_sliding or (is_fast and max(abs(steering), braking) > 0.7):
            dx, dy = velocity.x * world.dt, velocity.y * world.dt
            for side in (-_HALF_TRACK, _HALF_TRACK):
                x = at.x - ahead_x * _REAR_AXLE - ahead_y * side
                y = at.y - ahead_y * _REAR_AXLE + ahead_x * side
                draw.line(x - dx, y - dy, x, y, _TYRE, colour=0x0B0E18, opacity=0.2)


def setup(mod: Mod) -> None:
    mod.add_drawing(draw_skids, layer=0, lasts=5.0)
