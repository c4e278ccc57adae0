"""For kernels: what is near a place, or along a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import floor
from typing import NamedTuple

import numpy as np

from game.components import Collider, Position
from game.engine.world import World
from game.physics import broad_phase
from game.physics.arrays import Colliders, Positions, Scratch, SpatialHash
from game.physics.fitting import Scene
from game.physics.rays import share_before_wall, sweep_disc
from game.physics.shapes import NEVER, Shape, added, outward, shape_of, time_of_entry
from game.physics.sweep import SKIN, first_tile_hit, ground_at, map_size, swept_bounds, wall_at
from game.physics.tilemap import Terrain
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Floats, Ints, Record
from game.util.trig import hypot

_WORTH_INDEXING = 500  # things
_SCANS_FIRST = 8  # which together cost about as much as an index
_MOST_LOOSE = 512  # things that come or move before an index is made afresh
_ROUNDING = 1e-3  # px
_BRUSH = 0.25  # px to spare round a moving body
_FARTHEST = 1e9  # px; a longer reach would overflow the numbers of the index's cells


class Surroundings(NamedTuple):
    """The map, and an index of some colliders. It holds until the world is next asked anything."""

    terrain: Terrain
    positions: Positions
    colliders: Colliders
    boxes: SpatialHash
    found: Ints  # what `rows_near` last found


def surroundings_of(world: World, rows: Ints) -> Surroundings:
    """To hand to a kernel, which can then find those of these rows that are near a place."""
    return _indexed(world, rows, world.scratch)


def _indexed(world: World, rows: Ints, scratch: Scratch) -> Surroundings:
    positions, colliders = world.table(Position).records, world.table(Collider).records
    return surroundings_in(Scene(world.tiles.terrain, positions, colliders), rows, scratch)


def surroundings_in(scene: Scene, rows: Ints, scratch: Scratch) -> Surroundings:
    """As `surroundings_of`, for columns that need not be a world's."""
    around = Surroundings(*scene, scratch.index, scratch.rows)
    if not _index(np.ascontiguousarray(rows, np.int64), around):
        raise ValueError("surroundings_of takes rows, as from world.rows_with, and each only once.")
    return around


@contextmanager
def standing_still(world: World) -> Iterator[None]:
    """For a loop that asks `world.near`, `world.ray` or `room_at` often.

    Inside `with standing_still(world):`, those look in an index once that pays, and not at every
    thing. Things may come, go and be teleported meanwhile; any other move needs `world.note_move`.
    A mod's hook that is called meanwhile may move things as it likes.
    """
    outer, world.narrow = world.narrow, world.narrow or _Indexes(world).narrow
    try:
        yield
    finally:
        world.narrow = outer
        if not outer:
            world.moved.clear()


class _Indexes:
    def __init__(self, world: World) -> None:
        self._world = world
        self._scans: dict[type, int] = {}  # since it last had an index
        self._indexes: dict[type, _Index] = {}

    def narrow(self, kind: type, x: float, y: float, across: float, down: float) -> Ints:
        """Those of the rows that may be within so many px of a place."""
        world = self._world
        if world.count(kind) < _WORTH_INDEXING or not across + down < _FARTHEST:
            return world.rows_with(Position, kind)
        if kind in self._indexes and not self._indexes[kind].catch_up():
            del self._indexes[kind], self._scans[kind]
        if kind not in self._indexes:
            self._scans[kind] = self._scans.get(kind, 0) + 1
            if self._scans[kind] <= _SCANS_FIRST:
                return world.rows_with(Position, kind)
            self._indexes[kind] = _Index(world, kind)
        return self._indexes[kind].rows_by(x, y, across + _ROUNDING, down + _ROUNDING)


