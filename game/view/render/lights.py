"""How a world is lit in this frame."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Heading, Light, Position, Velocity
from game.ecs.columns import record_type_of
from game.engine.world import World
from game.physics.arrays import Colliders, Headings, Positions, Velocities
from game.util.kernel import kernel
from game.util.kernel_types import Dimensions, Flags, Ints, Records

Floats = Annotated[NDArray[np.float64], Dimensions(2)]
Lights = Annotated[Records, record_type_of(Light)]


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
    if not (dark := world.level.settings.dark) and not world.count(Light):
        return None
    lit, shaped = world.rows_with(Light, Position), world.rows_with(Collider, Position)
    headings, speeds = world.table(Heading), world.table(Velocity)
    things = _Things(
        world.table(Position).records,
        world.table(Light).records,
        world.table(Collider).records,
        headings.records,
        headings.present,
        speeds.records,
        speeds.present,
    )
    lamps, doors = np.empty((len(lit), 6)), np.empty((len(shaped), 4))
    count = find_lamps_and_doors(things, lit, shaped, (1 - share) * world.dt, lamps, doors)
    return Lighting(dark, hue, lamps, doors[:count])


class _Things(NamedTuple):
    positions: Positions
    lights: Lights
    colliders: Colliders
    headings: Headings
    has_heading: Flags
    velocities: Velocities
    has_velocity: Flags


@kernel
def find_lamps_and_doors(
    things: _Things, lit: Ints, shaped: Ints, lag: float, lamps: Floats, doors: Floats
) -> int:
    """As they were `lag` s ago. Returns how many doors there are."""
    for index, row in enumerate(lit):
        at, light, lamp = things.positions[row], things.lights[row], lamps[index]
        speed, back = things.velocities[row], lag if things.has_velocity[row] else 0.0
        lamp[0], lamp[1], lamp[2] = at.x - speed.x * back, at.y - speed.y * back, light.radius
        lamp[3] = things.headings[row].degrees if things.has_heading[row] else 0.0
        lamp[4], lamp[5] = light.cone, light.colour
    count = 0
    for row in shaped:
        box = things.colliders[row]
        # Light gets through a grate, which has a gap.
        if not things.has_velocity[row] and box.solid and box.gap == 0 and box.width > 0:
            at, door = things.positions[row], doors[count]
            door[0], door[1] = at.x - box.width / 2, at.y - box.height / 2
            door[2], door[3] = at.x + box.width / 2, at.y + box.height / 2
            count += 1
    return count
