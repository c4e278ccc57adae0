"""Ground that spreads: lava runs down every open way, and waits at a shut door or a dam."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from game.components import Collider, Position
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Spreads
from game.engine.world import World
from game.systems.surroundings import (
    Surroundings,
    living_at,
    rows_on_ray,
    solid_rows,
    surroundings_of,
)
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats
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
        dammed = _dammed(world, [cell for _, shore in due for cell in shore])
        for flood, shore in due:
            _spread(world, flood, shore, dammed)


def _spread(world: World, flood: Flood, shore: dict[Cell, int], dammed: set[Cell]) -> None:
    tiles, flood.shore, laid = world.tiles, {}, {}
    for (column, row), steps in shore.items():
        under = tiles.get(column, row)
        if under is None or tiles.kinds[under].blocks:
            continue
        if (column, row) in dammed:
            flood.shore[column, row] = steps
            continue
        flood.covered[column, row], laid[column, row] = under, flood.tile
        for x, y in _SIDES if (steps + 1) * tiles.size <= flood.reach else ():
            cell = column + x, row + y
            if tiles.wrap:
                cell = cell[0] % tiles.columns, cell[1] % tiles.rows
            if cell not in flood.covered and cell not in shore:
                flood.shore.setdefault(cell, steps + 1)
    tiles.set_many(laid)


def _dammed(world: World, cells: list[Cell]) -> set[Cell]:
    if not cells:
        return set()
    solid = solid_rows(world)
    dams = solid[(world.records(Collider)["gap"][solid] == 0) & (living_at(world)[solid] != 0)]
    if not len(dams):
        return set()
    centres = (np.array(cells).T.copy() + 0.5) * world.tiles.size
    room = world.mask_with(Collider), np.empty(len(world.entity_at))
    are_dammed = np.zeros(len(cells), np.bool_)
    _find_dams(centres[0], centres[1], surroundings_of(world, dams), room, are_dammed)
    return set(compress(cells, are_dammed.tolist()))


@kernel
def _find_dams(
    x: Floats, y: Floats, around: Surroundings, room: tuple[Flags, Floats], are_dammed: Flags
) -> None:
    reach, (has_collider, times) = around.terrain.tile_size * _DAMS_WITHIN, room
    for index in range(len(x)):
        _, met = rows_on_ray(around, (x[index], y[index], 0.0, 0.0), reach, has_collider, times)
        are_dammed[index] = met > 0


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
