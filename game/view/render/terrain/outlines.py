"""The shape of each coat in a window of cells, as a number for each cell.

A flowing outline runs where a spline through those numbers is zero. They are the coat's mask,
blurred, and then mended so that every tile's centre stays on its own side.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.physics.slopes import find_slopes
from game.view.render.terrain.cells import FULL, Cells, Indexes, Marks
from game.view.render.terrain.palette import Palette, Role

REACH = 6  # cells from which a tile can bend a flowing outline visibly
Layers = NDArray[np.float32]  # by layer, row and column

_UNSEEN = 0.012  # of a number; it moves an outline by about a 60th of a tile
_CARRY_ON = (0.01, 0.15, 1.0, 0.15, 0.01)
_BLUR = (1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16)
_SPLINE = (1 / 6, 4 / 6, 1 / 6)  # at a tile's centre
_SIDES = (0.5, 0.0, 0.5)


@dataclass
class Outlines:
    """Flowing layers come first, the harmful ones first of those. Exact ones follow, likewise."""

    numbers: Layers
    flowing: int  # layers
    harmful: int
    layer_of: dict[int, int]  # by coat, in the order of painting
    rail_layer: int  # -1 if there is none
    shore_layer: int  # all that is solid, or -1 if no coat has a shore
    cells: NDArray[np.uint32]  # as window.glsl describes them


def outlines_of(cells: Cells, palette: Palette) -> Outlines:
    floor, solid = cells.halves(palette)
    floors, beds = palette.ground[floor], palette.ground[solid]
    walls = np.maximum(palette.wall[solid], palette.wall[floor])
    is_present = np.zeros(len(palette.coats) + 1, bool)
    is_present[floors] = is_present[beds] = is_present[walls] = True
    present = [number for number in is_present.nonzero()[0].tolist() if number]
    of_role: dict[Role, list[int]] = {role: [] for role in Role}
    for number in present:
        of_role[palette.coats[number].role].append(number)

    flowing = of_role[Role.HARMFUL] + of_role[Role.FLOWING]
    shapes = cells.shapes
    open_shapes = np.where(cells.slopes, FULL - cells.slopes, FULL)
    exact = [
        open_shapes * (floors == each) for each in of_role[Role.HARMFUL] + of_role[Role.SQUARE]
    ]
    layer_of = {number: layer for layer, number in enumerate(flowing)}
    first_square = len(flowing) + len(of_role[Role.HARMFUL])
    layer_of |= {number: layer for layer, number in enumerate(of_role[Role.SQUARE], first_square)}
    bed_shapes = wall_shapes = shapes
    if of_role[Role.BED] and of_role[Role.WALL]:
        shore = _shore(beds > 0, (walls >= of_role[Role.WALL][0]) & (cells.slopes == 0))
        walls = np.where(shore, _highest_beside(walls), walls)
        bed_shapes, wall_shapes = (np.where(shore, half, shapes) for half in (shore, FULL - shore))
    # Walls of all kinds are one shape, and so is all that a rail stands in front of.
    solids = [([number], bed_shapes * (beds == number)) for number in of_role[Role.BED]]
    if rails := of_role[Role.RAIL]:
        solids.append((rails, shapes * ((solid != palette.nothing) | (walls > 0))))
    if raised := of_role[Role.WALL]:
        solids.append((raised, wall_shapes * (walls >= raised[0])))
    for numbers, outline in solids:
        layer_of |= dict.fromkeys(numbers, len(flowing) + len(exact))
        exact.append(outline)
    shore_layer = -1
    if any(palette.surfaces[number].shore for number in present):
        shore_layer = len(flowing) + len(exact)
        exact.append(shapes * ((solid != palette.nothing) | (walls > 0)))

    stack = np.zeros((len(flowing) + len(exact), *floor.shape), np.float32)
    if flowing:
        stack[: len(flowing)] = flowing_numbers(floors, flowing)
    if exact:
        stack[len(flowing) :] = _filtered_across(np.array(exact, np.float32), (1.0, 8.0, 64.0))
    texels = np.empty((*floor.shape, 4), np.uint32)
    texels[..., 0], texels[..., 1] = np.where(beds, beds, floors), walls
    texels[..., 2] = palette.picture[floor] | palette.picture[solid] << 16
    texels[..., 3] = cells.flips | cells.slopes << 3
    return Outlines(
        stack,
        len(flowing),
        len(of_role[Role.HARMFUL]),
        {number: layer_of[number] for number in present},
        layer_of[rails[0]] if rails else -1,
        shore_layer,
        texels,
    )


def _shore(is_bed: NDArray[np.bool_], is_wall: NDArray[np.bool_]) -> Marks:
    """Where a wall meets solid scenery nothing is hit, so a staircase is drawn as slopes."""
    return find_slopes(~is_wall, is_bed, wrap=False) * is_bed


def _highest_beside(coats: Indexes) -> Indexes:
    highest = np.zeros_like(coats)
    highest[:, 1:-1] = np.maximum(coats[:, :-2], coats[:, 2:])
    return highest


def bent_cells(before: Indexes, after: Indexes, palette: Palette) -> NDArray[np.bool_]:
    """Where a change of tiles moves a flowing outline by enough to see."""
    floors = [palette.ground[each] * ~palette.is_solid[each] for each in (before, after)]
    present = set(np.concatenate(floors).ravel().tolist()) - {0}
    # The lowest has its outline under the others.
    coats = sorted(each for each in present if palette.coats[each].role <= Role.HARMFUL)[1:]
    if not coats or np.array_equal(*floors):
        return np.zeros(before.shape, bool)
    old, new = (flowing_numbers(each, coats) for each in floors)
    return np.asarray((abs(old - new) > _UNSEEN).any(axis=0))


def flowing_numbers(floors: NDArray[np.uint32], coats: list[int]) -> Layers:
    """Positive inside each coat. A coat carries on under walls and under the coats above it."""
    numbers = np.array(coats, np.uint32)[:, None, None]
    is_own, is_lower = floors == numbers, (floors < numbers) & (floors > 0)
    known = is_own.astype(np.float32) - is_lower
    sides = np.where(known, known, np.where(_filtered(known, _CARRY_ON) > 1e-5, 1, -1))
    sides = sides.astype(np.float32)
    # A line of single tiles, and more so a lone tile, would be blurred away.
    is_thin = _filtered_across(sides, _SIDES) == -sides, _filtered_down(sides, _SIDES) == -sides
    thinness = is_thin[0].astype(np.float32) + is_thin[1]
    least, boost = 0.14 + 0.1 * thinness, known * (1.25 + 0.35 * thinness)
    smooth = blurred(sides)
    for _ in range(3):
        smooth += boost * np.maximum(least - sides * _filtered(smooth, _SPLINE), 0)
    return smooth


def blurred(layers: Layers) -> Layers:
    """Over about a cell each way."""
    return _filtered(layers, _BLUR)


def _filtered(layers: Layers, weights: tuple[float, ...]) -> Layers:
    return _filtered_down(_filtered_across(layers, weights), weights)


def _filtered_across(layers: Layers, weights: tuple[float, ...]) -> Layers:
    return layers @ _band(layers.shape[2], weights).T


def _filtered_down(layers: Layers, weights: tuple[float, ...]) -> Layers:
    return _band(layers.shape[1], weights) @ layers


@lru_cache(maxsize=256)
def _band(size: int, weights: tuple[float, ...]) -> Layers:
    """The matrix that filters a line. On so few cells, one product is quicker than slices."""
    offsets = np.arange(size) - np.arange(size)[:, None] + len(weights) // 2
    return np.array([0, *weights, 0], np.float32).take(offsets + 1, mode="clip")
