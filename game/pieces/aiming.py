"""Bodies that turn to a target and shoot by themselves."""

from dataclasses import dataclass
from typing import Literal

import esper

from game.components import Controls, Heading, Player, Position
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.chasing import way_to_nearest
from game.pieces.enemies import Enemy
from game.util.limits import DURATION, SPEED
from game.util.trig import heading_of, turn_between

Side = Literal["players", "enemies"]


@dataclass
class Aim:
    """Turns to the nearest target that it can see, and fires its Gun once it faces it."""

    target: Side = setting("players", "Whom it shoots at.")
    sight: float = setting(270.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(180.0, "With 0 it guards one line.", "°/s", low=0, high=SPEED)
    tolerance: float = setting(1.5, "It fires when its aim is this near.", "°", low=0, high=180)
    delay: float = setting(0.5, "From seeing a target to firing.", "s", low=0, high=DURATION)
    seen_for: int = bookkeeping(0)  # ticks


def bearing_of_nearest(world: World, entity: int, side: Side, sight: float) -> float | None:
    """The heading from an entity to the nearest player or enemy that it can see."""
    targets = world.rows_with(Position, Player if side == "players" else Enemy)
    x, y = way_to_nearest(
        world.tiles.terrain, world.table(Position).records, targets, world.row_of[entity], sight
    )
    return heading_of(x, y) if x or y else None


def turn_towards(heading: Heading, bearing: float, most: float) -> None:
    turn = min(max(turn_between(heading.degrees, bearing), -most), most)
    heading.degrees = (heading.degrees + turn) % 360.0


def aim_guns(world: World) -> None:
    if not world.count(Aim):
        return
    query = esper.get_components(Aim, Controls, Heading, Position)
    for entity, (aim, controls, heading, _) in query:
        if not world.has(entity, Player):
            controls.before, controls.held = controls.held, ()
        bearing = bearing_of_nearest(world, entity, aim.target, aim.sight)
        aim.seen_for = 0 if bearing is None else aim.seen_for + 1
        if bearing is not None:
            turn_towards(heading, bearing, aim.turn_rate * world.dt)
            is_facing = abs(turn_between(heading.degrees, bearing)) <= aim.tolerance
            if is_facing and aim.seen_for > world.ticks(aim.delay):
                controls.held = (*controls.held, "fire")


def setup(mod: Mod) -> None:
    mod.add_component(Aim, brings=[Controls, Heading])
    mod.add_system(aim_guns, Phase.INPUT, before="walk_beats")
