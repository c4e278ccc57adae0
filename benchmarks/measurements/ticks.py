"""What a tick costs."""

from collections.abc import Iterator

from benchmarks.contenders import chipmunk, sidewinder, swarm_world
from benchmarks.timing import Row, median_ms
from benchmarks.workload import TILE, Swarm
from game.api import Collider, Position, Velocity

TICKS = 100


def against_pymunk() -> Iterator[Row]:
    for count in (20, 200, 2_000, 10_000, 50_000):
        ms = median_ms(
            {
                "ours": sidewinder(Swarm(count), TICKS),
                "tree": chipmunk(Swarm(count), TICKS, hashed=False),
                "hash": chipmunk(Swarm(count), TICKS, hashed=True),
            },
            TICKS,
        )
        yield f"swarm of {count:,}", ms["ours"], "pymunk", min(ms["tree"], ms["hash"])


def one_huge_collider() -> Iterator[Row]:
    for radius in (500, 5_000):
        swarm = Swarm(10_000)
        world, middle = swarm_world(swarm), swarm.side * TILE / 2
        world.spawn(
            None, Position(middle, middle), Velocity(5, 0), Collider(radius, on_wall="pass")
        )
        ms = median_ms(
            {"with": sidewinder(swarm, TICKS, world), "without": sidewinder(Swarm(10_000), TICKS)},
            TICKS,
        )
        yield f"10,000 and one of radius {radius:,}", ms["with"], "without it", ms["without"]


def map_area() -> Iterator[Row]:
    for count in (20, 2_000):
        ms = median_ms(
            {str(side): sidewinder(Swarm(count, side), TICKS) for side in (64, 2048)}, TICKS
        )
        yield f"{count:,} on a 2,048² map", ms["2048"], "on 64²", ms["64"]


def measure() -> Iterator[Row]:
    yield from against_pymunk()
    yield from one_huge_collider()
    yield from map_area()
