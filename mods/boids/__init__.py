"""A shark among 5,000 sardines. Fear spreads from fish to fish, so come softly and lunge late.

Shows thousands of entities: columns, `spawn_many`, every neighbour by `pairs_within`, and kernels.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from game.api import (
    ColumnComponent,
    Controls,
    Dimensions,
    Draw,
    FloatingText,
    Floats,
    Heading,
    Ints,
    Mod,
    Phase,
    Position,
    Readout,
    Records,
    Sound,
    Sparks,
    Velocity,
    World,
    add_score,
    direction,
    heading_of,
    hypot,
    kernel,
    record_type_of,
    setting,
    state,
)

COMPANY, ELBOW_ROOM = 22.0, 14.0  # px within which a fish heeds others, and shuns them
COHESION, ALIGNMENT, SEPARATION = 5.0, 5.0, 330.0  # 1/s², 1/s, px/s²
SHOVE = SEPARATION / (ELBOW_ROOM * ELBOW_ROOM * ELBOW_ROOM)  # dividing for each pair is slow
FLIGHT, SHORE_PULL = 1100.0, 4.0  # px/s² from a shark, and 1/s² back from the shallows
SHALLOWS = 170.0  # px from the map's edge
CONTAGION, CALMING = 0.9, 0.7  # the share of a neighbour's fear that is caught, and lost in 1 s
CALM, AFRAID = np.array([0xC8, 0xEE, 0xFF]), np.array([0xFF, 0xD0, 0x50])  # red, green and blue
SHADES = np.linspace(CALM, AFRAID, 256).astype(int) @ [0x10000, 0x100, 1]  # as 0xRRGGBB, by fear
Table = Annotated[Floats, Dimensions(2)]


class Sardine(ColumnComponent):
    """Swims by Craig Reynolds's three rules, and flees a Shark."""

    speed: float = setting(65.0, "While it is calm.", "px/s", low=0)
    bolt: float = setting(150.0, "Added by full fear.", "px/s", low=0)
    fear: float = state(0.0)  # from 0 to 1


@dataclass
class Shoal:
    """Fills the water round it with sardines, at the start."""

    count: int = setting(1000, "How many.", low=0, high=50_000)
    radius: float = setting(260.0, "How far they are spread.", "px", low=0)


@dataclass
class Shark:
    """Fire makes it lunge, and it eats every sardine in its way."""

    jaws: float = setting(24.0, "How far it bites.", "px", low=0)
    menace: float = setting(80.0, "Fish this near take fright.", "px", low=0)
    factor: float = setting(3.2, "Multiplies its speed in a lunge.", low=0, high=100)
    seconds: float = setting(0.4, "How long a lunge lasts.", "s", low=0)
    rest: float = setting(1.6, "From one lunge to the next.", "s", low=0.01)
    lunged_at: float = state(-1000.0)  # s
    mouthful: int = state(0)


def stock_the_sea(world: World) -> None:
    for _, (shoal, at) in world.query(Shoal, Position):
        dice = np.array([world.random.random() for _ in range(2 * shoal.count)]).reshape(2, -1)
        (x, y), out = direction(360 * dice[0]), shoal.radius * np.sqrt(dice[1])
        places = {"x": at.x + x * out, "y": at.y + y * out}
        world.spawn_many("sardine", {Position: places, Velocity: {"x": -y * 60, "y": x * 60}})


@kernel
def heed_neighbours(
    pairs: tuple[Ints, Ints],
    at: Annotated[Records, record_type_of(Position)],
    going: Annotated[Records, record_type_of(Velocity)],
    fish: Annotated[Records, record_type_of(Sardine)],
    sums: Table,
) -> None:
    """For each row: how its neighbours turn it in x and y, and the most fear among them."""
    (firsts, mates), pair = pairs, 0
    while pair < len(firsts):  # each fish's pairs lie together
        me = firsts[pair]
        x, y, across, down = at[me].x, at[me].y, going[me].x, going[me].y
        count = pull_x = pull_y = push_x = push_y = fear = 0.0
        while pair < len(firsts) and firsts[pair] == me:
            mate, pair = mates[pair], pair + 1
            dx, dy = at[mate].x - x, at[mate].y - y
            shove = SHOVE * max(ELBOW_ROOM * ELBOW_ROOM - dx * dx - dy * dy, 0.0)
            pull_x += COHESION * dx + ALIGNMENT * (going[mate].x - across)
            pull_y += COHESION * dy + ALIGNMENT * (going[mate].y - down)
            push_x, push_y = push_x - shove * dx, push_y - shove * dy
            count, fear = count + 1, max(fear, fish[mate].fear)
        sums[me] = pull_x / count + push_x, pull_y / count + push_y, fear


