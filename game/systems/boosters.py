"""Boosters push what crosses them."""

from game.components import Booster, Friction, Heading, Velocity
from game.ecs.schedule import Phase
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.util.trig import direction


def boost_bodies(world: World) -> None:
    """The push is topped up, not added to, so neither the tick rate nor a row of them matters."""
    if not world.count(Booster):
        return
    for time, booster, body in world.timed_contacts(Booster, Friction):
        if velocity := world.find(body, Velocity):
            x, y = direction((world.find(booster, Heading) or Heading()).degrees)
            lack = world.get(booster, Booster).speed - (velocity.push_x * x + velocity.push_y * y)
            world.push(body, x * max(lack, 0.0), y * max(lack, 0.0))
            if time > 0.0:
                world.emit(Sound("boost"))


def setup(mod: Mod) -> None:
    mod.add_component(Booster, brings=[Heading])
    mod.add_system(boost_bodies, Phase.RULES)
