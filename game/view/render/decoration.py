"""Drawing a level's layers. A frame takes only the cells in view, so a map's area costs nothing."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import Texture2D

from game.level.decoration import Layer
from game.physics.tilemap import TileMap
from game.view.render.camera import Camera
from game.view.render.decoration_atlas import Shot, pack
from game.view.render.decoration_cover import Cover
from game.view.render.decoration_stamps import Rows, Stamps, Window, backing
from game.view.render.pictures import Pictures
from game.view.render.quads import QuadProgram
from game.view.render.terrain.passes import LIGHT_MAP

_COVERED = LIGHT_MAP + 1  # a texture's unit


class Shading(NamedTuple):
    time: float = 0.0  # s
    brightness: float = 1.0
    is_dark: bool = False  # if so, a light map must be bound


class _Prepared(NamedTuple):
    atlas: Texture2D
    stamps: list[Stamps]
    cover: Cover


class Decorator:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._prepared = lru_cache(maxsize=3)(self._prepare)

    @cached_property
    def _program(self) -> QuadProgram:
        program = QuadProgram(self._ctx, "decoration.frag")
        program.program.set(light_map=LIGHT_MAP, covered=_COVERED)
        return program

    def _prepare(
        self, layers: tuple[Layer, ...], pictures: Pictures, tile_size: float
    ) -> _Prepared:
        stamps = [Stamps(layer, pictures, tile_size) for layer in layers]
        widths: dict[Shot, float] = {}
        for each in stamps:
            for shot, width in each.widths():
                widths[shot] = max(widths.get(shot, 0.0), width)
        atlas, places = pack(pictures, widths)
        for each in stamps:
            each.find_in(places)
        texture = self._ctx.texture(atlas.size, data=atlas.tobytes())
        return _Prepared(texture, stamps, Cover(self._ctx, layers))

    def draw(
        self,
        layers: tuple[Layer, ...],
        pictures: Pictures,
        tiles: TileMap,
        camera: Camera,
        shading: Shading,
        *,
        above: bool,
    ) -> None:
        """Those under the bodies, or those above them."""
        if not layers or (above and not any(each.settings.above for each in layers)):
            return
        prepared = self._begin(layers, pictures, tiles, shading)
        across, down = (side / camera.zoom / tiles.size / 2 for side in camera.box[2:])
        fineness = camera.zoom * tiles.size
        window = Window(camera.x / tiles.size, camera.y / tiles.size, across, down, fineness)
        if prepared.cover.layers and not above:
            rows = backing(window, prepared.cover.layers[0].settings.background)
            self._set(is_ground=True, is_backing=True, repeats=(1, 1))
            self._draw(rows, tiles, window, (1.0, 1.0), (0.0, 0.0))
        for stamps in prepared.stamps:
            if stamps.layer.settings.above == above:
                shift = stamps.shift_at(window)
                self._draw_layer(stamps, prepared.cover, tiles, window, shift, shading.time)

    def draw_flat(
        self, layers: tuple[Layer, ...], pictures: Pictures, tiles: TileMap, window: Window
    ) -> None:
        """All of them as they start, without parallax or a background."""
        prepared = self._begin(layers, pictures, tiles, Shading())
        for stamps in sorted(prepared.stamps, key=lambda each: each.layer.settings.above):
            self._draw_layer(stamps, prepared.cover, tiles, window, (0.0, 0.0), 0.0)

    def _begin(
        self, layers: tuple[Layer, ...], pictures: Pictures, tiles: TileMap, shading: Shading
    ) -> _Prepared:
        prepared = self._prepared(layers, pictures, tiles.size)
        if prepared.cover.layers:
            prepared.cover.texture(tiles).use(_COVERED)
        prepared.atlas.use(0)
        self._set(brightness=shading.brightness, is_dark=shading.is_dark)
        return prepared

    def _draw_layer(
        self,
        stamps: Stamps,
        cover: Cover,
        tiles: TileMap,
        window: Window,
        shift: tuple[float, float],
        time: float,
    ) -> None:
        is_ground = stamps.layer.settings.ground
        seen = Window(window.x - shift[0], window.y - shift[1], *window[2:])
        self._set(is_ground=is_ground, is_backing=False)
        for rows, repeats in stamps.in_view(seen, time, cover.cells(tiles) if is_ground else None):
            self._set(repeats=repeats)
            self._draw(rows, tiles, seen, stamps.grid, shift)

    def _draw(
        self,
        rows: Rows,
        tiles: TileMap,
        seen: Window,
        grid: tuple[float, float],
        shift: tuple[float, float],
    ) -> None:
        """The rows are in their layer's own px, `grid` to a cell; so is all else here."""
        (width, height), (x, y) = grid, shift
        right, bottom = (tiles.columns - x) * width, (tiles.rows - y) * height
        self._set(clip=(-x * width, -y * height, right, bottom))
        view = seen.x * width, seen.y * height, 1 / (seen.across * width), -1 / (seen.down * height)
        self._program.draw(rows, view)

    def _set(self, **values: object) -> None:
        self._program.program.set(**values)
