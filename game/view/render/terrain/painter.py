"""Painting a rectangle of the map's pixels, coat by coat."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from arcade.gl import Framebuffer

from game.view.render.gl_calls import blend
from game.view.render.terrain.cells import Cells, Rect
from game.view.render.terrain.fields import Fields
from game.view.render.terrain.outlines import REACH, Outlines, outlines_of
from game.view.render.terrain.palette import Palette, Role
from game.view.render.terrain.passes import (
    CELLS,
    PICTURE_SIZES,
    SURFACE,
    TILE_PICTURES,
    WINDOW,
    Constants,
    Passes,
    Scratch,
)
from game.view.render.terrain.surfaces import Surface

PACE = 30.0  # px; patterns and trim are measured in paces, so that they keep in scale with bodies
_ROUNDING = 2.2  # px; a corner loses about two thirds of this
_PIXELS_A_SAMPLE = 4  # of a distance field
_SAMPLES_A_BLOCK = 224  # each way; a larger rectangle is painted in parts
_MOST_COATS_AHEAD = 12  # few rectangles hold more, and each takes a megabyte
_MARGIN = 3  # cells, as in window.glsl
_INSIDE, _NEAR_EDGE, _OWN_INSIDE, _WALL, _PICTURE, _BY_WALL = range(6)  # as in cells.vert
AROUND = REACH + 1  # cells round a rectangle that bear on how it is painted
_BARE = 24, 24, 32, 255


class Style(NamedTuple):
    """All but the tiles that decides a painted pixel."""

    palette: Palette
    tile_size: float  # px of the map
    scale: float  # painted pixels a tile
    is_still: bool  # moving ground is painted as it is at time 0, and not left as a hole

    @property
    def paces_a_tile(self) -> float:
        """A whole number or the inverse of one, so that panels and belts line up with tiles."""
        size = self.tile_size
        return round(size / PACE) if size >= PACE else 1 / round(PACE / size)

    @property
    def samples_a_tile(self) -> int:
        return min(max(round(self.scale / _PIXELS_A_SAMPLE), 2), 160)

    @property
    def block(self) -> int:
        """The side of the largest rectangle that is painted at once, in pixels."""
        return max(int(_SAMPLES_A_BLOCK / self.samples_a_tile * self.scale), 1)


def sketch(cells: Cells, palette: Palette) -> Outlines:
    """For `Painter.paint`, of a rectangle's cells and those AROUND it."""
    outlines, inner = outlines_of(cells, palette), slice(AROUND - _MARGIN, _MARGIN - AROUND)
    outlines.numbers, outlines.cells = (
        outlines.numbers[:, inner, inner],
        outlines.cells[inner, inner],
    )
    return outlines


