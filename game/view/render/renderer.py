"""Drawing a map and sprites through a camera."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from arcade import ArcadeContext

from game.engine.quads import Quads
from game.level.decoration import Layer
from game.physics.tilemap import TileMap
from game.profile.settings import UserSettings
from game.view.render.camera import Camera
from game.view.render.decoration import Decorator, Shading
from game.view.render.light_map import LightMap
from game.view.render.lights import Lighting
from game.view.render.pictures import Files, Pictures
from game.view.render.quads import SpriteProgram
from game.view.render.terrain.layer import Lens, Scenery, TerrainLayer
from game.view.ui.canvas import Box, Canvas

_LIGHT_PIXEL = {"high": 3.0, "low": 6.0}  # canvas units, by quality


class Renderer:
    def __init__(
        self,
        ctx: ArcadeContext,
        canvas: Canvas,
        settings: UserSettings,
        warn: Callable[[str], None],
    ) -> None:
        self._ctx, self._canvas, self._settings, self._warn = ctx, canvas, settings, warn
        self._terrain, self._sprites = TerrainLayer(ctx), SpriteProgram(ctx)
        self._decorator = Decorator(ctx)
        self._recent: list[Pictures] = []

    @cached_property
    def _light_map(self) -> LightMap:
        return LightMap(self._ctx)

    def pictures(self, files: Files) -> Pictures:
        for pictures in self._recent:
            if pictures.files is files or pictures.files == files:
                return pictures
        self._recent = [Pictures(self._ctx, files, self._warn), *self._recent[:2]]
        return self._recent[0]

    def draw(
        self,
        camera: Camera,
        tiles: TileMap,
        pictures: Pictures,
        sprites: Quads,
        scenery: Scenery,
        lighting: Lighting | None = None,
        brightness: float = 1.0,
        layers: tuple[Layer, ...] = (),
    ) -> None:
        """Over whatever the canvas holds so far."""
        lens, quality = self._aim(camera, scenery), self._settings.quality
        if not lens.width or not lens.height:
            return
        if quality == "low" or self._settings.reduced_motion:
            scenery = replace(scenery, time=None)
        if lighting:
            palette = self._terrain.palette(tiles, scenery.theme, pictures)
            coarseness = max(_LIGHT_PIXEL[quality] * self._canvas.scale, 1.0)
            was_long = self._light_map.draw(lens, tiles, palette, lighting, coarseness)
            if was_long and scenery.steps:
                scenery = replace(scenery, steps=scenery.steps - 1)
        self._terrain.draw(lens, tiles, pictures, scenery, brightness, is_dark=bool(lighting))
        clip = Box(0, 0, tiles.width, tiles.height)
        shading = Shading(scenery.time or 0.0, brightness, is_dark=bool(lighting))
        decorate = partial(self._decorator.draw, layers, pictures, tiles, camera, shading)
        decorate(above=False)
        self._draw_sprites(camera, clip, pictures, sprites, brightness)
        decorate(above=True)
        if lighting:
            self._light_map.veil(lighting)

    def _aim(self, camera: Camera, scenery: Scenery) -> Lens:
        """Make the camera's box the viewport."""
        canvas, box = self._canvas, camera.box
        canvas.flush()
        area = box.left, canvas.height - box.bottom, box.width, box.height
        left, bottom, width, height = (max(round(each * canvas.scale), 0) for each in area)
        self._ctx.active_framebuffer.viewport = left, bottom, width, height
        zoom, settled = (
            each * canvas.scale for each in (camera.zoom, scenery.settled_zoom or camera.zoom)
        )
        return Lens(camera.x, camera.y, zoom, settled, width, height, scenery.pane)

    def draw_on_screen(self, pictures: Pictures, quads: Quads) -> None:
        """In the canvas's units, over whatever it holds so far."""
        canvas = self._canvas
        canvas.flush()
        camera = Camera(*canvas.whole.centre, 1.0, canvas.whole)
        self._draw_sprites(camera, canvas.whole, pictures, quads, 1.0)

    def _draw_sprites(
        self, camera: Camera, clip: Box, pictures: Pictures, sprites: Quads, brightness: float
    ) -> None:
        if len(sprites):
            zoom = camera.zoom * self._canvas.scale
            self._sprites.draw(pictures.slots.bind(sprites), camera.view, clip, zoom, brightness)
