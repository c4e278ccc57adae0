"""The car mows a lane while it is fast, and a crowd slows it. Shed, it bounces round the arena."""

from dataclasses import dataclass

from game.api import (
    Draw,
    Heading,
    Mod,
    Phase,
    Shed,
    Sound,
    Velocity,
    World,
    direction,
    heading_of,
    hypot,
    setting,
)

from .blows import foes_near, place_of, spare, strike
from .forms import BODY, Formed
from .run import rank
from .upgrades import reach

_ROLLING = 240.0  # px/s of a shed car
_REBOUND = 330.0  # px/s
_HOT = 0xFFC24B


@dataclass
class Mower:
    """While it is fast it strikes all round it. It is thrown back by what outlives that."""

    speed: float = setting(170.0, "The least at which it mows.", "px/s", low=1)
    radius: float = setting(27.0, "Of its lane.", "px", low=0)
    points: int = setting(14, "Taken from each.", low=0)
    drag: float = setting(0.022, "The share of its speed that each foe costs.", low=0, high=1)


def mow(world: World) -> None:
    for car, (mower, going) in world.query(Mower, Velocity):
        if hypot(going.x, going.y) < mower.speed:
            continue
        foes = foes_near(world, *place_of(world, car), mower.radius * reach(world))
        if not len(foes.rows):
            continue
        firm = strike(world, foes, mower.points, knock=300)
        kept = 1 / (1 + mower.drag * len(foes.rows))
        going.x, going.y = going.x * kept, going.y * kept
        if len(firm.rows):
            x, y = -float(firm.dx[0] / firm.far[0]), -float(firm.dy[0] / firm.far[0])
            going.x = going.y = 0.0
            world.push(car, x * _REBOUND, y * _REBOUND)
            spare(world, car, 0.7)
            world.emit(Sound("bump", *place_of(world, car)))


def fit_plough(world: World, formed: Formed) -> None:
    if mower := world.find(formed.body, Mower):
        mower.speed -= 30 * rank(world, "Plough")
        mower.drag /= 1 + rank(world, "Plough")


def set_rolling(world: World, shed: Shed) -> None:
    for husk in shed.husks:
        if world.prefab_of(husk) == "endless_wreck":
            x, y = direction(world.get(husk, Heading).degrees + 20)  # or it may go to and fro
            world.add(husk, Velocity(x * _ROLLING, y * _ROLLING))


def draw_bows(world: World, draw: Draw) -> None:
    for car, (mower, going) in world.query(Mower, Velocity):
        share, way = hypot(going.x, going.y) / mower.speed, heading_of(going.x, going.y)
        place, radius = draw.place(car), mower.radius * reach(world)
        if share >= 1:
            draw.glow(*place, radius * 1.8, colour=_HOT, opacity=0.55)
            draw.arc(*place, radius, way - 80, way + 80, outline=5, colour=_HOT, opacity=0.9)
            draw.arc(*place, radius - 1, way - 50, way + 50, outline=2.5)
        elif share > 0.1:
            draw.arc(*place, radius, way - 60 * share, way + 60 * share, outline=2, opacity=0.6)


def setup(mod: Mod) -> None:
    mod.add_component(Mower)
    mod.add_prefab(
        "endless_car",
        BODY,
        extends="car_form",
        Ram=False,
        Mower={},
        Drive={"speed": 310, "acceleration": 700, "turn_rate": 260},
        Sheds={"prefab": "endless_wreck"},
    )
    mod.add_prefab(
        "endless_wreck",
        Blade={"charge": 14, "most": 14, "refill": 25},
        Velocity={},
        Collider={"radius": 17, "on_wall": "bounce"},
    )
    mod.on_event(Formed, fit_plough)
    mod.on_event(Shed, set_rolling)
    mod.add_system(mow, Phase.RULES, before="deal_damage", needs=Mower)
    mod.add_drawing(draw_bows, layer=6, needs=Mower)
