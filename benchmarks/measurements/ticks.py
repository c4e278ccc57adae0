"""What a tick costs."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.contenders import chipmunk, sidewinder, sidewinder_one_by_one, swarm_world
from benchmarks.sprite_lists import sprite_lists
from benchmarks.timing import Row, Step, median_ms
from benchmarks.workload import TILE, Swarm
from game.api import Collider, Position, Velocity, World
from game.testing import play

TICKS = 100
FEW_TICKS = 10  # for a peer that takes a second over each


def against_pymunk() -> Iterator[Row]:
    plain = {f"swarm of {count:,}": partial(Swarm, count) for count in (20, 2_000, 10_000, 50_000)}
    swarms: dict[str, Callable[[], Swarm]] = dict(plain)
    swarms["10,000 with radii from 2 to 500"] = partial(Swarm, 10_000, largest=500)
    swarms["10,000 crowded into 30×30 tiles"] = partial(Swarm, 10_000, side=30)
    swarms["2,000 on a 2,048² map"] = partial(Swarm, 2_000, side=2048)
    for work, swarm in swarms.items():
        contenders = {
            "ours": sidewinder(swarm(), TICKS),
            "tree": chipmunk(swarm(), TICKS, hashed=False),
            "hash": chipmunk(swarm(), TICKS, hashed=True),
        }
        if work in plain:
            contenders["one by one"] = sidewinder_one_by_one(swarm(), TICKS)
        ms = median_ms(contenders, TICKS)
        theirs = min(ms["tree"], ms["hash"])
        yield work, ms["ours"], "pymunk", theirs
        if work in plain:
            yield f"{work}, ours replaced one by one", ms["one by one"], "pymunk", theirs


def against_sprite_lists() -> Iterator[Row]:
    for count, ticks in ((20, TICKS), (2_000, FEW_TICKS), (10_000, FEW_TICKS)):
        contenders = {
            "ours": sidewinder(Swarm(count), TICKS),
            "peer": sprite_lists(Swarm(count), ticks),
        }
        ms = median_ms(contenders, {"ours": TICKS, "peer": ticks})
        yield f"swarm of {count:,}", ms["ours"], "esper with sprite lists", ms["peer"]


def one_huge_collider() -> Iterator[Row]:
    swarm = Swarm(10_000)
    world, middle = swarm_world(swarm), swarm.side * TILE / 2
    world.spawn(None, Position(middle, middle), Velocity(5, 0), Collider(5_000, on_wall="pass"))
    contenders = {
        "with": sidewinder(swarm, TICKS, world),
        "without": sidewinder(Swarm(10_000), TICKS),
    }
    ms = median_ms(contenders, TICKS)
    yield "10,000 and one collider that covers them all", ms["with"], "without it", ms["without"]


def map_area() -> Iterator[Row]:
    ms = median_ms({str(side): sidewinder(Swarm(20, side), TICKS) for side in (64, 2048)}, TICKS)
    yield "20 on a 2,048² map", ms["2048"], "on a 64² map", ms["64"]


def _snake(segments: int) -> World:
    snake = f"Trail.length = {segments}\nRudder.speed = 600"
    level = f"tile_size = 1000\n[prefabs.classic_snake360]\n{snake}"
    return play("." * 110 + "@" + "." * 20, level, body="classic_snake360").world


def long_snake() -> Iterator[Row]:
    short, long = _snake(100), _snake(10_000)
    ms = median_ms({"snake": long.step, "swarm": sidewinder(Swarm(10_000), TICKS)}, TICKS)
    yield "a snake of 10,000 segments, whole tick", ms["snake"], "swarm of 10,000", ms["swarm"]
    (trail,) = (system.run for system in long.systems if system.name == "advance_trails")

    def moving(world: World) -> Step:
        head = world.get(1, Position)

        def move() -> None:
            head.x += 10
            trail(world)

        return move

    ms = median_ms({"long": moving(long), "short": moving(short)}, TICKS)
    yield "moving a trail of 10,000 segments", ms["long"], "one of 100", ms["short"]


def saving() -> Iterator[Row]:
    for count in (50, 2_000):
        worlds = [swarm_world(Swarm(count)) for _ in range(2)]
        for world in worlds:
            sidewinder(Swarm(count), 1, world)()
        saved, ticking = worlds
        ms = median_ms({"both": lambda w=saved: w.restore(w.save()), "tick": ticking.step}, TICKS)
        yield f"save and restore {count:,} entities", ms["both"], "ten ticks", 10 * ms["tick"]


def measure() -> Iterator[Row]:
    for part in (
        against_pymunk,
        against_sprite_lists,
        one_huge_collider,
        map_area,
        long_snake,
        saving,
    ):
        yield from part()
