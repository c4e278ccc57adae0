"""How a world is lit in this frame."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Heading, Light, Position, Velocity
from game.engine.world import World

Floats = NDArray[np.float64]


class Lighting(NamedTuple):
    dark: float
    hue: tuple[float, float, float]  # of the light that is left
    lamps: Floats  # a row each: x, y, radius, heading, cone, and colour as 0xRRGGBB
    doors: Floats  # a row each: left, top, right and bottom of what blocks light as a wall does

    @property
    def ambient(self) -> list[float]:
        tinge = min(self.dark * 2, 1.0)
        return [(1 - self.dark) * (1 + (each - 1) * tinge) for each in self.hue]


def lighting_of(world: World, hue: tuple[float, float, float], share: float) -> Lighting | None:
    """None in plain daylight. `share` is how far it is through the last tick."""
    lights, places, dark = world.table(Light), world.table(Position), world.level.settings.dark
    if not dark and not lights.count:
        return None
    rows = (lights.present & places.present).nonzero()[0]
    at, light = places.records[rows], lights.records[rows]
    headings, speeds = world.table(Heading), world.table(Velocity)
    lag = (1 - share) * world.dt * speeds.present[rows]
    x, y = (at[axis] - speeds.records[axis][rows] * lag for axis in "xy")
    heading = headings.records["degrees"][rows] * headings.present[rows]
    lamps = np.column_stack([x, y, light["radius"], heading, light["cone"], light["colour"]])

    shapes = world.table(Collider)
    is_fixed = shapes.present & places.present & ~speeds.present
    is_fixed &= shapes.records["gap"] == 0  # light gets through a grate
    rows = (is_fixed & (shapes.records["solid"] * shapes.records["width"] > 0)).nonzero()[0]
    at, box = places.records[rows], shapes.records[rows]
    across, down = box["width"] / 2, box["height"] / 2
    doors = np.column_stack([at["x"] - across, at["y"] - down, at["x"] + across, at["y"] + down])
    return Lighting(dark, hue, lamps, doors)