class Painter:
    def __init__(self, passes: Passes) -> None:
        self._passes, self._ctx = passes, passes.ctx
        self._fields = Fields(passes)
        self._cells = Scratch(passes.ctx, 4, "u4", is_smooth=False)
        self._window = passes.ctx.buffer(reserve=5 * 16, usage="stream")

    def paint(
        self,
        outlines: Outlines,
        style: Style,
        pixels: Rect,
        target: Framebuffer,
        at: tuple[int, int],
    ) -> None:
        """`at` is where on the target they go. This changes the framebuffer."""
        painted = pixels.scaled(1 / style.scale)
        self._cells.upload(outlines.cells, CELLS)
        self._bind_window(style, pixels, at, painted, len(outlines.numbers))
        self._fields.compute(outlines)
        target.use()
        target.viewport = *at, pixels.width, pixels.height
        target.clear(color=_BARE, viewport=target.viewport)
        self._lay_coats(style, outlines, painted)

    def _bind_window(
        self, style: Style, pixels: Rect, at: tuple[int, int], painted: Rect, layers: int
    ) -> None:
        window, scale, samples = painted.grown(_MARGIN), style.scale, style.samples_a_tile
        field = (painted.width + 2) * samples, (painted.height + 2) * samples
        left, top = pixels.left - window.left * scale, pixels.top - window.top * scale
        across, down = 2 / pixels.width, 2 / pixels.height
        values = [
            (left - at[0], top - at[1], 1 / scale, samples),
            (scale * across, scale * down, -1 - left * across, -1 - top * down),
            (window.left, window.top, window.width, window.height),
            (
                style.paces_a_tile,
                max(style.tile_size / PACE, 1),
                _ROUNDING / max(style.tile_size, PACE),
                0,
            ),
            (*field, *self._fields.make_room(layers, *field)),
        ]
        self._window.write(np.array(values, np.float32).tobytes())
        self._window.bind_to_uniform_block(WINDOW)

    def make_room(self, coats: int, style: Style) -> None:
        """For the largest rectangle, with so many coats in it."""
        side = _SAMPLES_A_BLOCK + 4 * style.samples_a_tile
        self._fields.make_room(min(coats, _MOST_COATS_AHEAD), side, side)

    def link_programs(self, coats: Iterable[int], style: Style) -> Iterator[None]:
        """Those that `paint` needs for these coats and that are new, stopping after each."""
        for number in coats:
            role, surface = style.palette.coats[number].role, style.palette.surfaces[number]
            for step in _steps(role, surface, style.is_still, has_shadow=False):
                if not self._passes.has(*step[:3]):
                    self._passes.program(*step[:3])
                    yield

    def _lay_coats(self, style: Style, outlines: Outlines, painted: Rect) -> None:
        passes, palette = self._passes, style.palette
        count, around = painted.width * painted.height, painted.grown(1)
        for number, steps in _coats(outlines, style):
            palette.block(number).bind_to_uniform_block(SURFACE)
            job = number, outlines.layer_of[number], outlines.shore_layer
            for step in steps:
                kept = self._ctx.ZERO if step.erases else self._ctx.ONE
                blend(self._ctx, (kept, self._ctx.ONE_MINUS_SRC_ALPHA))
                quads = around.width * around.height if step.name == "props" else count
                passes.draw(passes.program(step.name, step.variant, step.constants), quads, job)
        if outlines.cells[..., 2].any():
            palette.own.layers.use(TILE_PICTURES)
            palette.own.sizes.use(PICTURE_SIZES)
            blend(self._ctx, (self._ctx.ONE, self._ctx.ONE_MINUS_SRC_ALPHA))
            passes.draw(passes.program("picture", "", Constants(_PICTURE)), count, (0, 0, 0))


class _Step(NamedTuple):
    name: str
    variant: str
    constants: Constants
    erases: bool = False


def _coats(outlines: Outlines, style: Style) -> Iterator[tuple[int, list[_Step]]]:
    palette, shadowed = style.palette, set()
    for number, layer in outlines.layer_of.items():
        role, surface = palette.coats[number].role, palette.surfaces[number]
        yield number, [*_steps(role, surface, style.is_still, has_shadow=layer in shadowed)]
        shadowed.add(layer)


def _steps(role: Role, surface: Surface, is_still: bool, has_shadow: bool) -> Iterator[_Step]:
    bands = len(surface.bands)
    if role >= Role.RAIL:
        if not has_shadow:
            yield _Step("shadow", "", Constants(_BY_WALL))
        yield _Step("wall", surface.pattern, Constants(_WALL, bands, bool(surface.lamp)))
    else:
        has_shore = bool(surface.shore) and role < Role.BED
        covers = _OWN_INSIDE if role == Role.SQUARE else _INSIDE
        is_hole = surface.moves and not is_still
        inside = Constants(covers, has_shore=has_shore and not is_hole)
        yield _Step("ground", "plain" if is_hole else surface.pattern, inside, erases=is_hole)
        if bands:
            edge = Constants(_NEAR_EDGE, bands, has_shore=has_shore, is_molten=bool(surface.glow))
            yield _Step("trim", "", edge)
    if surface.props and role >= Role.BED:
        yield _Step("props", surface.props.shape, Constants())
