"""Wasps that fly as a flock, hunt whoever they can see, and scatter when one of them dies.

Shows a prefab with its own image, asking what is near, and reading the game's events.
"""

from dataclasses import dataclass

import esper

from game.api import (
    Died,
    Heading,
    Mod,
    Phase,
    Player,
    Position,
    Velocity,
    World,
    direction,
    heading_of,
    hypot,
    setting,
    turn_between,
)

Vector = tuple[float, float]
NEIGHBOURS = 5  # as in real flocks, each heeds only its nearest few
PERSONAL_SPACE = 26.0  # px
LOOK_AHEAD = 40.0  # px
SCATTER_REACH, SCATTER_SPEED = 80.0, 260.0  # px, px/s


@dataclass
class Boid:
    """Flies at a steady speed, and turns by Craig Reynolds's three rules."""

    speed: float = setting(105.0, "Steady.", "px/s", low=0)
    turn_rate: float = setting(260.0, "At most.", "°/s", low=0)
    company: float = setting(80.0, "How far it looks for others.", "px", low=0)
    sight: float = setting(260.0, "How far it sees a player.", "px", low=0)


def towards(here: Position, there: Position) -> Vector:
    dx, dy = there.x - here.x, there.y - here.y
    distance = max(hypot(dx, dy), 1.0)
    return dx / distance, dy / distance


def urges(world: World, entity: int, boid: Boid, at: Position) -> list[tuple[float, Vector]]:
    """Each way that it wants to go, and how much."""
    found = []
    flock = [other for other in world.near(at.x, at.y, boid.company, Boid) if other != entity]
    for other in flock[:NEIGHBOURS]:
        there = world.get(other, Position)
        is_crowding = hypot(there.x - at.x, there.y - at.y) < PERSONAL_SPACE
        found.append((-2.5 if is_crowding else 0.4, towards(at, there)))
        found.append((0.5, direction(world.get(other, Heading).degrees)))
    for _, (_, prey) in esper.get_components(Player, Position):
        is_near = hypot(prey.x - at.x, prey.y - at.y) < boid.sight
        if is_near and world.is_clear(at.x, at.y, prey.x, prey.y):
            found.append((2.0, towards(at, prey)))
    return found


def way_round_walls(world: World, at: Position, wanted: float) -> float:
    """The open heading that is nearest to the wanted one."""
    for turn in (0, 45, -45, 90, -90, 135, -135):
        x, y = direction(wanted + turn)
        if world.is_clear(at.x, at.y, at.x + x * LOOK_AHEAD, at.y + y * LOOK_AHEAD):
            return wanted + turn
    return wanted + 180


def fly_in_flocks(world: World) -> None:
    query = esper.get_components(Boid, Position, Heading, Velocity)
    for entity, (boid, at, heading, velocity) in query:
        x, y = direction(heading.degrees)
        for weight, (urge_x, urge_y) in urges(world, entity, boid, at):
            x, y = x + weight * urge_x, y + weight * urge_y
        turn = turn_between(heading.degrees, way_round_walls(world, at, heading_of(x, y)))
        most = boid.turn_rate * world.dt
        heading.degrees = (heading.degrees + min(max(turn, -most), most)) % 360
        x, y = direction(heading.degrees)
        velocity.x, velocity.y = x * boid.speed, y * boid.speed


def scatter_from_deaths(world: World) -> None:
    for death in world.events(Died):
        if world.has(death.entity, Boid):
            here = world.get(death.entity, Position)
            for other in world.near(here.x, here.y, SCATTER_REACH, Boid):
                x, y = towards(here, world.get(other, Position))
                world.push(other, x * SCATTER_SPEED, y * SCATTER_SPEED)


def setup(mod: Mod) -> None:
    mod.add_component(Boid, brings=[Heading, Velocity], slot="steering")
    mod.add_image("wasp", "wasp.png")
    mod.add_prefab(
        "wasp",
        extends="target",
        Boid={},
        Health={"points": 1},
        Damage={},
        Collider={"radius": 7},
        Sprite={"image": "wasp", "scale": 1.9},
    )
    mod.add_system(fly_in_flocks, Phase.INPUT)
    mod.add_system(scatter_from_deaths, Phase.SPAWN, before="remove_dead")
