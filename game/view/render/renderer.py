"""Drawing a map and sprites through a camera."""

from collections.abc import Callable
from functools import cached_property

from arcade import ArcadeContext

from game.engine.quads import Quads
from game.level.decoration import Layer
from game.physics.tilemap import TileMap
from game.profile.settings import UserSettings
from game.view.render.camera import Camera
from game.view.render.decoration import Decorator, Shading
from game.view.render.gl_calls import set_viewport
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
        for pictures in self._recent:
            pictures.unload()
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
            scenery = scenery._replace(time=None)
        if lighting:
            palette = self._terrain.palette(tiles, scenery.theme, pictures)
            coarseness = max(_LIGHT_PIXEL[quality] * self._canvas.scale, 1.0)
            self._light_map.draw(lens, tiles, palette, lighting, coarseness)
        if self._canvas.is_live and scenery.steps and self._canvas.pace.is_late_at("ground"):
            scenery = scenery._replace(steps=0)
        self._terrain.draw(lens, tiles, pictures, scenery, brightness, is_dark=bool(lighting))
        clip = Box(0, 0, tiles.width, tiles.height)
        shading = Shading(scenery.time or 0.0, brightness, is_dark=bool(lighting))
        self._decorator.draw(layers, pictures, tiles, camera, shading, above=False)
        self._draw_sprites(camera, clip, pictures, sprites, brightness)
        self._decorator.draw(layers, pictures, tiles, camera, shading, above=True)
        if lighting:
            self._light_map.veil(lighting)

    def _aim(self, camera: Camera, scenery: Scenery) -> Lens:
        """Make the camera's box the viewport."""
        canvas, box = self._canvas, camera.box
        canvas.flush()
        left, bottom, width, height = canvas.pixels_of(box)
        set_viewport(self._ctx, (left, bottom, width, height))
        zoom, settled = (
            camera.zoom * canvas.scale,
            (scenery.settled_zoom or camera.zoom) * canvas.scale,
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
