"""Drawing a level's layers. A frame takes only the cells in view, so a map's area costs nothing."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import ceil, floor

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import NDArray

from game.level.decoration import Decoration, Layer
from game.view.render.camera import Camera
from game.view.render.decoration_atlas import Rect, Shot, pack
from game.view.render.pictures import Pictures
from game.view.render.quads import QuadProgram
from game.view.render.terrain.passes import LIGHT_MAP
from game.view.ui import theme
from game.view.ui.canvas import Box

Rows = NDArray[np.float32]  # as quad.vert takes them:
_CENTRE, _SIZE, _ANGLE, _SOURCE, _COLOUR = slice(2), slice(2, 4), 4, slice(5, 9), slice(9, 13)
_FARTHEST = 64  # cells out of view from which a picture may still reach in
_SMALLEST_CELL = 3.0  # canvas units; smaller cells are thinned out
# For each of a level's flips: the signs of the picture's width and height, and then its turn.
_FLIPS = np.column_stack(
    [[1, -1, 1, -1, 1, 1, -1, -1], [1, 1, -1, -1, -1, 1, -1, 1], [0, 0, 0, 0, 90, 90, 90, 90]]
)


class Decorator:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._prepared = lru_cache(maxsize=3)(self._prepare)

    @cached_property
    def _program(self) -> QuadProgram:
        program = QuadProgram(self._ctx, "decoration.frag")
        program.uniforms["light_map"] = LIGHT_MAP
        return program

    def _prepare(
        self, layers: tuple[Layer, ...], pictures: Pictures, tile_size: float
    ) -> tuple[Texture2D, list["_Stamps"]]:
        stamps = [_Stamps(layer, pictures, tile_size) for layer in layers]
        widths: dict[Shot, float] = {}
        for each in stamps:
            for shots, width in zip(each.shots, each.rows[:, 2].tolist(), strict=True):
                widths |= {shot: max(widths.get(shot, 0.0), width) for shot in shots}
        atlas, places = pack(pictures, widths)
        for each in stamps:
            each.find_in(places)
        return self._ctx.texture(atlas.size, data=atlas.tobytes()), stamps

    def draw(
        self,
        layers: tuple[Layer, ...],
        pictures: Pictures,
        camera: Camera,
        tile_size: float,
        *,
        above: bool,
        clip: Box,
        time: float,
        brightness: float,
        is_dark: bool,
    ) -> None:
        if not any(layer.settings.above == above for layer in layers):
            return
        texture, stamps = self._prepared(layers, pictures, tile_size)
        rows = [each.in_view(camera, time) for each in stamps if each.layer.settings.above == above]
        texture.use(0)
        uniforms = self._program.uniforms
        uniforms["clip"], uniforms["brightness"], uniforms["is_dark"] = clip, brightness, is_dark
        self._program.draw(np.concatenate(rows), camera.view)


class _Stamps:
    """A row for each entry of a layer's legend, as it is in the first cell; then its pictures."""

    def __init__(self, layer: Layer, pictures: Pictures, tile_size: float) -> None:
        self.layer, self._tile_size = layer, tile_size
        entries, settings = (*layer.legend, *layer.pictures), layer.settings
        self.shots = [_shots_of(entry, pictures) for entry in entries]
        self.rows: Rows = np.zeros((len(entries), 13), np.float32)
        self.rows[:, _COLOUR] = theme.colour(settings.tint, settings.opacity)
        for row, entry, shots in zip(self.rows, entries, self.shots, strict=True):
            across, down = pictures.size(shots[0][0])
            width = entry.width or (entry.height * across / down) or tile_size
            cell = np.add(settings.at, entry.at) + 0.5
            row[_CENTRE], row[_ANGLE] = cell * tile_size + entry.offset, entry.angle
            row[_SIZE] = width, entry.height or width * down / across
        legend = self.rows[: len(layer.legend)]
        offsets = np.abs(legend[:, _CENTRE] - (np.add(settings.at, 0.5) * tile_size)).sum(axis=1)
        self._reach = float((np.hypot(*legend[:, _SIZE].T) / 2 + offsets).max(initial=0))  # px
        # Of those that move: the row, when each frame ends, and later the frames' places.
        self._moving = np.flatnonzero([len(shots) > 1 for shots in self.shots])
        longest = max(map(len, self.shots), default=1)
        self._ends = np.empty((len(self._moving), longest))
        for ends, index in zip(self._ends, self._moving.tolist(), strict=True):
            times = np.resize(entries[index].seconds, len(self.shots[index])).cumsum()
            ends[:], ends[: len(times)] = times[-1], times
        self._sources = np.zeros((*self._ends.shape, 4), np.float32)

    def find_in(self, places: dict[Shot, Rect]) -> None:
        for row, shots in zip(self.rows, self.shots, strict=True):
            row[_SOURCE] = places[shots[0]]
        for sources, index in zip(self._sources, self._moving.tolist(), strict=True):
            sources[: len(self.shots[index])] = [places[shot] for shot in self.shots[index]]

    def in_view(self, camera: Camera, time: float) -> Rows:
        if len(self._moving):
            frames = (self._ends <= time % self._ends[:, -1:]).sum(axis=1)
            self.rows[self._moving, _SOURCE] = self._sources[np.arange(len(frames)), frames]
        return np.concatenate([self._cells_in_view(camera), self.rows[len(self.layer.legend) :]])

    def _cells_in_view(self, camera: Camera) -> Rows:
        layer, size = self.layer, self._tile_size
        step = ceil(_SMALLEST_CELL / (size * camera.zoom))
        spans = []
        for centre, side, start in zip(
            (camera.x, camera.y), camera.box[2:], layer.settings.at, strict=True
        ):
            half = side / camera.zoom / 2 + min(self._reach, _FARTHEST * size)
            first = max(floor(((centre - half) / size - start) / step), 0) * step
            spans.append(slice(first, max(ceil((centre + half) / size - start), 0), step))
        across, down = spans
        cells = layer.cells[down, across]
        found = cells.nonzero()
        rows: Rows = self.rows[cells[found] - 1]
        if layer.flips is not None:
            flips = _FLIPS[layer.flips[down, across][found]]
            rows[:, _SIZE] *= flips[:, :2]
            rows[:, _ANGLE] += flips[:, 2]
        rows[:, 0] += (across.start + found[1] * step) * size
        rows[:, 1] += (down.start + found[0] * step) * size
        rows[:, _SIZE] *= step
        return rows


def _shots_of(entry: Decoration, pictures: Pictures) -> Sequence[Shot]:
    if entry.frames:
        return [(name if pictures.has(name) else "box", 0) for name in entry.frames]
    name = entry.image if pictures.has(entry.image) else "box"
    return [(name, frame) for frame in range(pictures.cutouts[name].frames)]
