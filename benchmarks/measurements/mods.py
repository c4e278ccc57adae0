"""What a mod's system costs when it works on columns."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.contenders import chipmunk, sidewinder, swarm_world
from benchmarks.timing import Row, Step, median_ms
from benchmarks.workload import TILE, Swarm
from game.api import Position, Velocity
from game.ecs.entities import Blueprint
from game.testing import play_level

TICKS = 300
ENTITIES = 10_000
BOIDS, COMPANY, PAIRS_BUDGET = 5_000, 80.0, 4.0  # px, which holds about 22 others; ms
GATHERING = 15.0  # s


def pulled_by_a_well(swarm: Swarm) -> Step:
    """The gravity_wells example, with every disc given mass and in reach of one well."""
    world = swarm_world(swarm, ["gravity_wells"])
    mass, well, side = world.component("Mass"), world.component("Well"), swarm.side * TILE
    disc = Blueprint("disc", world.level.prefabs["disc"].components | {mass: mass()})
    world.level = replace(world.level, prefabs={**world.level.prefabs, "disc": disc})
    world.spawn(None, Position(side / 2, side / 2), well(orbit_speed=30, reach=side))
    return sidewinder(swarm, TICKS, world)


def neighbours() -> Row:
    world = swarm_world(swarm := Swarm(BOIDS))
    sidewinder(swarm, TICKS, world)
    ms = median_ms({"pairs": lambda: world.pairs_within(COMPANY, Velocity, Velocity)}, TICKS)
    return f"pairs_within among {BOIDS:,}", ms["pairs"], "the budget", PAIRS_BUDGET


def shoal() -> Row:
    """The whole tick of the boids example, once its fish have drawn together."""
    game = play_level("boids")
    game.wait(seconds=GATHERING)
    contenders = {
        "ours": game.world.step,
        "tree": chipmunk(Swarm(ENTITIES), TICKS, hashed=False),
        "hash": chipmunk(Swarm(ENTITIES), TICKS, hashed=True),
    }
    ms = median_ms(contenders, TICKS)
    work = f"the boids example, {len(game.all('sardine')):,} fish, whole tick"
    return work, ms["ours"], f"pymunk with {ENTITIES:,}", min(ms["tree"], ms["hash"])


def measure() -> Iterator[Row]:
    contenders = {
        "with": pulled_by_a_well(Swarm(ENTITIES)),
        "without": sidewinder(Swarm(ENTITIES), TICKS),
    }
    ms = median_ms(contenders, TICKS)
    yield f"{ENTITIES:,} and a mod's system on all of them", ms["with"], "no mod", ms["without"]
    yield neighbours()
    yield shoal()
