"""The arrays that kernels work on, and the scratch space that they write to."""

from collections.abc import Callable
from typing import Any, NamedTuple, NewType, cast

import numpy as np
from numpy.typing import NDArray

from game.components import (
    Chase,
    Collider,
    Friction,
    Heading,
    Motor,
    Position,
    Sprite,
    TrailSegment,
    Velocity,
)
from game.ecs.columns import record_type, record_type_of
from game.physics.tilemap import GROUND, Terrain

MAX_LEGS = 12  # straight stretches in one body's move
SIZE_CLASSES = 32
PAIR_BATCH = 128  # overlaps that are gathered before any is looked into
LOOKS = 2  # the fewest boxes that a search of one band of the grid looks at
SEARCH_SIDE = 129  # tiles; free ground is sought this far round a player, whatever the map's size

# A body's move in this tick. It went (dx, dy) to (end_x, end_y), turning at `turns` points.
PATH = record_type("dx dy end_x end_y", ints="first_turn turns")
TURN = record_type("time dx dy")  # the share of the tick gone, and the way made by then
WALL_HIT = record_type("speed", ints="row tile_column tile_row other_row")  # other_row −1: a tile
BOX = record_type("left top right bottom", unsigned="row key")  # key: its class, then its bucket
SIZE_CLASS = record_type(
    "cell per_px left top right bottom", ints="first members bucket mask stride next"
)
TOUCH = record_type("time", ints="first second")  # two rows, and when in the tick they met
# As the graphics card takes it. The interface uses the two spare numbers.
_QUAD_FIELDS = "x y width height angle picture flash spare spare_too red green blue opacity"
QUAD = np.dtype((np.record, [(name, "f4") for name in _QUAD_FIELDS.split()]))

# numba tests each signed index for one that counts from the end, which costs a hot loop a fifth.
unsigned: Callable[[Any], int] = cast(Any, np.uint32)

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Record = Any  # one item of the arrays below
Positions = NewType("Positions", NDArray[Any])
Velocities = NewType("Velocities", NDArray[Any])
Colliders = NewType("Colliders", NDArray[Any])
Frictions = NewType("Frictions", NDArray[Any])
Motors = NewType("Motors", NDArray[Any])
Headings = NewType("Headings", NDArray[Any])
Chases = NewType("Chases", NDArray[Any])
Segments = NewType("Segments", NDArray[Any])
QuadRecords = NewType("QuadRecords", NDArray[Any])
WallHits = NewType("WallHits", NDArray[Any])
Touches = NewType("Touches", NDArray[Any])


class Paths(NamedTuple):
    by_row: NDArray[Any]
    turns: NDArray[Any]


class Grid(NamedTuple):
    """A spatial index of boxes; see grid.py."""

    unsorted: NDArray[Any]
    boxes: NDArray[Any]  # by class and bucket
    classes: NDArray[Any]
    starts: NDArray[np.uint32]  # where each bucket begins in `boxes`
    found: Ints


class Looks(NamedTuple):
    """What decides how each row is drawn."""

    sprites: NDArray[Any]
    has_sprite: Flags
    colliders: NDArray[Any]
    has_collider: Flags
    plain: NDArray[Any]  # one Sprite, for those without
    codes: Floats  # of the pictures' names, sorted as the pictures are
    box: int  # the picture of a bare box, and of any unknown name


class Poses(NamedTuple):
    """What decides where each row is drawn, and how it is turned."""

    positions: NDArray[Any]
    paths: NDArray[Any]
    headings: NDArray[Any]
    has_heading: Flags
    is_segment: Flags
    degrees_before: Floats  # a tick ago


class Scratch:
    """Room for the kernels' work on a world of `capacity` rows."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.paths = Paths(np.zeros(capacity, PATH), np.empty(capacity * MAX_LEGS, TURN))
        self.grid = Grid(
            unsorted=np.empty(capacity, BOX),
            boxes=np.zeros(capacity + LOOKS, BOX),
            classes=np.empty(SIZE_CLASSES + 1, SIZE_CLASS),
            starts=np.empty(4 * capacity + 2, np.uint32),
            found=np.empty(capacity + PAIR_BATCH + 1, np.int64),
        )
        self.wall_hits = WallHits(np.empty(capacity, WALL_HIT))
        self.touches = Touches(np.empty(4 * capacity, TOUCH))
        self.rows: Ints = np.empty(capacity, np.int64)
        self.distances: Floats = np.empty(capacity)
        self.marks: Ints = np.empty(SEARCH_SIDE * SEARCH_SIDE, np.int64)
        self.cells: Ints = np.empty(SEARCH_SIDE * SEARCH_SIDE, np.int64)


# A value of each type that a kernel's annotations may name.
EXAMPLES: dict[Any, Any] = {
    int: 0,
    float: 0.0,
    Ints: np.empty(0, np.int64),
    Floats: np.empty(0),
    Flags: np.empty(0, np.bool_),
    Positions: np.empty(0, record_type_of(Position)),
    Velocities: np.empty(0, record_type_of(Velocity)),
    Colliders: np.empty(0, record_type_of(Collider)),
    Frictions: np.empty(0, record_type_of(Friction)),
    Motors: np.empty(0, record_type_of(Motor)),
    Headings: np.empty(0, record_type_of(Heading)),
    Chases: np.empty(0, record_type_of(Chase)),
    Segments: np.empty(0, record_type_of(TrailSegment)),
    WallHits: np.empty(0, WALL_HIT),
    Touches: np.empty(0, TOUCH),
    QuadRecords: np.empty(0, QUAD),
    Paths: Scratch(0).paths,
    Grid: Scratch(0).grid,
    Terrain: Terrain(np.empty((0, 0), np.uint32), np.empty(0, GROUND), 1.0, False),
}
_SPRITES, _FLAGS, _FLOATS = np.empty(0, record_type_of(Sprite)), EXAMPLES[Flags], EXAMPLES[Floats]
EXAMPLES[Looks] = Looks(_SPRITES, _FLAGS, EXAMPLES[Colliders], _FLAGS, _SPRITES, _FLOATS, 0)
EXAMPLES[Poses] = Poses(
    EXAMPLES[Positions], EXAMPLES[Paths].by_row, EXAMPLES[Headings], _FLAGS, _FLAGS, _FLOATS
)
