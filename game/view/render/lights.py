"""The light that falls on each part of a view: what the dark leaves, and lamps that walls block."""

import weakref
from math import ceil, floor, radians
from typing import Any, NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Framebuffer
from numpy.typing import NDArray

from game.components import Collider, Heading, Light, Position, Velocity
from game.engine.world import World
from game.physics.tilemap import TileMap
from game.view.render.shaders import blend, link
from game.view.render.terrain.cells import FULL, Rect, cut
from game.view.render.terrain.layer import Lens
from game.view.render.terrain.palette import Palette
from game.view.render.terrain.passes import LIGHT_MAP, Scratch

_RAYS = 512
_MOST_BLOCKED = 96  # lights in a view, the largest first; the rest shine through walls
_HALO = 0.2  # of its radius: the glow all round a light that has a cone
_AROUND = 16  # cells beyond the view in which walls still block
_MOST_CELLS = 1024  # across a view; tiles that are finer block no light
_VEILED_FROM = 0.7  # darker than this, things are hidden too, and not only the ground
_BLOCKERS, _REACHES = 8, 9  # texture units
Floats = NDArray[np.float64]


class Lighting(NamedTuple):
    dark: float
    hue: tuple[float, float, float]  # of the light that is left
    lamps: Floats  # a row each: x, y, radius, heading, cone, and colour as 0xRRGGBB
    doors: Floats  # a row each: left, top, right and bottom of what blocks light as a wall does

    @property
    def ambient(self) -> list[float]:
        tinge = min(self.dark * 2, 1.0)
        return [(1 - self.dark) * (1 + (each - 1) * tinge) for each in self.hue]


def lighting_of(world: World, hue: tuple[float, float, float], share: float) -> Lighting | None:
    """None in plain daylight. `share` is how far it is through the last tick."""
    lights, places, dark = world.table(Light), world.table(Position), world.level.settings.dark
    if not dark and not lights.members:
        return None
    rows = (lights.present & places.present).nonzero()[0]
    at, light = places.records[rows], lights.records[rows]
    headings, speeds = world.table(Heading), world.table(Velocity)
    lag = (1 - share) * world.dt * speeds.present[rows]
    x, y = (at[axis] - speeds.records[axis][rows] * lag for axis in "xy")
    heading = headings.records["degrees"][rows] * headings.present[rows]
    lamps = np.column_stack([x, y, light["radius"], heading, light["cone"], light["colour"]])

    shapes = world.table(Collider)
    is_fixed = shapes.present & places.present & ~speeds.present
    rows = (is_fixed & (shapes.records["solid"] * shapes.records["width"] > 0)).nonzero()[0]
    at, box = places.records[rows], shapes.records[rows]
    across, down = box["width"] / 2, box["height"] / 2
    doors = np.column_stack([at["x"] - across, at["y"] - down, at["x"] + across, at["y"] + down])
    return Lighting(dark, hue, lamps, doors)


