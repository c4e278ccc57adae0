"""Bodies that steer themselves."""

import esper

from game.components import Chase, Heading, Motor, Player, Position
from game.core.schedule import Phase
from game.core.trig import heading_of, hypot
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.steering import drive


def nearest_player_in_sight(
    world: World, eye: Position, sight: float
) -> tuple[float, float] | None:
    """The way to it, in px."""
    x, y, nearest = eye.x, eye.y, None
    for _, (_, target) in esper.get_components(Player, Position):
        distance = hypot(target.x - x, target.y - y)
        if 0 < distance <= sight and world.is_clear(x, y, target.x, target.y):
            sight, nearest = distance, (target.x - x, target.y - y)
    return nearest


def chase_players(world: World) -> None:
    query = esper.get_components(Chase, Position, Motor, Heading)
    for _, (chase, position, motor, heading) in query:
        if way := nearest_player_in_sight(world, position, chase.sight):
            distance = hypot(*way)
            drive(motor, way[0] / distance, way[1] / distance, chase.speed, chase.acceleration)
            heading.degrees = heading_of(*way)
        else:
            drive(motor, 0.0, 0.0, 0.0, 0.0)


def setup(mod: Mod) -> None:
    mod.add_component(Chase, brings=[Motor, Heading], slot="steering")
    mod.add_system(chase_players, Phase.INPUT)
