"""The swarm in Sidewinder and in pymunk. Each builder returns a function that runs one tick."""

from collections import deque
from collections.abc import Sequence
from math import inf
from pathlib import Path

import numpy as np
import pymunk

from benchmarks.timing import WARM_UP, Step
from benchmarks.workload import RADIUS, TILE, Disc, Discs, Swarm
from game.api import Collider, Position, Velocity, World
from game.level.source import Source
from game.loading import load_level

LEVEL = """
tiles = '''
{tiles}
'''
[tile.0]
friction = 0.001

[prefabs.disc]
Heading = {{}}
Velocity = {{}}
Collider = {{ radius = {radius}, on_wall = "bounce" }}
Friction = {{}}
Health = {{}}
Sprite = {{}}

[[spawn]]
prefab = "walker"
player = 1
at = [0, 0]
"""


def swarm_world(swarm: Swarm, mods: Sequence[str] = ()) -> World:
    """The swarm's map with a walker on it, and every built-in system on."""
    tiles = "\n".join("".join(row) for row in np.where(swarm.solid, "#", ".").tolist())
    text = LEVEL.format(tiles=tiles, radius=RADIUS)
    return load_level(Source(Path("swarm.toml"), text), mods).new_world()


def sidewinder(swarm: Swarm, ticks: int, world: World | None = None) -> Step:
    """Each tick's discs come and go in one call each."""
    ours = world or swarm_world(swarm)

    def add(discs: Discs) -> range:
        x, y, speed_x, speed_y, radius = discs.T
        fields: dict[type, dict[str, Discs]] = {
            Position: {"x": x, "y": y},
            Velocity: {"x": speed_x, "y": speed_y},
        }
        if swarm.largest > RADIUS:
            fields[Collider] = {"radius": radius}
        return ours.spawn_many("disc", fields)

    discs = deque(add(swarm.discs(swarm.count)))
    newcomers = swarm.newcomers(ticks + WARM_UP)

    def step() -> None:
        if len(arrivals := next(newcomers)):
            ours.destroy_many([discs.popleft() for _ in range(len(arrivals))])
            discs.extend(add(arrivals))
        ours.step()

    return step


def sidewinder_one_by_one(swarm: Swarm, ticks: int) -> Step:
    """As a mod would first write it, with `spawn` and `destroy`. All discs are of one size."""
    world = swarm_world(swarm)

    def add(disc: Disc) -> int:
        return world.spawn("disc", Position(disc[0], disc[1]), Velocity(disc[2], disc[3]))

    discs = deque(map(add, swarm.discs(swarm.count).tolist()))
    newcomers = iter([each.tolist() for each in swarm.newcomers(ticks + WARM_UP)])

    def step() -> None:
        for disc in next(newcomers):
            world.destroy(discs.popleft())
            discs.append(add(disc))
        world.step()

    return step


def chipmunk(swarm: Swarm, ticks: int, hashed: bool) -> Step:
    """pymunk at its fastest: one solver pass, no callbacks, and one `add` and `remove` a tick."""
    space = pymunk.Space()
    space.iterations, space.damping = 1, 0.995
    if hashed:
        space.use_spatial_hash(TILE, 10 * swarm.count)
    for row, column in (np.argwhere(np.pad(swarm.solid, 1, constant_values=True)) - 1).tolist():
        box = pymunk.BB(column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE)
        wall = pymunk.Poly.create_box_bb(space.static_body, box)
        wall.elasticity = 1.0
        space.add(wall)

    def add(arrivals: list[Disc]) -> None:
        parts: list[pymunk.Body | pymunk.Circle] = []
        for disc in arrivals:
            body = pymunk.Body(1.0, inf)
            body.position, body.velocity = disc[:2], disc[2:4]
            circle = pymunk.Circle(body, disc[4])
            circle.elasticity = 1.0
            parts += body, circle
        space.add(*parts)
        in_space.extend(parts)

    in_space: deque[pymunk.Body | pymunk.Circle] = deque()
    add(swarm.discs(swarm.count).tolist())
    newcomers = iter([each.tolist() for each in swarm.newcomers(ticks + WARM_UP)])

    def step() -> None:
        if arrivals := next(newcomers):
            space.remove(*[in_space.popleft() for _ in range(2 * len(arrivals))])
            add(arrivals)
        space.step(1 / 60)

    return step
