"""Shots that follow a target."""

from dataclasses import dataclass
from typing import Literal

from game.components import Heading, Player, Position, Velocity
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Pursues
from game.engine.world import World
from game.pieces.enemies import Enemy
from game.util.limits import SPEED
from game.util.trig import direction, heading_of, hypot, turn_towards


@dataclass
class Homing:
    """A shot that turns towards the nearest target that it can see, keeping its speed."""

    target: Literal["players", "enemies"] = setting("players", "Whom it follows.")
    sight: float = setting(400.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(100.0, "The lower, the easier to dodge.", "°/s", low=0, high=SPEED)


def guide_missiles(world: World) -> None:
    for entity, (homing, heading, velocity, _) in world.query(Homing, Heading, Velocity, Position):
        target = Player if homing.target == "players" else Enemy
        bearing = world.bearing_of_nearest(entity, target, homing.sight)
        if bearing is not None and (speed := hypot(velocity.x, velocity.y)):
            course = heading_of(velocity.x, velocity.y)
            heading.degrees = turn_towards(course, bearing, homing.turn_rate * world.dt)
            x, y = direction(heading.degrees)
            velocity.x, velocity.y = x * speed, y * speed


def setup(mod: Mod) -> None:
    mod.add_component(Homing, brings=[Velocity, Heading])
    mod.add_trait(Homing, Pursues, swerve=4.0)
    mod.changes_only()
    mod.add_system(guide_missiles, Phase.INPUT, before="steer_by_walk", needs=Homing)
