"""The light that falls on each part of a view: what the dark leaves, glows, and lamps."""

from collections import OrderedDict
from collections.abc import Hashable
from math import ceil, floor, pi
from typing import Annotated, NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Framebuffer
from numpy.typing import NDArray

from game.physics.tilemap import TileMap
from game.util.kernel import kernel
from game.util.kernel_types import Dimensions
from game.view.render.gl_calls import blend, clear, refill
from game.view.render.light_cells import BLOCKERS, GLOWS, LightCells
from game.view.render.lights import Floats, Lighting
from game.view.render.shaders import Program
from game.view.render.terrain.cells import Rect
from game.view.render.terrain.layer import Lens
from game.view.render.terrain.palette import Palette
from game.view.render.terrain.passes import LIGHT_MAP

_RAYS = 512
_MOST_BLOCKED = 96  # lights in a view, the largest first; the rest shine through walls
_HALO = 0.2  # of its radius: the glow all round a light that has a cone
_AROUND, _STEP = 12, 8  # cells beyond the view that still count, and by how many those shift
_MOST_CELLS = 400  # across a view; tiles that are finer neither block nor glow
_VEILED_FROM = 0.7  # darker than this, things are hidden too, and not only the ground
_VIEWS_KEPT = 6  # panes and thumbnails are drawn by turns
_REACHES = 10  # a texture unit
_SLOTS = {"blockers": BLOCKERS, "glows": GLOWS, "reaches": _REACHES, "light_map": LIGHT_MAP}


class _View(NamedTuple):
    tile_size: float  # px; the rest is in tiles
    left: int  # of the cells round it
    top: int
    x: float  # its centre, from their corner
    y: float
    across: float  # half its width
    down: float


class LightMap:
    """It holds half the light, so that a lamp can make the ground brighter than day does."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._reach = _program(ctx, "reach", "lights.glsl", "reach.vert")
        self._light = _program(ctx, "light", "lights.glsl", "light.vert")
        self._glow, self._veil = (_program(ctx, name, "view.vert") for name in ("glow", "veil"))
        self._whole_view = ctx.geometry(mode=ctx.TRIANGLES)
        self._lamps = ctx.buffer(reserve=36, usage="stream")
        names = ["lamp", "beam", "colour"]
        layout = BufferDescription(self._lamps, "4f 2f 3f", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLES)
        reaches = ctx.texture((_RAYS, _MOST_BLOCKED), components=1, dtype="f2")
        self._reaches = ctx.framebuffer(color_attachments=[reaches])
        self._reach.set(rows=_MOST_BLOCKED)
        self._views: OrderedDict[Hashable, tuple[Framebuffer, LightCells]] = OrderedDict()

    def draw(
        self, lens: Lens, tiles: TileMap, palette: Palette, lighting: Lighting, coarseness: float
    ) -> None:
        """And bind it. One of its pixels covers `coarseness` of the view's each way."""
        target, cells = self._view(lens, tiles, coarseness)
        x, y = lens.x / tiles.size, lens.y / tiles.size  # all of these are in tiles
        across, down = (side / lens.zoom / 2 / tiles.size for side in (lens.width, lens.height))
        corners = x - across, y - down, x + across, y + down
        rect = Rect(*map(floor, corners)).in_steps_of(_STEP).grown(_AROUND)
        if has_cells := max(rect.width, rect.height) <= _MOST_CELLS:
            cells.bind(tiles, palette, rect, lighting.doors)
        x, y = x - rect.left, y - rect.top
        view = _View(float(tiles.size), rect.left, rect.top, x, y, across, down)
        lamps, blocked = self._load(lighting, cells.lanterns, view, has_cells)

        with self._reaches.activate():
            if blocked:
                blend(self._ctx, None)
                self._geometry.render(self._reach.linked, vertices=6, instances=blocked)
            target.use()
            red, green, blue = (each / 2 for each in lighting.ambient)
            clear((red, green, blue, 1.0))
            blend(self._ctx, (self._ctx.ONE_MINUS_DST_COLOR, self._ctx.ONE))  # it never glares
            if has_cells and cells.has_glow:
                width, height = cells.glows.texture.size
                scale = 2 * across / width, -2 * down / height
                self._glow.set(to_glows=(*scale, (x - across) / width, (y + down) / height))
                self._whole_view.render(self._glow.linked, vertices=6)
            if lamps:
                self._reaches.color_attachments[0].use(_REACHES)
                self._light.set(to_clip=(1 / across, -1 / down, -x / across, y / down))
                self._geometry.render(self._light.linked, vertices=6, instances=lamps)
        target.color_attachments[0].use(LIGHT_MAP)

    def veil(self, lighting: Lighting) -> None:
        """Over all that has been drawn in the view."""
        if lighting.dark > _VEILED_FROM:
            blend(self._ctx, (self._ctx.ZERO, self._ctx.SRC_COLOR))
            self._veil.set(strength=(lighting.dark - _VEILED_FROM) / (1 - _VEILED_FROM))
            self._whole_view.render(self._veil.linked, vertices=6)

    def _view(
        self, lens: Lens, tiles: TileMap, coarseness: float
    ) -> tuple[Framebuffer, LightCells]:
        ctx, size = self._ctx, (ceil(lens.width / coarseness), ceil(lens.height / coarseness))
        if (key := (tiles.fingerprint, size, lens.pane)) not in self._views:
            texture = ctx.texture(size, wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
            self._views[key] = ctx.framebuffer(color_attachments=[texture]), LightCells(ctx)
            if len(self._views) > _VIEWS_KEPT:
                self._views.popitem(last=False)
        self._views.move_to_end(key)
        return self._views[key]

    def _load(
        self, lighting: Lighting, lanterns: Floats, view: _View, has_cells: bool
    ) -> tuple[int, int]:
        """Returns how many lamps shine into the view, and how many of those walls block."""
        lamps = np.concatenate([lighting.lamps, lanterns])
        if len(lamps) > _MOST_BLOCKED:
            lamps = lamps[np.argsort(-lamps[:, 2], kind="stable")]
        rows, most = np.empty((len(lamps), 9), np.float32), _MOST_BLOCKED * has_cells
        gain = min(0.4 + lighting.dark, 1.0)  # in daylight a lamp is only a glow
        if count := lay_out_lamps(lamps, view, most, gain, rows):
            refill(self._lamps, rows[:count])
        return count, min(count, most)


@kernel
def lay_out_lamps(
    lamps: Floats,
    view: _View,
    most_blocked: int,
    gain: float,
    rows: Annotated[NDArray[np.float32], Dimensions(2)],
) -> int:
    """Fill `rows`, in the form of lights.glsl, with those that reach the view. Returns how many."""
    count = 0
    for lamp in lamps:
        x, y = lamp[0] / view.tile_size - view.left, lamp[1] / view.tile_size - view.top
        radius, colour = lamp[2] / view.tile_size, int(lamp[5])
        if abs(x - view.x) < view.across + radius and abs(y - view.y) < view.down + radius:
            row = rows[count]
            row[0], row[1], row[2], row[3] = x, y, radius, count if count < most_blocked else -1
            row[4], row[5] = lamp[3] * pi / 180, lamp[4] * pi / 360
            for channel in range(3):
                row[6 + channel] = (colour >> 16 - 8 * channel & 255) * gain / 255
            count += 1
    return count


def _program(ctx: ArcadeContext, name: str, *vertex: str) -> Program:
    files = [f"lights/{file}" for file in vertex]
    defines = f"const int RAYS = {_RAYS}; const float HALO = {_HALO};"
    return Program.of_files(ctx, files, [f"lights/{name}.frag"], _SLOTS, defines)
