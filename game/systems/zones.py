"""Who is in which zone, and which tiles a zone has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, pairwise
from math import ceil

import numpy as np

from game.components import Position
from game.ecs.fields import setting
from game.engine.world import World
from game.level.model import Level
from game.level.rules import Cell, Zone
from game.systems.tags import roster_of
from game.util import limits
from game.util.errors import LimitError
from game.util.kernel_types import Ints
from game.util.trig import hypot

_BLOCK = 8  # tiles; the zones that meet each such square are listed once
_MOST_STEPS = 512  # along one leg of a move


@dataclass(frozen=True)
class Somewhere:
    """The base of an effect's value that takes either `at` or `zone`."""

    at: tuple[float, float] | None = setting(
        None, "[column, row].", place="cell", replaces=("zone",)
    )
    zone: str = setting("", "Instead of `at`.", refers_to="zone", replaces=("at",))

    def __post_init__(self) -> None:
        if bool(self.at) == bool(self.zone):
            raise ValueError('say where, with either at = [5, 1] or zone = "vault".')


@lru_cache(maxsize=4)
def _finder(level: Level) -> Callable[[int, int], frozenset[str]]:
    zones = [zone for parts in level.zones.values() for zone in parts]
    left, top, width, height = np.array([zone.rect for zone in zones], int).reshape(-1, 4).T

    @lru_cache(maxsize=1 << 14)
    def zones_in(block_x: int, block_y: int) -> list[Zone]:
        x, y = block_x * _BLOCK, block_y * _BLOCK
        meets = (left < x + _BLOCK) & (x < left + width) & (top < y + _BLOCK) & (y < top + height)
        return [zones[index] for index in meets.nonzero()[0].tolist()]

    @lru_cache(maxsize=1 << 14)
    def names_at(x: int, y: int) -> frozenset[str]:
        return frozenset(
            zone.name
            for zone in zones_in(x // _BLOCK, y // _BLOCK)
            if 0 <= x - zone.rect[0] < zone.rect[2] and 0 <= y - zone.rect[1] < zone.rect[3]
        )

    return names_at


def zones_at(world: World, x: float, y: float) -> frozenset[str]:
    """The names of the zones that a point is in."""
    return _zones_on(world, *world.tiles.cell_at(x, y))


def _zones_on(world: World, column: int, row: int) -> frozenset[str]:
    if (tiles := world.tiles).wrap:
        column, row = column % tiles.columns, row % tiles.rows
    return _finder(world.level)(column, row)


def rows_around(world: World, rows: Ints, cells: Collection[Cell], margin: int = 0) -> Ints:
    """Those rows whose centre is in the box round these cells, made `margin` tiles larger."""
    tiles, at = world.tiles, world.records(Position)
    axes = zip("xy", zip(*cells, strict=True), (tiles.columns, tiles.rows), strict=True)
    for axis, numbers, count in axes:
        first, last = min(numbers) - margin, max(numbers) + margin
        beyond = np.floor(at[axis][rows] / tiles.size) - first
        beyond = beyond % count if tiles.wrap else beyond
        rows = rows[(beyond >= 0) & (beyond <= last - first)]
    return rows


def watch_zones(world: World) -> Mapping[str, object]:
    """For the `watches` of a condition that goes by the tiles of tagged things within a zone."""
    return world.memo(_take_census, (roster_of(world), _cells_of_tagged(world).tobytes()))


def _cells_of_tagged(world: World) -> Ints:
    """For each row of the roster: whether it has a Position, that one's column, and its row."""
    rows, (at, is_placed) = roster_of(world).rows, world.records_and_presence(Position)
    return np.array([is_placed[rows], *world.tiles.cells_at(at[rows])], np.int64)


def _take_census(world: World) -> Mapping[str, object]:
    """For a tag, how many have it; for a zone, the tag and the cell of each thing in it."""
    tags, (are_placed, columns, rows) = roster_of(world).tags, _cells_of_tagged(world).tolist()
    census = defaultdict[str, list[object]](list)
    for tag, count in Counter(compress(tags, are_placed)).items():
        census[tag].append(count)
    for tag, column, row in compress(zip(tags, columns, rows, strict=True), are_placed):
        for zone in _zones_on(world, column, row):
            census[zone].append((tag, column, row))
    return {name: tuple(found) for name, found in census.items()}


def zones_crossed(world: World, body: int) -> frozenset[str]:
    """Those that a body's centre is in, or went right through in this tick."""
    if not world.has(body, Position):
        return frozenset()
    path = world.path_of(body)
    names = zones_at(world, *path[-1])
    for (x, y), (to_x, to_y) in pairwise(path):
        steps = min(ceil(2 * hypot(to_x - x, to_y - y) / world.tiles.size), _MOST_STEPS)
        for step in range(1, steps):
            names |= zones_at(world, x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
    return names


def area_of(level: Level, zone: str) -> int:
    """In tiles. Where its rectangles overlap, they count twice."""
    return sum(each.rect[2] * each.rect[3] for each in level.zones[zone])


def cells_of(level: Level, zone: str) -> list[Cell]:
    """The column and row of each tile of a zone, once."""
    return list(dict.fromkeys(cell for each in level.zones[zone] for cell in each.cells()))


def tiles_to_lay(world: World, where: Somewhere) -> list[Cell]:
    """The column and row of each tile there, if they are within the limit for one effect."""
    if where.at:
        return [world.tiles.cell_at(*world.tiles.centre_of(*where.at))]
    if area_of(world.level, where.zone) > limits.LAID_TILES:
        limit = f"the limit of {limits.LAID_TILES:,} tiles that one effect lays"
        raise LimitError(f'the zone "{where.zone}" passes {limit}')
    return cells_of(world.level, where.zone)
