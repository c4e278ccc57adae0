"""Drawing a map and sprites through a camera."""

from collections.abc import Callable
from math import log2
from weakref import WeakKeyDictionary

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from game.physics.tilemap import TileKind, TileMap
from game.view.render.camera import Camera, has_rim
from game.view.render.pictures import SIDE, Files, Pictures
from game.view.render.quads import COLOUR, FLASH, QuadProgram, Quads
from game.view.ui.canvas import Canvas


def _code_of(kind: TileKind, pictures: Pictures) -> int:
    layer = pictures.layer(kind.image, otherwise="tile_block" if kind.blocks else "tile_plain")
    return layer * 4 + kind.blocks


class MapTexture:
    """A map's tiles on the graphics card, in the form that map.frag describes."""

    def __init__(self, ctx: ArcadeContext, tiles: TileMap, pictures: Pictures) -> None:
        self.pictures = pictures
        kinds = [tiles.kinds[number] for number in tiles.numbers]
        self._codes = np.array([_code_of(kind, pictures) for kind in kinds], np.uint16)
        self._outside = pictures.layer("tile_block") * 4 + (not tiles.wrap)
        size = tiles.columns + 2, tiles.rows + 2
        self.texture = ctx.texture(
            size, components=1, dtype="u4", filter=(ctx.NEAREST, ctx.NEAREST)
        )
        self._write(tiles, -1, -1, *size)
        self._revision, self._changed = tiles.revision, dict(tiles.changed)

    def refresh(self, tiles: TileMap) -> None:
        if tiles.revision != self._revision:
            cells = [cell for cell, _ in tiles.changed.items() ^ self._changed.items()]
            if cells:
                (left, top), (right, bottom) = np.min(cells, axis=0), np.max(cells, axis=0)
                # One more column and row, on which a wall's shadow falls.
                self._write(
                    tiles, int(left), int(top), int(right - left + 2), int(bottom - top + 2)
                )
            self._revision, self._changed = tiles.revision, dict(tiles.changed)

    def _write(self, tiles: TileMap, left: int, top: int, columns: int, rows: int) -> None:
        codes = self._cut(tiles, left - 1, top - 1, columns + 1, rows + 1)
        cells = codes[1:, 1:] | (codes[:-1, 1:] & 1) << 1 | (codes[1:, :-1] & 1) << 15
        cells = cells.astype(np.uint32)
        if tiles.flips is not None:
            flips = np.pad(tiles.flips, 1)[top + 1 :, left + 1 :][:rows, :columns]
            cells |= flips.astype(np.uint32) << 16
        self.texture.write(cells.tobytes(), viewport=(left + 1, top + 1, columns, rows))

    def _cut(
        self, tiles: TileMap, left: int, top: int, columns: int, rows: int
    ) -> NDArray[np.uint16]:
        codes = np.full((rows, columns), self._outside, np.uint16)
        x, y = max(left, 0), max(top, 0)
        inside = tiles.indexes[y : top + rows, x : left + columns]
        codes[y - top :, x - left :][: inside.shape[0], : inside.shape[1]] = self._codes[inside]
        return codes


class Renderer:
    def __init__(self, ctx: ArcadeContext, canvas: Canvas, warn: Callable[[str], None]) -> None:
        self._ctx, self._canvas, self._warn = ctx, canvas, warn
        self._sprites, self._map = QuadProgram(ctx, "sprite.frag"), QuadProgram(ctx, "map.frag")
        self._map.uniforms["cells"] = 1
        self._recent: list[Pictures] = []
        self._maps: WeakKeyDictionary[TileMap, MapTexture] = WeakKeyDictionary()

    def pictures(self, files: Files) -> Pictures:
        for pictures in self._recent:
            if pictures.files == files:
                return pictures
        self._recent = [Pictures(self._ctx, files, self._warn), *self._recent[:2]]
        return self._recent[0]

    def draw(
        self, camera: Camera, tiles: TileMap, pictures: Pictures, sprites: Quads, light: float = 1.0
    ) -> None:
        """Over whatever the canvas holds so far. `light` dims it all."""
        canvas, box = self._canvas, camera.box
        canvas.flush()
        area = box.left, canvas.height - box.bottom, box.width, box.height
        left, bottom, width, height = (max(round(each * canvas.scale), 0) for each in area)
        self._ctx.active_framebuffer.viewport = left, bottom, width, height
        view = camera.x, camera.y, 2 * camera.zoom / box.width, -2 * camera.zoom / box.height

        texture = self._maps.get(tiles)
        if texture is None or texture.pictures is not pictures:
            texture = self._maps[tiles] = MapTexture(self._ctx, tiles, pictures)
        texture.refresh(tiles)
        texture.texture.use(1)
        pictures.texture.use(0)
        self._map.uniforms["tile_size"] = tiles.size
        tile_pixels = tiles.size * camera.zoom * canvas.scale
        self._map.uniforms["detail"] = max(log2(SIDE / tile_pixels) - 0.3, 0)
        rim = tiles.size if has_rim(tiles) else 0.0
        size = tiles.width + rim, tiles.height + rim
        quad = tiles.width / 2, tiles.height / 2, *size, 0, 0, 0, 0, 0, light, light, light, 1
        self._map.draw(np.array([quad], np.float32), view, is_opaque=True)

        if light != 1.0:
            sprites[:, COLOUR] *= light
            sprites[:, FLASH] *= light
        self._sprites.uniforms["clip"] = 0, 0, tiles.width, tiles.height
        self._sprites.draw(sprites, view)
