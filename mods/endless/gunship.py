"""The gunship's bolts go through several foes. It leaves a sentry that picks its own targets."""

from dataclasses import dataclass

import numpy as np

from game.api import (
    Controls,
    Fired,
    Gun,
    Heading,
    Mod,
    Phase,
    Point,
    Position,
    Roll,
    Velocity,
    World,
    direction,
    is_due,
    setting,
)

from .blows import place_of, spare
from .foes import Foe
from .forms import BODY, Formed
from .run import rank
from .upgrades import tempo

SIGHT = 380.0  # px
_BOLT_SPEED = 520.0  # px/s
_FAN_STEP = 9.0  # °


@dataclass
class Gunner:
    """Fires its Gun at the nearest foe that it sees, unless its player is firing it."""

    sight: float = setting(SIGHT, "How far it sees.", "px", low=0)


def aim_gunners(world: World) -> None:
    for body, (gunner, gun, controls, heading) in world.query(Gunner, Gun, Controls, Heading):
        if (roll := world.find(body, Roll)) and roll.left:
            spare(world, body, 0.1)
        if (roll and "fire" in controls.held) or not is_due(gun.ready_at, world.tick):
            continue
        bearing = world.bearing_of_nearest(body, Foe, gunner.sight)
        controls.held = tuple(each for each in controls.held if each != "fire")
        if bearing is not None:
            (x, y), (dx, dy) = place_of(world, body), direction(bearing)
            controls.held, controls.pointer = (*controls.held, "fire"), (x + dx * 99, y + dy * 99)
            heading.degrees = heading.degrees if roll else bearing


def fire_bolts(world: World, place: Point, way: float, has_middle: bool = True) -> None:
    steps = [n for n in range(-rank(world, "Fan"), rank(world, "Fan") + 1) if n or has_middle]
    if steps:
        ways = (way + _FAN_STEP * np.array(steps)) % 360
        x, y = direction(ways)
        flight = {
            Velocity: {"x": x * _BOLT_SPEED, "y": y * _BOLT_SPEED},
            Heading: {"degrees": ways},
        }
        world.spawn_many("endless_bolt", {Position: {"x": place[0], "y": place[1]}, **flight})


def fan_out(world: World, fired: Fired) -> None:
    if world.has(fired.shooter, Gunner):
        way = world.get(fired.shot, Heading).degrees
        fire_bolts(world, place_of(world, fired.shooter), way, has_middle=False)


def fit_gun(world: World, formed: Formed) -> None:
    if world.has(formed.body, Gunner):
        world.get(formed.body, Gun).interval /= tempo(world)


def setup(mod: Mod) -> None:
    mod.add_component(Gunner, brings=[Gun])
    gun = {"shot": "endless_bolt", "speed": _BOLT_SPEED}
    mod.add_prefab(
        "endless_gunship",
        BODY,
        extends="gunship_form",
        Gunner={},
        Stalls={"seconds": 2.5},  # or it could wait over harmful ground, where no crowd reaches it
        Gun=gun | {"interval": 0.14},
        Walk={"speed": 160},
        Collider={"radius": 11},
        Roll={"seconds": 0.5, "cooldown": 1.5, "factor": 1.8},
        Sheds={"prefab": "endless_sentry"},
        Sprite={"scale": 1.7},
    )
    mod.add_prefab("endless_sentry", Gunner={}, Gun=gun | {"interval": 0.6, "sound": "sentry"})
    mod.add_prefab(
        "endless_bolt",
        Blade={"charge": 3},
        Velocity={},
        Heading={},
        Collider={"radius": 7, "on_wall": "die"},
        Lifetime={"seconds": 0.9},
        Sprite={"image": "bullet", "scale": 1.3, "layer": 6},
    )
    mod.on_event(Fired, fan_out)
    mod.on_event(Formed, fit_gun)
    mod.add_system(
        aim_gunners, Phase.INPUT, after="steer_by_walk", before="fire_guns", needs=Gunner
    )
