"""The marks and the smoke that tyres leave."""

from collections.abc import Iterator
from typing import NamedTuple

from game.components import Drive, Heading, Position, Throttle, Velocity
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.world import World
from game.util.trig import direction, hypot

_SLIDING = 40.0  # px/s sideways
_HARD_CORNERING = 170.0  # px/s
_HALF_TRACK, _REAR_AXLE, _TYRE, _PUFF = 7.0, 8.0, 3.0, 12.0  # px
_MOST_CARS = 16
_BETWEEN_PUFFS = 1 / 30  # s


class _Tyre(NamedTuple):
    x: float
    y: float
    dx: float  # px in the last tick
    dy: float
    is_skidding: bool


def _working_tyres(world: World) -> Iterator[_Tyre]:
    """The rear ones of the cars that slide or go fast."""
    cars = [
        *world.query(Throttle, Position, Heading, Velocity)[:_MOST_CARS],
        *world.query(Drive, Position, Heading, Velocity)[:_MOST_CARS],
    ]
    for entity, (car, at, heading, velocity) in cars:
        (ahead_x, ahead_y), (steering, braking) = direction(heading.degrees), world.stick(entity)
        if isinstance(car, Drive):  # its stick is a direction, and not a wheel and pedals
            way = steering * ahead_x + braking * ahead_y, steering * ahead_y - braking * ahead_x
            steering, braking = abs(way[1]), float(way[0] <= 0)
        is_sliding = abs(velocity.x * ahead_y - velocity.y * ahead_x) > _SLIDING
        if is_sliding or hypot(velocity.x, velocity.y) > _HARD_CORNERING:
            is_skidding = is_sliding or max(abs(steering), braking) > 0.7
            for side in (-_HALF_TRACK, _HALF_TRACK):
                x = at.x - ahead_x * _REAR_AXLE - ahead_y * side
                y = at.y - ahead_y * _REAR_AXLE + ahead_x * side
                yield _Tyre(x, y, velocity.x * world.dt, velocity.y * world.dt, is_skidding)


def draw_skids(world: World, draw: Draw) -> None:
    """Faint between skids, or a bend taken in taps of a key would leave a row of dashes."""
    for x, y, dx, dy, is_skidding in _working_tyres(world):
        opacity = 0.42 if is_skidding else 0.2
        draw.line(x - dx, y - dy, x, y, _TYRE, colour=0x0B0E18, opacity=opacity)


def draw_smoke(world: World, draw: Draw) -> None:
    if draw.is_calm or world.tick % max(world.ticks(_BETWEEN_PUFFS), 1):
        return
    for x, y, dx, dy, is_skidding in _working_tyres(world):
        if is_skidding:
            draw.glow(x - dx, y - dy, _PUFF, colour=0xF0E8DC, opacity=0.7)


def setup(mod: Mod) -> None:
    mod.add_drawing(draw_skids, layer=0, lasts=1.0)
    mod.add_drawing(draw_smoke, layer=1, lasts=0.3)
