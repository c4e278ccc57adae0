"""The arrays that kernels work on, and the scratch space that they write to."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, NewType, cast

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Friction, Heading, Motor, Position, Team, Velocity
from game.ecs.columns import record_type, record_type_of
from game.util.kernel_types import Floats, Ints, Records

MAX_LEGS = 12  # straight stretches in one body's move
SIZE_CLASSES = 32
PAIR_BATCH = 512  # pairs of boxes that are listed before any is looked into
SHORT_RUN = 4  # boxes; few runs of neighbouring cells hold more
LOOKS = 2  # the fewest boxes that a search of one band of cells looks at

# A body's move in this tick. It went (dx, dy) to (end_x, end_y), turning at `turns` points.
PATH = record_type("dx dy end_x end_y", unsigned="first_turn turns")
TURN = record_type("time dx dy")  # the share of the tick gone, and the way made by then
WALL_HIT = record_type("speed", ints="row tile_column tile_row other_row")  # other_row −1: a tile
BOX = record_type("left top right bottom", unsigned="row key")  # key: its class, then its bucket
SIZE_CLASS = record_type(
    "cell per_px left top right bottom", ints="first members bucket mask stride next"
)
TOUCH = record_type("time", ints="first second")  # two rows, and when in the tick they met

# numba tests each signed index for one that counts from the end, which costs a hot loop a fifth.
unsigned: Callable[[Any], int] = cast(Any, np.uint32)
wide_unsigned: Callable[[Any], int] = cast(Any, np.uint64)  # lets neighbouring writes be merged

# With these as its annotations, a kernel can be compiled before its first call.
Positions = Annotated[Records, record_type_of(Position)]
Velocities = Annotated[Records, record_type_of(Velocity)]
Colliders = Annotated[Records, record_type_of(Collider)]
Frictions = Annotated[Records, record_type_of(Friction)]
Motors = Annotated[Records, record_type_of(Motor)]
Headings = Annotated[Records, record_type_of(Heading)]
Teams = Annotated[Records, record_type_of(Team)]
PathRecords = Annotated[Records, PATH]
WallHits = NewType("WallHits", Annotated[Records, WALL_HIT])
Touches = NewType("Touches", Annotated[Records, TOUCH])  # from `world.contact_rows`


class Paths(NamedTuple):
    """Where each body went in this tick; see paths.py."""

    by_row: PathRecords
    turns: Annotated[Records, TURN]


class SpatialHash(NamedTuple):
    """An index of boxes; see broad_phase.py."""

    unsorted: Annotated[Records, BOX]
    boxes: Annotated[Records, BOX]  # by class and bucket
    classes: Annotated[Records, SIZE_CLASS]
    starts: NDArray[np.uint32]  # where each bucket begins in `boxes`
    found: Ints


class Scratch:
    """Room for the kernels' work on a world of `capacity` rows."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.paths = Paths(np.zeros(capacity, PATH), np.empty(capacity * MAX_LEGS, TURN))
        self.index = SpatialHash(
            unsorted=np.empty(capacity, BOX),
            boxes=np.zeros(capacity + LOOKS, BOX),
            classes=np.empty(SIZE_CLASSES + 1, SIZE_CLASS),
            starts=np.empty(4 * capacity + 2, np.uint32),
            found=np.empty(2 * capacity + PAIR_BATCH + SHORT_RUN, np.int64),
        )
        self.wall_hits = WallHits(np.empty(capacity, WALL_HIT))
        self.touches = Touches(np.empty(4 * capacity, TOUCH))
        # For a batch of pairs: when each meets, and which of them take working out.
        self.meetings = np.empty(len(self.index.found)), np.empty_like(self.index.found)
        self.rows: Ints = np.empty(capacity, np.int64)
        self.distances: Floats = np.empty(capacity)
        self.pairs: Ints = np.empty(capacity, np.int64)
