"""Bodies that turn to a target and shoot by themselves."""

from dataclasses import dataclass
from typing import Literal

from game.components import Controls, Heading, Player, Position
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.enemies import Enemy
from game.util.limits import DURATION, SPEED
from game.util.trig import turn_between, turn_towards


@dataclass
class Aim:
    """Turns to the nearest target that it can see, and fires its Gun once it faces it."""

    target: Literal["players", "enemies"] = setting("players", "Whom it shoots at.")
    sight: float = setting(270.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(180.0, "With 0 it guards one line.", "°/s", low=0, high=SPEED)
    tolerance: float = setting(1.5, "It fires when its aim is this near.", "°", low=0, high=180)
    delay: float = setting(0.5, "From seeing a target to firing.", "s", low=0, high=DURATION)
    seen_for: int = bookkeeping(0)  # ticks


def aim_guns(world: World) -> None:
    for entity, (aim, controls, heading, _) in world.query(Aim, Controls, Heading, Position):
        if not world.has(entity, Player):
            controls.before, controls.held = controls.held, ()
        target = Player if aim.target == "players" else Enemy
        bearing = world.bearing_of_nearest(entity, target, aim.sight)
        aim.seen_for = 0 if bearing is None else aim.seen_for + 1
        if bearing is not None:
            heading.degrees = turn_towards(heading.degrees, bearing, aim.turn_rate * world.dt)
            is_facing = abs(turn_between(heading.degrees, bearing)) <= aim.tolerance
            if is_facing and aim.seen_for > world.ticks(aim.delay):
                controls.held = (*controls.held, "fire")


def setup(mod: Mod) -> None:
    mod.add_component(Aim, brings=[Controls, Heading])
    mod.add_system(aim_guns, Phase.INPUT, before="walk_beats")