class _Index:
    """The things of one kind as they stood. What has come or moved since is loose: always found."""

    def __init__(self, world: World, kind: type) -> None:
        self._world, self._kind = world, kind
        self._tables = [world.table(each) for each in (Position, kind, Collider)]
        self._basis, self._newest, self._moves = self._stand(), world.last_entity, len(world.moved)
        rows = world.rows_with(Position, kind)
        self._around = _indexed(world, rows, Scratch(len(rows) + _MOST_LOOSE + 1))
        self._loose, self._loose_count = np.empty(_MOST_LOOSE, np.int64), 0
        self._is_loose = np.zeros(len(world.entity_at), np.bool_)

    def _stand(self) -> object:
        world, edits = self._world, [table.edits for table in self._tables]
        return world.restores, world.guard.mod_calls, len(world.entity_at), edits

    def catch_up(self) -> bool:
        """False if so much has changed that it is of no more use."""
        world = self._world
        fresh, moved = range(self._newest + 1, world.last_entity + 1), world.moved[self._moves :]
        if self._loose_count + len(fresh) + len(moved) > _MOST_LOOSE:
            return False
        if self._basis != self._stand():
            return False
        self._newest, self._moves = world.last_entity, len(world.moved)
        for row in map(world.row_of.get, (*fresh, *moved)):
            if row is not None and not self._is_loose[row]:
                self._is_loose[row], self._loose[self._loose_count] = True, row
                self._loose_count += 1
        return True

    def rows_by(self, x: float, y: float, across: float, down: float) -> Ints:
        around, loose = self._around, self._loose[: self._loose_count]
        flags = self._tables[0].present, self._tables[1].present, self._is_loose
        if (count := _gather(around, flags, loose, float(x), float(y), across, down)) < 0:
            return self._world.rows_with(Position, self._kind)
        return np.unique(around.found[:count]) if around.terrain.wrap else around.found[:count]


@tick_kernel
def _gather(
    around: Surroundings,
    flags: tuple[Flags, Flags, Flags],
    loose: Ints,
    x: float,
    y: float,
    across: float,
    down: float,
) -> int:
    """As `rows_near`, for an `_Index`; or −1 if there is no room for them all."""
    (is_placed, has_kind, is_loose), found, count = flags, around.found, 0
    near = rows_near(around, x, y, across, down)
    if near + len(loose) >= len(found):
        return -1
    for index in range(near + len(loose)):
        row = found[index] if index < near else loose[index - near]
        if is_placed[row] and has_kind[row] and is_loose[row] == (index >= near):
            found[count] = row
            count += 1
    return count


def living_at(world: World) -> Ints:
    """As `world.entity_at`, with 0 for what has been destroyed. Do not change it."""
    if not world.pending_removal:
        return world.entity_at
    living = world.entity_at.copy()
    living[world.rows_of(filter(world.row_of.__contains__, world.pending_removal))] = 0
    return living


def solid_rows(world: World) -> Ints:
    """Of the things that are walls to others just now."""
    rows = world.rows_with(Position, Collider)
    solid: Ints = rows[world.table(Collider).records["solid"][rows] != 0]
    return solid


@tick_kernel
def _index(rows: Ints, around: Surroundings) -> bool:
    """False if they cannot be rows. They may come from a mod, and nothing else checks them."""
    if len(rows) > len(around.boxes.unsorted):
        return False
    broad_phase.clear(around.boxes)
    for row in rows:
        if not 0 <= row < len(around.positions):
            return False
        at, shape = around.positions[row], shape_of(around.colliders[row])
        broad_phase.add(around.boxes, row, swept_bounds(shape, (at.x, at.y, 0.0, 0.0)))
    broad_phase.build(around.boxes)
    return True


