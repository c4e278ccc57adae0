"""Boosters push what crosses them."""

from dataclasses import dataclass

from game.components import Friction, Heading, Velocity
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Pushes
from game.engine.world import World
from game.systems.looks import sound_at
from game.util.limits import SPEED
from game.util.trig import direction


@dataclass
class Booster:
    """Pushes a body with Friction that touches it, along the booster's own Heading."""

    speed: float = setting(
        360.0, "The push, which fades once the body has left.", "px/s", low=0, high=SPEED
    )


def boost_bodies(world: World) -> None:
    """The push is topped up, not added to, so neither the tick rate nor a row of them matters."""
    for time, booster, body in world.timed_contacts(Booster, Friction):
        if velocity := world.find(body, Velocity):
            x, y = direction((world.find(booster, Heading) or Heading()).degrees)
            lack = world.get(booster, Booster).speed - (velocity.push_x * x + velocity.push_y * y)
            world.push(body, x * max(lack, 0.0), y * max(lack, 0.0))
            if time > 0.0:
                sound_at(world, booster, "boost")


def setup(mod: Mod) -> None:
    mod.add_component(Booster, brings=[Heading])
    mod.add_trait(Booster, Pushes, speed=lambda booster: booster.speed)
    mod.changes_only()
    mod.add_system(boost_bodies, Phase.RULES, needs=Booster)
