"""The light that falls on each part of a view: what the dark leaves, glows, and lamps."""

from collections import OrderedDict
from collections.abc import Hashable
from math import ceil, floor, radians
from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Framebuffer

from game.physics.tilemap import TileMap
from game.view.render.light_cells import BLOCKERS, GLOWS, LightCells
from game.view.render.lights import Floats, Lighting
from game.view.render.shaders import blend, link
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
_VIEWS_KEPT = 12  # panes and thumbnails are drawn by turns
_REACHES = 10  # a texture unit
_SLOTS = {"blockers": BLOCKERS, "glows": GLOWS, "reaches": _REACHES, "light_map": LIGHT_MAP}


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
        self._reach["rows"] = _MOST_BLOCKED
        self._views: OrderedDict[Hashable, tuple[Framebuffer, LightCells]] = OrderedDict()

    def draw(
        self, lens: Lens, tiles: TileMap, palette: Palette, lighting: Lighting, coarseness: float
    ) -> None:
        """And bind it. One of its pixels covers `coarseness` of the view's each way."""
        target, cells = self._view(lens, tiles, coarseness)
        centre, half = np.array(lens[:2]), np.array([lens.width, lens.height]) / lens.zoom / 2
        corners = np.concatenate([centre - half, centre + half]) / tiles.size
        rect = Rect(*map(floor, corners)).in_steps_of(_STEP).grown(_AROUND)
        has_cells = max(rect.width, rect.height) <= _MOST_CELLS
        if has_cells:
            cells.bind(tiles, palette, rect, lighting.doors)
        lamps = np.concatenate([lighting.lamps, cells.lanterns])
        lamps = lamps[(abs(lamps[:, :2] - centre) < half + lamps[:, 2:3]).all(axis=1)]
        centre, half = centre / tiles.size - rect[:2], half / tiles.size * (1, -1)  # in the cells
        blocked = min(len(lamps), _MOST_BLOCKED) if has_cells else 0

        with self._reaches.activate():
            self._load(lamps, blocked, tiles.size, rect, lighting.dark)
            if blocked:
                blend(self._ctx, None)
                self._geometry.render(self._reach, vertices=6, instances=blocked)
            target.use()
            red, green, blue = (each / 2 for each in lighting.ambient)
            target.clear(color_normalized=(red, green, blue, 1.0))
            blend(self._ctx, (self._ctx.ONE_MINUS_DST_COLOR, self._ctx.ONE))  # it never glares
            if has_cells and cells.has_glow:
                size = cells.glows.texture.size
                self._glow["to_glows"] = *(2 * half / size), *((centre - half) / size)
                self._whole_view.render(self._glow, vertices=6)
            if len(lamps):
                self._reaches.color_attachments[0].use(_REACHES)
                self._light["to_clip"] = *(1 / half), *(-centre / half)
                self._geometry.render(self._light, vertices=6, instances=len(lamps))
        target.color_attachments[0].use(LIGHT_MAP)

    def veil(self, lighting: Lighting) -> None:
        """Over all that has been drawn in the view."""
        if lighting.dark > _VEILED_FROM:
            blend(self._ctx, (self._ctx.ZERO, self._ctx.SRC_COLOR))
            self._veil["strength"] = (lighting.dark - _VEILED_FROM) / (1 - _VEILED_FROM)
            self._whole_view.render(self._veil, vertices=6)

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

    def _load(self, lamps: Floats, blocked: int, size: float, cells: Rect, dark: float) -> None:
        """In the form of lights.glsl."""
        if not len(lamps):
            return
        lamps = lamps[np.argsort(-lamps[:, 2], kind="stable")]
        rows = np.empty((len(lamps), 9), np.float32)
        rows[:, :3] = lamps[:, :3] / size - (cells.left, cells.top, 0)
        rows[:, 3], rows[:blocked, 3] = -1, np.arange(blocked)
        rows[:, 4:6] = lamps[:, 3:5] * (radians(1), radians(0.5))
        gain = min(0.4 + dark, 1.0)  # in daylight a lamp is only a glow
        rows[:, 6:] = (lamps[:, 5:].astype(np.int64) >> (16, 8, 0) & 255) * (gain / 255)
        self._lamps.orphan(rows.nbytes)
        self._lamps.write(rows.tobytes())


def _program(ctx: ArcadeContext, name: str, *vertex: str) -> Any:
    files = ["corners.glsl", *(f"lights/{file}" for file in vertex)]
    defines = f"const int RAYS = {_RAYS}; const float HALO = {_HALO};"
    return link(ctx, files, [f"lights/{name}.frag"], _SLOTS, defines)