def rows_near(around: Surroundings, x: float, y: float, across: float, down: float) -> int:
    """In a kernel: list in `around.found` what may be within so many px of a place; how many."""
    (width, height), count = map_size(around.terrain), 0
    bounds = (x - across, y - down, x + across, y + down)
    for copy in range(9) if around.terrain.wrap else range(4, 5):  # the map amid its eight copies
        there = broad_phase.shifted(bounds, (copy % 3 - 1) * width, (copy // 3 - 1) * height)
        for index in range(min(broad_phase.gather(around.boxes, there), len(around.found) - count)):
            around.found[count] = around.boxes.found[index]
            count += 1
    return count


def rows_ahead(around: Surroundings, row: int, dx: float, dy: float) -> int:
    """In a kernel: `rows_near` for what this move of a row may meet."""
    at, body = around.positions[row], around.colliders[row]
    reach = max(body.radius, body.width / 2, body.height / 2) + _BRUSH
    return rows_near(around, at.x, at.y, reach + abs(dx), reach + abs(dy))


def rows_on_ray(
    around: Surroundings,
    line: tuple[float, float, float, float],
    radius: float,
    has_collider: Flags,
    times: Floats,
) -> tuple[float, int]:
    """In a kernel: `world.ray` for an x, y, dx and dy. How much of it is clear, and how many rows
    it crosses. Those are in `around.found`, in no order, and `times` has when it meets each.
    """
    (x, y, dx, dy), found = line, around.found
    share = share_before_wall(around.terrain, x, y, dx, dy, radius)
    dx, dy, reach = dx * share, dy * share, radius + _ROUNDING
    near = found[
        : rows_near(around, x + dx / 2, y + dy / 2, abs(dx) / 2 + reach, abs(dy) / 2 + reach)
    ]
    positions, colliders, terrain = around.positions, around.colliders, around.terrain
    return share, sweep_disc(
        x, y, dx, dy, radius, near, positions, colliders, has_collider, terrain, found, times
    )


def way_to(around: Surroundings, row: int, x: float, y: float) -> tuple[float, float]:
    """In a kernel: the px from a row to a place, by the shorter way round a map that wraps."""
    dx, dy = x - around.positions[row].x, y - around.positions[row].y
    if around.terrain.wrap:
        width, height = map_size(around.terrain)
        return dx - floor(dx / width + 0.5) * width, dy - floor(dy / height + 0.5) * height
    return dx, dy


def _distance_from(shape: Shape, x: float, y: float) -> float:
    out_x, out_y = abs(x) - shape[0], abs(y) - shape[1]
    return hypot(max(out_x, 0.0), max(out_y, 0.0)) + min(max(out_x, out_y), 0.0) - shape[2]


def distance_to_edge(around: Surroundings, row: int, x: float, y: float) -> float:
    """In a kernel: the px from a place to a row's collider; below 0 inside it."""
    dx, dy = way_to(around, row, x, y)
    return _distance_from(shape_of(around.colliders[row]), dx, dy)


def gap_between(around: Surroundings, one: int, other: int, dx: float, dy: float) -> float:
    """In a kernel: the px between two colliders whose centres are (dx, dy) apart; or below 0."""
    both = added(shape_of(around.colliders[one]), shape_of(around.colliders[other]), 0.0)
    return _distance_from(both, dx, dy)


def side_met(
    around: Surroundings, row: int, other: int, dx: float, dy: float
) -> tuple[float, float]:
    """In a kernel: the unit vector into `other` where a move of `row` meets it; or (0, 0)."""
    both = added(shape_of(around.colliders[row]), shape_of(around.colliders[other]), 10 * SKIN)
    x, y = way_to(around, other, around.positions[row].x, around.positions[row].y)
    time = time_of_entry(both, x, y, dx, dy)
    if time == NEVER:
        return 0.0, 0.0
    out_x, out_y = outward(both, x + dx * time, y + dy * time)
    return -out_x, -out_y


def meets_wall(around: Surroundings, row: int, dx: float, dy: float) -> bool:
    """In a kernel: whether a solid tile would stop this move of a row."""
    move = around.positions[row].x, around.positions[row].y, dx, dy
    return first_tile_hit(around.terrain, shape_of(around.colliders[row]), move)[0] < 1.0


def ground_under(around: Surroundings, x: float, y: float) -> Record:
    """In a kernel: the `friction`, `speed_scale`, `push_x`, `push_y` and `damage` of a place."""
    size = around.terrain.tile_size
    return ground_at(around.terrain, floor(x / size), floor(y / size))


def has_wall(around: Surroundings, x: float, y: float) -> bool:
    """In a kernel: whether any part of the tile under a place is wall."""
    size = around.terrain.tile_size
    return wall_at(around.terrain, floor(x / size), floor(y / size)) != 0