class LightMap:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        defines = f"const int RAYS = {_RAYS}; const float HALO = {_HALO};"
        slots = {"blockers": _BLOCKERS, "reaches": _REACHES, "light_map": LIGHT_MAP}

        def program(name: str, *shared: str) -> Any:
            vertex = ["corners.glsl", *shared, f"lights/{name}.vert"]
            return link(ctx, vertex, [f"lights/{name}.frag"], slots, defines)

        self._reach, self._light = (program(n, "lights/lights.glsl") for n in ("reach", "light"))
        self._veil, self._whole_view = program("veil"), ctx.geometry(mode=ctx.TRIANGLES)
        self._lamps = ctx.buffer(reserve=36, usage="stream")
        names = ["lamp", "beam", "colour"]
        layout = BufferDescription(self._lamps, "4f 2f 3f", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLES)
        reaches = ctx.texture((_RAYS, _MOST_BLOCKED), components=1, dtype="f2")
        self._reaches = ctx.framebuffer(color_attachments=[reaches])
        self._blockers = Scratch(ctx, 1, "u1", is_smooth=False)
        self._blockers_show: object = None
        self._targets: dict[tuple[int, int], Framebuffer] = {}

    def draw(
        self, lens: Lens, tiles: TileMap, palette: Palette, lighting: Lighting, coarseness: float
    ) -> None:
        """And bind it. One of its pixels covers `coarseness` of the view's each way."""
        ctx, target = self._ctx, self._target(lens, coarseness)
        half = np.array([lens.width, lens.height]) / lens.zoom / 2
        centre, lamps = np.array(lens[:2]), lighting.lamps
        lamps = lamps[(abs(lamps[:, :2] - centre) < half + lamps[:, 2:3]).all(axis=1)]
        with target.activate():
            target.clear(color_normalized=(*(each / 2 for each in lighting.ambient), 1.0))  # type: ignore[arg-type]
            if len(lamps):
                corners = np.concatenate([centre - half, centre + half]) / tiles.size
                cells = Rect(*map(floor, corners)).in_steps_of(8).grown(_AROUND)
                blocked = min(len(lamps), _MOST_BLOCKED) * (cells.width <= _MOST_CELLS)
                self._load(lamps, blocked, tiles.size, cells, lighting.dark)
                self._find_reaches(blocked, tiles, palette, cells, lighting.doors)
                target.use()
                blend(ctx, (ctx.ONE_MINUS_DST_COLOR, ctx.ONE))  # overlapping beams never glare
                factor = tiles.size / half * (1, -1)
                self._light["to_clip"] = *factor, *(cells[:2] - centre / tiles.size) * factor
                self._geometry.render(self._light, vertices=6, instances=len(lamps))
        target.color_attachments[0].use(LIGHT_MAP)

    def veil(self, lighting: Lighting) -> None:
        """Over all that has been drawn in the view."""
        if lighting.dark > _VEILED_FROM:
            ctx = self._ctx
            blend(ctx, (ctx.ZERO, ctx.SRC_COLOR))
            self._veil["strength"] = (lighting.dark - _VEILED_FROM) / (1 - _VEILED_FROM)
            self._whole_view.render(self._veil, vertices=6)

    def _target(self, lens: Lens, coarseness: float) -> Framebuffer:
        size = ceil(lens.width / coarseness), ceil(lens.height / coarseness)
        if size not in self._targets:
            edge = self._ctx.CLAMP_TO_EDGE
            texture = self._ctx.texture(size, wrap_x=edge, wrap_y=edge)
            self._targets = dict(list(self._targets.items())[-3:])
            self._targets[size] = self._ctx.framebuffer(color_attachments=[texture])
        return self._targets[size]

    def _load(self, lamps: Floats, blocked: int, size: float, cells: Rect, dark: float) -> None:
        """In the form of lights.glsl."""
        lamps = lamps[np.argsort(-lamps[:, 2], kind="stable")]
        rows = np.empty((len(lamps), 9), np.float32)
        rows[:, :3] = lamps[:, :3] / size - (cells.left, cells.top, 0)
        rows[:, 3], rows[:blocked, 3] = -1, np.arange(blocked)
        rows[:, 4:6] = lamps[:, 3:5] * (radians(1), radians(0.5))
        gain = min(0.35 + dark, 0.85)  # in daylight a lamp is only a glow
        rows[:, 6:] = (lamps[:, 5:].astype(np.int64) >> (16, 8, 0) & 255) * (gain / 255)
        self._lamps.orphan(rows.nbytes)
        self._lamps.write(rows.tobytes())

    def _find_reaches(
        self, count: int, tiles: TileMap, palette: Palette, rect: Rect, doors: Floats
    ) -> None:
        self._reaches.color_attachments[0].use(_REACHES)
        if not count:
            return
        shown = weakref.ref(tiles), tiles.revision, rect, doors.tobytes()
        if shown != self._blockers_show:
            self._blockers_show = shown
            self._blockers.upload(_blockers(tiles, palette, rect, doors), _BLOCKERS)
        self._blockers.texture.use(_BLOCKERS)
        self._reaches.use()
        blend(self._ctx, None)
        self._reach["rows"] = _MOST_BLOCKED
        self._geometry.render(self._reach, vertices=6, instances=count)


def _blockers(tiles: TileMap, palette: Palette, rect: Rect, doors: Floats) -> NDArray[np.uint8]:
    """Each cell's shape. A door fills the cells whose centres it covers."""
    cells = cut(tiles, palette, rect)
    is_solid = palette.is_solid[cells.indexes]
    shapes: NDArray[np.uint8] = cells.shapes * (is_solid | (cells.slopes > 0))
    spans = np.maximum(np.rint(doors / tiles.size) - rect[:2] * 2, 0).astype(np.int64)
    for left, top, right, bottom in spans.tolist():
        shapes[top:bottom, left:right] = FULL
    return shapes
