"""Ground that spreads: lava runs down every open way, and waits at a shut door or a dam."""

from dataclasses import dataclass

from game.components import Collider, Position
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Spreads
from game.engine.world import World
from game.systems.surroundings import standing_still
from game.util.limits import DISTANCE, SPEED

Cell = tuple[int, int]

_SIDES = (1, 0), (0, 1), (-1, 0), (0, -1)
_DAMS_WITHIN = 0.45  # tiles from a tile's centre, so that a door does not dam its neighbours


@dataclass
class Flood:
    """Lays a tile where it stands, and on over all open ground. That drains once it is gone.

    Walls stop it. Whatever is solid, and has no gap, holds it back for as long as it is there.
    """

    tile: int = setting(8, "What it lays. A number that the level lacks is not laid.", low=-1)
    speed: float = setting(60.0, "Along a row or a column.", "px/s", low=0, high=SPEED)
    reach: float = setting(3000.0, "The longest way that it goes.", "px", low=0, high=DISTANCE)
    gone: float = bookkeeping(0.0)  # px since it last spread
    shore: dict[Cell, int] = bookkeeping(dict)  # where it goes next, and by how many tiles
    covered: dict[Cell, int] = bookkeeping(dict)  # with the tile that lay there


def spread_floods(world: World) -> None:
    tiles = world.tiles
    due = []
    for _, (flood, at) in world.query(Flood, Position):
        flood.gone += flood.speed * world.dt
        if flood.gone >= tiles.size and flood.tile in tiles.kinds:
            flood.gone %= tiles.size
            due.append((flood, flood.shore if flood.covered else {tiles.cell_at(at.x, at.y): 0}))
    if due:
        with standing_still(world):
            for flood, shore in due:
                _spread(world, flood, shore)


def _spread(world: World, flood: Flood, shore: dict[Cell, int]) -> None:
    tiles, flood.shore, laid = world.tiles, {}, {}
    for (column, row), steps in shore.items():
        under = tiles.get(column, row)
        if under is None or tiles.is_solid(column, row):
            continue
        if _is_dammed(world, column, row):
            flood.shore[column, row] = steps
            continue
        flood.covered[column, row], laid[column, row] = under, flood.tile
        for x, y in _SIDES if (steps + 1) * tiles.size <= flood.reach else ():
            if (cell := (column + x, row + y)) not in flood.covered and cell not in shore:
                flood.shore.setdefault(cell, steps + 1)
    tiles.set_many(laid)


def _is_dammed(world: World, column: int, row: int) -> bool:
    centre, reach = world.tiles.centre_of(column, row), world.tiles.size * _DAMS_WITHIN
    colliders = (world.get(each, Collider) for each in world.near(*centre, reach, Collider))
    return any(each.solid and not each.gap for each in colliders)


def drain(world: World, source: int) -> None:
    flood = world.get(source, Flood)
    tiles, covered = world.tiles, flood.covered.items()
    tiles.set_many({cell: under for cell, under in covered if tiles.get(*cell) == flood.tile})


def setup(mod: Mod) -> None:
    mod.add_component(Flood)
    mod.add_trait(Flood, Spreads, tile=lambda it: it.tile)
    mod.changes_only()
    mod.on_removal(Flood, drain)
    mod.add_system(spread_floods, Phase.SPAWN, before="end_level", needs=Flood)
