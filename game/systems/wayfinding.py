"""Ways round walls, solid things and harmful ground, for any number of bodies at one cost."""

from dataclasses import dataclass, field
from math import floor

import numpy as np

from game.components import Collider, Motor, Position, Velocity
from game.engine.traits import Carries
from game.engine.world import World
from game.physics import flow
from game.physics.arrays import Colliders, Positions
from game.physics.flow import BARRED, BRIDGED, FlowField
from game.physics.shapes import added, covers, shape_of
from game.physics.sweep import swept_bounds, tiles_under
from game.physics.tilemap import Terrain
from game.systems.surroundings import Surroundings, way_to
from game.util.kernel import kernel
from game.util.kernel_types import Ints

_MOST_CELLS = 250_000  # of one field: all of a map 500 tiles square
_BERTH = 0.3  # tiles; a solid thing this near a tile's centre bars it


@dataclass
class _Cache:
    marks: np.typing.NDArray[np.uint8]
    marked: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    revision: int = -1  # of the tiles
    fields: dict[object, tuple[FlowField, object]] = field(default_factory=dict)  # with its goals


def _new_cache(world: World) -> _Cache:
    return _Cache(np.zeros(world.tiles.rows * world.tiles.columns, np.uint8))


NO_FIELD = flow.new_field(np.zeros(1, np.uint8), 1)  # a FlowField for a kernel that needs none


def flow_fields(world: World, **goals: Ints) -> list[FlowField]:
    """For each name, a field that leads to the nearest of those rows. Ask in every tick.

    A field is kept under its name, and begun again only when a goal enters another tile, or a
    door, a tile or a solid thing changes. A kernel hands it to `way_along` or to `way_to_place`.
    """
    tiles, positions, cache = world.tiles, world.table(Position).records, world.memo(_new_cache)
    is_stale = _mark_things(world, cache) or cache.revision != tiles.revision
    cache.revision = tiles.revision
    if is_stale:
        cache.fields = {name: (each, None) for name, (each, _) in cache.fields.items()}
    for name, rows in goals.items():
        each, led_to = cache.fields.get(name) or (flow.new_field(cache.marks, _MOST_CELLS), None)
        cells = np.zeros(len(rows), np.int64)
        _find_cells(rows, positions, tiles.terrain, cells)
        if cells.tobytes() != led_to:
            _begin(cells, each)
        cache.fields[name] = each, cells.tobytes()
    return [cache.fields[name][0] for name in goals]


def _markers(world: World) -> tuple[Ints, Ints]:
    """What may bar a cell, and what bridges one. What steers itself will get out of the way."""
    has_shape = world.mask_with(Position, Collider)
    is_bridge = world.registry.traits.mask(world, Carries) & ~world.table(Velocity).present
    is_inert = ~world.table(Motor).present
    return (has_shape & is_inert).nonzero()[0], (has_shape & is_bridge).nonzero()[0]


def _mark_things(world: World, cache: _Cache) -> bool:
    """True if the marks have changed."""
    inert, bridges = world.derived(_markers)
    columns = world.table(Position).records, world.table(Collider).records
    things, marked = (inert[columns[1]["solid"][inert] != 0], bridges), np.empty_like(cache.marked)
    while (count := _list_marks(*things, *columns, world.tiles.terrain, marked)) > len(marked):
        marked = np.empty(count, np.int64)
    if marked[:count].tobytes() == cache.marked.tobytes():
        return False
    cache.marks[cache.marked >> 2] = 0
    cache.marked = marked[:count]
    np.bitwise_or.at(cache.marks, cache.marked >> 2, (cache.marked & 3).astype(np.uint8))
    return True


@kernel
def _list_marks(
    solids: Ints,
    bridges: Ints,
    positions: Positions,
    colliders: Colliders,
    terrain: Terrain,
    marked: Ints,
) -> int:
    """Each is four times its cell, plus its mark. It counts those too that do not fit."""
    count, size = 0, terrain.tile_size
    for rows, mark, berth in ((solids, BARRED, _BERTH * size), (bridges, BRIDGED, 0.0)):
        for each in rows:
            x, y = positions[each].x, positions[each].y
            shape = added(shape_of(colliders[each]), (0.0, 0.0, berth), 0.0)
            left, top, right, bottom = tiles_under(terrain, swept_bounds(shape, (x, y, 0.0, 0.0)))
            for row in range(top, bottom + 1):
                for column in range(left, right + 1):
                    cell = flow.cell_of(terrain, column, row)
                    if cell >= 0 and covers(
                        shape, (column + 0.5) * size - x, (row + 0.5) * size - y
                    ):
                        if count < len(marked):
                            marked[count] = 4 * cell + mark
                        count += 1
    return count


@kernel
def _find_cells(rows: Ints, positions: Positions, terrain: Terrain, cells: Ints) -> None:
    for index in range(len(rows)):
        cells[index] = flow.cell_under(terrain, positions[rows[index]].x, positions[rows[index]].y)


@kernel
def _begin(cells: Ints, field: FlowField) -> None:
    flow.clear(field)
    for cell in cells:
        flow.add(field, cell, 1)


def way_along(
    around: Surroundings, field: FlowField, row: int, flees: bool
) -> tuple[int, float, float]:
    """In a kernel: a row's steps from the field's goals, or −1; and the px to its next tile."""
    at, terrain, size = around.positions[row], around.terrain, around.terrain.tile_size
    column, line = floor(at.x / size), floor(at.y / size)
    rank = flow.rank_at(terrain, field, flow.cell_of(terrain, column, line))
    dx, dy = flow.next_step(terrain, field, column, line, 1 if flees else -1) if rank else (0, 0)
    if not (dx or dy):
        return rank - 1, 0.0, 0.0
    return rank - 1, (column + dx + 0.5) * size - at.x, (line + dy + 0.5) * size - at.y


def way_to_place(
    around: Surroundings, field: FlowField, row: int, x: float, y: float
) -> tuple[float, float]:
    """In a kernel: the px to a row's next stop on its way to a place; (0, 0) if there is no way.

    It floods a field that has no goals of its own, so ask only once for each tile of the way.
    """
    cell = flow.cell_under(around.terrain, x, y)
    if not flow.leads_to(field, cell):
        flow.clear(field)
        flow.add(field, cell, 1)
    steps, dx, dy = way_along(around, field, row, False)
    return way_to(around, row, x, y) if steps == 0 else (dx, dy)