def inshore(along: float, side: float) -> float:
    """The pull back to deep water, on one axis."""
    return SHORE_PULL * (min(max(along, SHALLOWS), side - SHALLOWS) - along)


@kernel
def swim(
    rows: Ints,
    at: Annotated[Records, record_type_of(Position)],
    going: Annotated[Records, record_type_of(Velocity)],
    fish: Annotated[Records, record_type_of(Sardine)],
    facing: Annotated[Records, record_type_of(Heading)],
    sums: Table,
    sharks: Table,
    sea: tuple[float, float],
    dt: float,
) -> None:
    """`sharks` has a row for each: its x, y and menace. `sea` is the map's size."""
    for row in rows:
        x, y, me = at[row].x, at[row].y, fish[row]
        turn_x, turn_y = sums[row, 0] + inshore(x, sea[0]), sums[row, 1] + inshore(y, sea[1])
        me.fear = max(me.fear * (1 - CALMING * dt), sums[row, 2] * CONTAGION)
        for shark in sharks:
            away_x, away_y = x - shark[0], y - shark[1]
            gap = max(hypot(away_x, away_y), 1.0)
            if gap < shark[2]:
                turn_x, turn_y = turn_x + away_x * (FLIGHT / gap), turn_y + away_y * (FLIGHT / gap)
                me.fear = 1.0
        across, down = going[row].x + turn_x * dt, going[row].y + turn_y * dt
        share = (me.speed + me.bolt * me.fear) / max(hypot(across, down), 1e-9)
        going[row].x, going[row].y = across * share, down * share
        facing[row].degrees = heading_of(across, down)


def school(world: World) -> None:
    records = world.records(Position), world.records(Velocity), world.records(Sardine)
    sums, pairs = np.zeros((len(records[0]), 3)), world.pairs_within(COMPANY, Sardine, Sardine)
    heed_neighbours(pairs, *records, sums)
    threats = [(at.x, at.y, shark.menace) for _, (shark, at) in world.query(Shark, Position)]
    sharks = np.array(threats, float).reshape(-1, 3)
    sea = float(world.tiles.width), float(world.tiles.height)
    swim(world.rows_with(Sardine), *records, world.records(Heading), sums, sharks, sea, world.dt)


def lunge(world: World) -> None:
    for body, (shark, at) in world.query(Shark, Position):
        if world.held(body, "fire") and world.time >= shark.lunged_at + shark.rest:
            shark.lunged_at = world.time
            world.emit(Sound("boost"))
        if world.time < shark.lunged_at + shark.seconds:
            world.scale_speed(body, shark.factor)
            if caught := world.near(at.x, at.y, shark.jaws, Sardine):
                world.destroy_many(caught)
                add_score(world, body, len(caught))
                shark.mouthful += len(caught)
        elif shark.mouthful:
            world.emit(FloatingText(at.x, at.y, f"+{shark.mouthful}", size=26))
            world.emit(Sparks(at.x, at.y, 0xC9F8FF, size=50))
            world.emit(Sound("gulp"))
            shark.mouthful = 0


def draw_fear(world: World, draw: Draw) -> None:
    rows = world.rows_with(Sardine)
    shades = (255 * world.records(Sardine)["fear"][rows]).astype(int)
    afraid = shades > 0
    draw.restyle(world.entity_at[rows[afraid]], colour=SHADES.take(shades[afraid], mode="clip"))


def show_lunge(world: World) -> list[Readout]:
    shares = ((world.time - shark.lunged_at) / shark.rest for _, (shark,) in world.query(Shark))
    return [Readout("Lunge", icon="sardine", share=min(share, 1)) for share in shares]


def setup(mod: Mod) -> None:
    mod.add_component(Sardine, brings=[Heading, Velocity])
    mod.add_component(Shoal)
    mod.add_component(Shark, brings=[Controls])
    mod.add_image("sardine", "sardine.png")
    mod.add_image("shark", "shark.png", frames=6)
    mod.add_prefab(
        "sardine", Sardine={}, Sprite={"image": "sardine", "width": 17, "tint": int(SHADES[0])}
    )
    mod.on_start(stock_the_sea)
    mod.add_system(school, Phase.INPUT, needs=Sardine)
    mod.add_system(lunge, Phase.INPUT, needs=Shark)
    mod.add_drawing(draw_fear)
    mod.add_readout("Lunge", show_lunge)
