"""Wells that pull on everything with mass: ships, shots and thousands of specks of dust.

Shows a column component, and a system that works on NumPy views instead of looping.
"""

from dataclasses import dataclass
from math import sqrt

import esper
import numpy as np

from game.api import (
    ColumnComponent,
    Mod,
    Phase,
    Position,
    Sprite,
    Velocity,
    World,
    direction,
    hypot,
    setting,
)

CORE = 24.0  # px; nearer than this, the pull grows no more
DUST_TINTS = (0xFFE9B0, 0xFFB25E, 0xE86AD0, 0x8A6BFF, 0x4F8CFF)  # from the core outwards


@dataclass
class Well:
    """Its pull falls with distance, in such a way that every circular orbit has the same speed."""

    orbit_speed: float = setting(120.0, "That speed.", "px/s", low=0, high=2000)
    reach: float = setting(150.0, "Where its pull ends.", "px", low=CORE * 2)
    dust: int = setting(0, "Specks that circle it.", low=0, high=20_000)


class Mass(ColumnComponent):
    """Wells pull it, unless it stands on ground with full grip."""

    scale: float = setting(1.0, "Multiplies the pull.", low=0)
    in_orbit: bool = setting(False, "It starts on a circle round the well that it is in reach of.")


def pull_masses(world: World) -> None:
    at, velocity, mass = world.columns(Position), world.columns(Velocity), world.columns(Mass)
    # Working on every row, with a weight of 0 where there is no mass, beats picking rows out.
    weight = mass.scale * world.mask_with(Mass, Position, Velocity)
    for _, (well, centre) in esper.get_components(Well, Position):
        dx, dy = centre.x - at.x, centre.y - at.y
        square = np.maximum(dx * dx + dy * dy, CORE * CORE)
        share = weight * (well.orbit_speed * well.orbit_speed * world.dt) / square
        share *= square < well.reach * well.reach
        velocity["x"] += dx * share
        velocity["y"] += dy * share


def scatter_dust(world: World) -> None:
    for _, (well, centre) in esper.get_components(Well, Position):
        for _ in range(well.dust):
            out = world.random.random()
            distance = CORE + (well.reach * 0.93 - CORE) * out
            x, y = direction(world.random.uniform(0, 360))
            speck = world.spawn("dust", Position(centre.x + x * distance, centre.y + y * distance))
            world.get(speck, Sprite).tint = DUST_TINTS[int(out * len(DUST_TINTS))]


def start_orbits(world: World) -> None:
    for _, (well, centre) in esper.get_components(Well, Position):
        for _, (mass, at, velocity) in esper.get_components(Mass, Position, Velocity):
            dx, dy = at.x - centre.x, at.y - centre.y
            if mass.in_orbit and 0 < hypot(dx, dy) < well.reach:
                share = well.orbit_speed * sqrt(mass.scale) / hypot(dx, dy)
                velocity.x, velocity.y = -dy * share, dx * share


def setup(mod: Mod) -> None:
    mod.add_component(Well)
    mod.add_component(Mass, brings=[Velocity])
    mod.add_prefab(
        "gravity_well",
        Well={"dust": 700},
        Collider={"radius": 16},
        Damage={"cause": "a gravity well"},
        Sprite={"image": "portal", "scale": 1.7, "tint": 0xFFB25E, "layer": 3},
    )
    mod.add_prefab(
        "dust", Mass={"in_orbit": True}, Sprite={"image": "spark", "width": 7, "layer": 0}
    )
    mod.change_prefab("playable", Mass={})
    mod.change_prefab("bullet", Mass={"scale": 3})
    mod.on_start(scatter_dust)
    mod.on_start(start_orbits)
    mod.add_system(pull_masses, Phase.INPUT)
