"""Seeded arenas. Each is mirrored both ways, and all its cover stands apart, so none has a trap."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.api import Flags, Floats, Ints, Mod, World

from .run import dice

FLOOR, INLAY, WALL, BEYOND, HAZARD, PATCH = range(6)
_FIRST_TILE, _TILES_EACH = 700, 10
_CLEARING = 5.0  # tiles round the middle that stay bare
_LANE = 3.0  # tiles between two pieces of cover
_TRIES = 60

Shape = Callable[[Floats, Floats], Flags]  # of the tiles across and down from its own middle


def _gem(size: float) -> Shape:
    return lambda x, y: (abs(x) + abs(y) <= size + 1) & (abs(x) <= size) & (abs(y) <= size)


def _slab(across: float, down: float) -> Shape:
    return lambda x, y: (abs(x) <= across) & (abs(y) <= down) & (abs(x) + abs(y) < across + down)


def _pool(across: float, down: float) -> Shape:
    return lambda x, y: x * x / (across * across) + y * y / (down * down) <= 1


def _strip(across: float, down: float) -> Shape:
    return lambda x, y: (abs(x) <= across) & (abs(y) <= down)


def _slant(length: float) -> Shape:
    return lambda x, y: (abs(x + y) <= 1) & (abs(x - y) <= length)


@dataclass(frozen=True)
class Style:
    name: str
    surfaces: str  # of FLOOR, INLAY, WALL, BEYOND, HAZARD and PATCH
    hazard: str  # ends "You were killed by …"
    patch: dict[str, Any]  # what PATCH does
    corners: float  # tiles cut off each
    inlay: Shape
    pieces: tuple[tuple[int, Shape], ...]  # of one quarter


_MUD, _OIL, _ICE = {"speed_scale": 0.6}, {"friction": 0.25}, {"friction": 0.15}
_TRENCH, _DITCH = (HAZARD, _strip(3, 1)), (HAZARD, _strip(1, 2))
STYLES = (
    Style(
        "The Garden",
        "lawn gravel hedge hedge pond mud",
        "the pond",
        _MUD,
        9,
        lambda x, y: (abs(np.sqrt(x * x + y * y) - 4) < 1.3) | (abs(x) < 1) | (abs(y) < 1),
        ((WALL, _gem(2)), (WALL, _gem(2)), (HAZARD, _pool(2.4, 1.6)), (PATCH, _pool(3, 2))),
    ),
    Style(
        "The Foundry",
        "tread bay iron soot lava oil",
        "lava",
        _OIL,
        5,
        lambda x, y: (abs(x) < 4) & (abs(y) < 4),
        (_TRENCH, (WALL, _slab(1.5, 2.5)), _DITCH, (WALL, _slab(2.5, 1.5)), (PATCH, _pool(2, 2))),
    ),
    Style(
        "The Glacier",
        "frost slush berg sea pond ice",
        "the cold sea",
        _ICE,
        13,
        lambda x, y: abs(abs(x) + abs(y) - 4.5) < 1,
        ((PATCH, _pool(4.5, 3)), (WALL, _gem(3)), (WALL, _gem(2)), (HAZARD, _pool(2, 1.6))),
    ),
    Style(
        "The Speedway",
        "asphalt kerb red_barrier outfield chasm oil",
        "a fall",
        _OIL,
        11,
        lambda x, y: abs(np.sqrt(x * x + y * y) - 4) < 0.8,
        ((WALL, _slant(6)), (WALL, _slab(3.5, 1.5)), (PATCH, _pool(2.5, 2)), _DITCH),
    ),
    Style(
        "The Station",
        "deck bay hull space chasm oil",
        "a fall",
        _OIL,
        7,
        lambda x, y: (abs(x) + abs(y) < 6) | (abs(y) < 1),
        ((WALL, _slant(4)), _TRENCH, (WALL, _slant(4)), (WALL, _gem(2)), (WALL, _gem(2))),
    ),
    Style(
        "The Ballroom",
        "marble stone brick brick chasm wax",
        "a fall",
        _OIL,
        4,
        lambda x, y: (abs(x) < 2) | (abs(y) < 2),
        (*[(WALL, _slab(1.5, 1.5))] * 5, (PATCH, _pool(3, 2.2))),
    ),
)


def style_number(world: World, arena: int) -> int:
    """Every style comes once before any comes again."""
    return int(dice(world, "styles").permutation(len(STYLES))[arena % len(STYLES)])


def plan(style: Style, columns: int, rows: int, chance: np.random.RandomState) -> Ints:
    """What each cell is for, by row and column."""
    down, across = np.indices((rows, columns))
    x, y = abs(across - (columns - 1) / 2), abs(down - (rows - 1) / 2)
    to_side, to_end = x.max() - x, y.max() - y
    inset = np.minimum(np.minimum(to_side, to_end), to_side + to_end - style.corners)
    cells = np.where(style.inlay(x, y), INLAY, FLOOR)
    cells[inset < 3], cells[inset < 1] = WALL, BEYOND
    is_taken = (inset < 3 + _LANE) | (x * x + y * y < _CLEARING * _CLEARING)
    for use, shape in style.pieces:
        for spot_x, spot_y in chance.randint(0, (columns // 2, rows // 2), (_TRIES, 2)):
            if is_taken[rows // 2 + spot_y, columns // 2 + spot_x]:  # its middle, which is quick
                continue
            is_piece = shape(x - spot_x - 0.5, y - spot_y - 0.5)
            pinches = (is_piece & ((x == 1.5) | (y == 1.5))).any() and not (
                is_piece & ((x < 1) | (y < 1))
            ).any()
            if is_piece.any() and not (is_piece & is_taken).any() and not pinches:
                cells[is_piece] = use
                is_taken |= _grown(is_piece, 1 if use == PATCH else int(_LANE))
                break
    return cells


def _grown(cells: Flags, tiles: int) -> Flags:
    for axis in (0, 1):
        cells = np.any([np.roll(cells, by, axis) for by in range(-tiles, tiles + 1)], axis=0)
    return cells


def lay_arena(world: World, arena: int) -> Ints:
    """Returns the column and row of each tile of plain ground."""
    tiles, number = world.tiles, style_number(world, arena)
    cells = plan(STYLES[number], tiles.columns, tiles.rows, dice(world, "arena", arena))
    tiles.lay(0, 0, (cells + _FIRST_TILE + _TILES_EACH * number).tolist())
    return np.argwhere(~_grown(np.isin(cells, (WALL, BEYOND, HAZARD)), 1))[:, ::-1]


def setup(mod: Mod) -> None:
    for number, style in enumerate(STYLES):
        does: dict[int, dict[str, Any]] = {
            WALL: {"solid": True, "smooth": True},
            BEYOND: {"solid": True},
            HAZARD: {"damage": 1, "name": style.hazard},
            PATCH: style.patch,
        }
        for use, surface in enumerate(style.surfaces.split()):
            fields = {"name": surface, "image": f"tile_{surface}"} | does.get(use, {})
            mod.add_tile(_FIRST_TILE + _TILES_EACH * number + use, **fields)
