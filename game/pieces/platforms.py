"""Rafts and bridges: what stands on one goes where it goes, and does not feel the ground."""

from typing import Annotated

import numpy as np

from game.components import Collider, Friction, Position, Velocity
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Carries
from game.engine.world import World
from game.systems.surroundings import Surroundings, distance_to_edge, rows_near, surroundings_of
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats, Ints, Records
from game.util.trig import hypot

_MOST_WAKES = 60
_ABOARD = 1.0  # px inside the edge; cargo is not what merely stands on the next tile


class Platform(ColumnComponent):
    """Carries a body with Friction whose centre is on its Collider, and shields it from the ground.

    With a Patrol or a Velocity it is a raft, and takes along whatever starts on it.
    """

    margin: float = setting(5.0, "A centre this far off is still on it.", "px", low=0, high=100)
    # Where its last move should have ended, and how long that move was.
    due_x: float = bookkeeping(0.0)
    due_y: float = bookkeeping(0.0)
    step: float = bookkeeping(0.0)
    # The px/s that it gives its riders in this tick.
    carry_x: float = bookkeeping(0.0)
    carry_y: float = bookkeeping(0.0)


Colliders = Annotated[Records, record_type_of(Collider)]
Positions = Annotated[Records, record_type_of(Position)]
Platforms = Annotated[Records, record_type_of(Platform)]
Velocities = Annotated[Records, record_type_of(Velocity)]


def carry_riders(world: World) -> None:
    riders, floors = _riders(world)
    _carry(
        world.rows_with(Platform, Position, Collider),
        riders,
        floors,
        world.records(Position),
        world.records(Collider),
        world.records(Platform),
        world.records(Velocity),
        world.mask_with(Velocity),
        world.dt,
    )
    world.records(Friction)["is_lifted"][riders] = True


def shield_riders(world: World) -> None:
    """A body that is on a platform at either end of its move is spared the ground between."""
    world.records(Friction)["is_lifted"][_riders(world)[0]] = True


def load_cargo(world: World) -> None:
    """An apple or a turret that is placed on a raft becomes a body, so that it can ride."""
    if len(rafts := world.rows_with(Platform, Position, Collider, Velocity)):
        is_still = ~(world.mask_with(Velocity) | world.mask_with(Platform))
        rows = (world.mask_with(Position, Collider) & is_still).nonzero()[0]
        margins = np.full(len(is_still), -_ABOARD)
        for entity in world.entity_at[rows[_floors(world, rows, rafts, margins) >= 0]].tolist():
            world.add(entity, Velocity())
            if not world.has(entity, Friction):
                world.add(entity, Friction())


def is_harmful_at(world: World, x: float, y: float) -> bool:
    """Whether the ground there harms, and no platform covers it."""
    tile = world.tiles.at(x, y)
    if tile is None or not world.tiles.kinds[tile].damage:
        return False
    return not any(
        each in world.near(x, y, world.get(each, Platform).margin, Platform)
        for each in world.near(x, y, world.tiles.size, Platform)
    )


def _walkers(world: World) -> Ints:
    return (world.mask_with(Position, Friction) & ~world.mask_with(Platform)).nonzero()[0]


def _riders(world: World) -> tuple[Ints, Ints]:
    """Their rows, and the row of each one's platform."""
    rows, platforms = world.derived(_walkers), world.rows_with(Platform, Position, Collider)
    floors = _floors(world, rows, platforms, world.records(Platform)["margin"].copy())
    is_aboard = floors >= 0
    return rows[is_aboard], floors[is_aboard]


def _floors(world: World, rows: Ints, platforms: Ints, margins: Floats) -> Ints:
    floors = np.empty_like(rows)
    _find_floors(rows, platforms, surroundings_of(world, platforms), margins, floors)
    return floors


@kernel
def _find_floors(
    rows: Ints, platforms: Ints, around: Surroundings, margins: Floats, floors: Ints
) -> None:
    """Of several platforms, a body stands on the one whose edge it is farthest within."""
    widest = 0.0
    for platform in platforms:
        widest = max(widest, margins[platform])
    for place in range(len(rows)):
        at, deepest, floors[place] = around.positions[rows[place]], widest + 1.0, -1
        for index in range(rows_near(around, at.x, at.y, widest, widest)):
            platform = around.found[index]
            distance = distance_to_edge(around, platform, at.x, at.y)
            if distance <= margins[platform] and distance < deepest:
                floors[place], deepest = platform, distance


@kernel
def _carry(
    rows: Ints,
    riders: Ints,
    floors: Ints,
    positions: Positions,
    colliders: Colliders,
    platforms: Platforms,
    velocities: Velocities,
    has_velocity: Flags,
    dt: float,
) -> None:
    for row in rows:
        platform, at, velocity = platforms[row], positions[row], velocities[row]
        colliders[row].is_flat = True
        x, y = 0.0, 0.0
        if has_velocity[row]:
            x = velocity.x * velocity.next_pace + velocity.push_x + velocity.carry_x
            y = velocity.y * velocity.next_pace + velocity.push_y + velocity.carry_y
        # Where a wall cut its last move short, its riders went too far, and are taken back.
        off_x, off_y = at.x - platform.due_x, at.y - platform.due_y
        if hypot(off_x, off_y) > 2.5 * platform.step:  # a jump, not a bump
            off_x, off_y = 0.0, 0.0
        platform.carry_x, platform.carry_y = x + off_x / dt, y + off_y / dt
        platform.due_x, platform.due_y = at.x + x * dt, at.y + y * dt
        platform.step = hypot(x, y) * dt
    for place in range(len(riders)):
        velocity, platform = velocities[riders[place]], platforms[floors[place]]
        velocity.carry_x, velocity.carry_y = platform.carry_x, platform.carry_y


def draw_wakes(world: World, draw: Draw) -> None:
    """Ripples trail behind a raft that is under way."""
    if draw.is_calm or world.count(Platform) > _MOST_WAKES:
        return
    platforms = world.records(Platform)
    if not world.mask_with(Platform)[platforms["step"] > 0].any():  # skins lie still
        return
    ages = (draw.time * 1.4 + np.arange(3) / 3) % 1
    for raft in draw.visible(Platform):
        platform = world.get(raft, Platform)
        if speed := hypot(platform.carry_x, platform.carry_y):
            (x, y), size = draw.place(raft), draw.size(raft)
            behind = ages * size * 0.6 / speed
            xs, ys = x - platform.carry_x * behind, y - platform.carry_y * behind
            draw.circle(xs, ys, size * (0.5 + 0.1 * ages), outline=1.5, opacity=0.4 * (1 - ages))


def setup(mod: Mod) -> None:
    mod.add_component(Platform)
    mod.add_trait(Platform, Carries, margin=lambda platform: platform.margin)
    mod.changes_only()
    mod.on_start(load_cargo)
    mod.add_system(carry_riders, Phase.FRICTION, after="apply_ground", needs=Platform)
    mod.add_system(shield_riders, Phase.RULES, before="burn_on_ground", needs=Platform)
    mod.add_drawing(draw_wakes, layer=0, needs=Platform)
