"""The spatial half of a World: the map, this tick's moves and contacts, and queries on them."""

from collections.abc import Callable, Iterator, Mapping
from math import inf
from operator import attrgetter
from typing import NamedTuple, get_args

import numpy as np

from game.components import Collider, Friction, Position
from game.components.body import OnWall
from game.ecs.queries import Queries
from game.physics.arrays import TOUCH, WALL_HIT, Scratch, Touches, WallHits
from game.physics.contacts import select_touches
from game.physics.harmful_ground import find_burns
from game.physics.neighbours import find_pairs, sort_pairs
from game.physics.rays import share_before_wall, sweep_disc
from game.physics.sight import way_to_nearest
from game.physics.tilemap import TileMap
from game.physics.wall_hits import ANY_WAY, select_wall_hits
from game.util import limits
from game.util.errors import LimitError
from game.util.kernel_types import Flags, Ints, Records
from game.util.trig import heading_of

_BOTH = attrgetter("first", "second")
_ON_WALL = get_args(OnWall)
_NO_TOUCHES = Touches(np.empty(0, TOUCH))
_NO_ROWS: Ints = np.empty(0, np.int64)
_NO_WALL_HITS = WallHits(np.empty(0, WALL_HIT))


class Contact(NamedTuple):
    """Two entities that met in this tick."""

    time: float  # the share of the tick that had gone when they met
    first: int
    second: int


class WallHit(NamedTuple):
    """An entity ran into a wall."""

    entity: int
    speed: float  # px/s, straight into the wall
    tile: tuple[int, int] | None  # column and row
    body: int | None  # or else a solid body


class GroundHit(NamedTuple):
    """An entity's centre crossed harmful ground."""

    time: float  # as a Contact's
    entity: int
    tile: int  # its number


class Ray(NamedTuple):
    """What `world.ray` found."""

    x: float  # where it ends
    y: float
    blocked: bool  # by a solid tile
    entities: list[int]  # those that it crosses, nearest first


class Space(Queries):
    def __init__(self, companions: Mapping[type, tuple[type, ...]], tiles: TileMap) -> None:
        super().__init__(companions)
        self.tiles = tiles  #: The map.
        # Both hold rows, and stand until the next tick's MOTION and COLLISION replace them.
        self.touches, self.wall_hit_rows = _NO_TOUCHES, _NO_WALL_HITS
        # An entity above this id took its row after those were filled in.
        self.newest_touched = self.newest_moved = 0
        self.narrow: Callable[..., Ints] | None = None  # see `standing_still`
        self.moved: list[int] = []  # the entities that have, while there is a `narrow`
        self._scratch, self._chosen_touches = Scratch(0), _NO_TOUCHES

    @property
    def scratch(self) -> Scratch:
        if self._scratch.capacity != len(self.entity_at):
            old, self._scratch = self._scratch.paths, Scratch(len(self.entity_at))
            if len(old.by_row) < self._scratch.capacity:  # entities arrived in mid-tick
                self._scratch.paths.by_row[: len(old.by_row)] = old.by_row
                used = (old.by_row["first_turn"] + old.by_row["turns"]).max(initial=0)
                self._scratch.paths.turns[:used] = old.turns[:used]
        return self._scratch

    def records_and_presence(self, kind: type) -> tuple[Records, Flags]:
        """For a kernel: a column component's record in every row, and which rows hold one."""
        table = self.table(kind)
        return table.records, table.present

    def placed(self) -> Flags:
        """For a kernel: whether each row has a Position, up to the last that has been in use."""
        return self.table(Position).present[: len(self.row_of) + len(self.free_rows)]

    def contacts_between(self, first: type, second: type) -> Iterator[tuple[int, int]]:
        """Touching entities of which one has `first` and the other `second`, in the order met.

        A pair is left out if either was destroyed before they met, also by the caller's own loop.
        """
        return map(_BOTH, self.timed_contacts(first, second))

    def timed_contacts(
        self, first: type, second: type, until: float = inf, among: Touches | None = None
    ) -> Iterator[Contact]:
        """As `contacts_between`, with the time of each meeting, for those before `until`.

        `among` is a part of `contact_rows()`.
        """
        touches = self.touches if among is None else Touches(np.ascontiguousarray(among, TOUCH))
        if not (self.occupied[second] and self.occupied[first] and len(touches)):
            return iter(())  # most ticks, for most pieces
        if len(self._chosen_touches) < 2 * len(touches):
            self._chosen_touches = Touches(np.empty(4 * len(touches), TOUCH))
        is_first, is_second = self.tables[first].present, self.tables[second].present
        count = select_touches(touches, is_first, is_second, self._chosen_touches)
        if not count:
            return iter(())
        entity_at, chosen = self.entity_at.item, self._chosen_touches[:count].tolist()
        found = [(time, entity_at(one), entity_at(other)) for time, one, other in chosen]
        return self._still_there(sorted(found), until)

    def _still_there(self, found: list[tuple[float, int, int]], until: float) -> Iterator[Contact]:
        for time, one, other in found:
            if time < until and self.was_there(one, time) and self.was_there(other, time):
                yield Contact(time, one, other)

    def contact_rows(self) -> Touches:
        """The latest contacts as an array: the `time`, and the rows `first` and `second`."""
        return self.touches

    def was_there(self, entity: int, time: float) -> bool:
        """Whether it could touch things at a Contact's time: not made later, nor yet destroyed."""
        if entity > self.newest_touched or entity not in self.living:
            return False
        return entity not in self.pending_removal or time < self.pending_removal[entity]

    def wall_hits(self, kind: type, on_wall: OnWall | None = None) -> list[WallHit]:
        """The first wall that each entity with this component ran into in the latest MOTION.

        With `on_wall`, only those whose Collider meets walls in that way.
        """
        if not len(hits := self._wall_hits_of(kind, on_wall)):
            return []
        entity_at = self.entity_at.item
        return [
            WallHit(entity_at(row), speed, tile=self.tiles.owner_of_wall(x, y), body=None)
            if other < 0
            else WallHit(entity_at(row), speed, tile=None, body=entity_at(other))
            for speed, row, x, y, other in hits.tolist()
            if entity_at(row) <= self.newest_moved
        ]

    def rows_stopped(self, kind: type, on_wall: OnWall | None = None) -> tuple[Ints, Ints]:
        """`wall_hits` as arrays: their rows, and those of the solid bodies, with −1 for a tile."""
        if len(hits := self._wall_hits_of(kind, on_wall)):
            hits = hits.compress(self.entity_at[hits["row"]] <= self.newest_moved)
            return hits["row"], hits["other_row"]
        return _NO_ROWS, _NO_ROWS

    def _wall_hits_of(self, kind: type, on_wall: OnWall | None) -> Records:
        if not (self.occupied[kind] and len(self.wall_hit_rows)):
            return _NO_WALL_HITS
        way, chosen = _ON_WALL.index(on_wall) if on_wall else ANY_WAY, self.scratch.rows
        present, colliders = self.table(kind).present, self.table(Collider).records
        count = select_wall_hits(self.wall_hit_rows, present, colliders, way, chosen)
        return self.wall_hit_rows.take(chosen[:count]) if count else _NO_WALL_HITS

    def ground_hits(self, *kinds: type) -> list[GroundHit]:
        """The worst harmful tile that the centre of each entity with these components crossed.

        One that is on a Platform crosses none.
        """
        if not self.tiles.may_harm:
            return []
        rows, scratch = self.rows_with(Position, *kinds), self.scratch
        found, times, tiles = scratch.rows, scratch.distances, scratch.pairs
        bodies = self.table(Position).records, self.records_and_presence(Friction), scratch.paths
        if not (count := find_burns(rows, *bodies, self.tiles.terrain, found, times, tiles)):
            return []
        entities = self.entity_at[found[:count]].tolist()
        return list(map(GroundHit, times[:count].tolist(), entities, tiles[:count].tolist()))

    def path_of(self, entity: int) -> list[tuple[float, float]]:
        """The points that an entity went through in this tick's MOTION, ending where it is."""
        position, paths = self.get(entity, Position), self.scratch.paths
        x, y = position.x, position.y
        dx, dy, end_x, end_y, first_turn, turns = paths.by_row.item(self.row_of[entity])
        if (end_x, end_y) != (x, y):
            return [(x, y)]
        corners = paths.turns[first_turn : first_turn + turns].tolist() if turns else ()
        start_x, start_y = x - dx, y - dy
        return [(start_x, start_y), *((start_x + a, start_y + b) for _, a, b in corners), (x, y)]

    def near(self, x: float, y: float, radius: float, kind: type = Position) -> list[int]:
        """The entities with `kind` whose collider, or else centre, is in reach; nearest first."""
        return self._swept(x, y, 0.0, 0.0, radius, kind)

    def rows_by(self, kind: type, x: float, y: float, across: float, down: float) -> Ints:
        # All rows with `kind` that are within so many px of a place, and maybe many more.
        if self.narrow:
            return self.narrow(kind, x, y, across, down)
        return self.rows_with(Position, kind)

    def note_move(self, entity: int) -> None:
        """Inside `standing_still`: call it after writing to an entity's Position or Collider."""
        if self.narrow:
            self.moved.append(entity)

    def note_moves(self, rows: Ints) -> None:
        """As `note_move`, for the rows of many entities."""
        if self.narrow:
            self.moved += self.entity_at[rows].tolist()

    def bearing_of_nearest(self, entity: int, kind: type, sight: float) -> float | None:
        """The heading to the nearest with `kind` within `sight` px that no solid tile hides."""
        positions, targets = self.table(Position).records, self.rows_with(Position, kind)
        x, y = way_to_nearest(self.tiles.terrain, positions, targets, self.row_of[entity], sight)
        return heading_of(x, y) if x or y else None

    def pairs_within(self, radius: float, first: type, second: type) -> tuple[Ints, Ints]:
        """The rows of every two different entities whose centres are at most `radius` px apart.

        In each pair, one has `first` and the other `second`. Pairs are sorted by their first row,
        and then by their second. On a map that wraps, the shortest way round counts.
        """
        _require_finite(radius)
        rows = self.rows_with(Position, first), self.rows_with(Position, second)
        positions, terrain, scratch = self.table(Position).records, self.tiles.terrain, self.scratch
        while True:
            room = scratch.index, scratch.pairs
            if (count := find_pairs(*rows, positions, max(radius, 0.0), terrain, room)) >= 0:
                break
            if len(scratch.pairs) >= limits.PAIRS:
                raise LimitError(f"pairs_within passed the limit of {limits.PAIRS:,} pairs")
            scratch.pairs = np.empty(min(4 * len(scratch.pairs), limits.PAIRS), np.int64)
        firsts, seconds = np.empty((2, count), np.int64)
        starts = np.zeros(scratch.capacity + 1, np.int64)
        sort_pairs(starts, (scratch.pairs[:count], firsts, seconds))
        return firsts, seconds

    def ray(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        radius: float = 0.0,
        kind: type = Collider,
    ) -> Ray:
        """Follow a line, or a disc along it, as far as the first solid tile, and find `kind`."""
        share = self._share_before_wall(x, y, to_x, to_y, radius)
        dx, dy = (to_x - x) * share, (to_y - y) * share
        return Ray(x + dx, y + dy, share < 1.0, self._swept(x, y, dx, dy, radius, kind))

    def is_clear(self, x: float, y: float, to_x: float, to_y: float, radius: float = 0.0) -> bool:
        """Whether no solid tile lies between two points. Cheaper than `ray`."""
        return self._share_before_wall(x, y, to_x, to_y, radius) == 1.0

    def _share_before_wall(
        self, x: float, y: float, to_x: float, to_y: float, radius: float
    ) -> float:
        _require_finite(x, y, to_x, to_y, radius)
        terrain = self.tiles.terrain
        return share_before_wall(terrain, x, y, to_x - x, to_y - y, radius)

    def _swept(
        self, x: float, y: float, dx: float, dy: float, radius: float, kind: type
    ) -> list[int]:
        _require_finite(x, y)
        scratch, colliders = self.scratch, self.table(Collider)
        found, ranks = scratch.rows, scratch.distances
        radius = max(radius, 0.0)
        rows = self.rows_by(
            kind, x + dx / 2, y + dy / 2, abs(dx) / 2 + radius, abs(dy) / 2 + radius
        )
        count = sweep_disc(
            x,
            y,
            dx,
            dy,
            radius,
            rows,
            self.table(Position).records,
            colliders.records,
            colliders.present,
            self.tiles.terrain,
            found,
            ranks,
        )
        if not count:
            return []
        ranked = zip(ranks[:count].tolist(), self.entity_at[found[:count]].tolist(), strict=True)
        return [entity for _, entity in sorted(ranked) if entity not in self.pending_removal]


def _require_finite(*numbers: float) -> None:
    if not sum(map(abs, numbers)) < 1e9:
        raise ValueError(f"a query needs finite numbers of pixels, not {numbers}")
