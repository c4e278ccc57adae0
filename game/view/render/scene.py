"""The picture of one world: its cameras and its effects."""

from collections import defaultdict
from dataclasses import replace
from math import cos, exp, inf, sin

import numpy as np

from game.components import Heading, Health, Player
from game.engine.events import Explosion, Sparks
from game.engine.world import World
from game.level.themes import theme_named
from game.pieces.bosses import Boss
from game.pieces.health import Hit
from game.pieces.players import body_of, vitals_of
from game.systems.seats import Seats
from game.view.render import cues
from game.view.render.camera import Camera
from game.view.render.effects import Effects
from game.view.render.lights import lighting_of
from game.view.render.quads import FLASH, OPACITY, Quads, X, Y
from game.view.render.renderer import Renderer
from game.view.render.skids import Skids
from game.view.render.sprites import SpriteSheet
from game.view.render.terrain.layer import Scenery
from game.view.ui.canvas import Box, Canvas

_FLASH = 0.12  # s that a hit shows
_SHAKE, _SHAKE_FADE = 7.0, 12.0  # canvas units, and 1/s
_SPLIT_GAP = 3  # canvas units


class Scene:
    def __init__(self, world: World, canvas: Canvas, renderer: Renderer) -> None:
        self.world = world
        self.now = 0.0  # s; stands still while the game is paused
        self.is_calm = False  # no shaking, flashing or blinking
        self._canvas, self._renderer = canvas, renderer
        self._cameras: dict[int, Camera] = defaultdict(Camera)  # by player
        self._effects, self._skids = Effects(), Skids()
        self._hit_at: dict[int, float] = {}  # by entity
        self._shaken_at: dict[int, float] = {}  # by player
        self._bodies: dict[int, int | None] = {}  # by player, at the tick before
        self._followed_at = -inf
        self._headings = self._headings_before = np.empty(0)

    @property
    def _people(self) -> list[int]:
        return self.world.resource(Seats).people or [1]

    @property
    def camera(self) -> Camera:
        """The first player's."""
        return self._cameras[self._people[0]]

    def after_tick(self) -> None:
        world = self.world
        world.make_current()
        self._headings_before = self._headings
        self._headings = world.table(Heading).records["degrees"].copy()
        effects: list[Explosion | Sparks] = [*world.events(Explosion), *world.events(Sparks)]
        for effect in effects:
            self._effects.add(effect, self.now)
        self._skids.after_tick(world, self.now)
        self._note_harm()

    def _note_harm(self) -> None:
        world = self.world
        victims = [hit.victim for hit in world.events(Hit)]
        recent = {entity: at for entity, at in self._hit_at.items() if self.now - at < _FLASH}
        self._hit_at = recent | dict.fromkeys(victims, self.now)
        for number in self._people:
            before, self._bodies[number] = self._bodies.get(number), body_of(world, number)
            if before in victims or (before and self._bodies[number] is None):
                self._shaken_at[number] = self.now

    def sheet(self, share: float) -> SpriteSheet:
        """`share` is how far it is from the tick before the last to the last."""
        pictures = self._renderer.pictures(self.world.registry.definitions.images)
        return SpriteSheet(self.world, pictures, share, self._headings_before)

    def draw(
        self,
        box: Box,
        share: float = 1.0,
        *,
        whole_map: bool = False,
        light: float = 1.0,
        beneath: Quads | None = None,
        with_cues: bool = True,
        settled_box: Box | None = None,
    ) -> None:
        """The screen is split if several people play on a map that does not fit.

        A box that slides or grows needs its `settled_box`, or the ground is painted in each frame.
        """
        world, people = self.world, self._people
        world.make_current()
        view_height = None if whole_map else world.level.settings.view_height
        tiles, settled_box = world.tiles, settled_box or box
        self.camera.frame(tiles, settled_box, view_height)
        width, height = self.camera.zoom * tiles.width, self.camera.zoom * tiles.height
        is_whole = width <= settled_box.width + 1 and height <= settled_box.height + 1
        panes, settled = (
            _panes(each, 1 if is_whole else len(people)) for each in (box, settled_box)
        )
        theme = theme_named(world.level.settings.theme)
        time = None if self.is_calm or whole_map else self.now
        lighting = lighting_of(world, theme.night, share)
        for index, (number, pane) in enumerate(zip(people, panes, strict=False)):
            sheet, camera = self.sheet(share), self._cameras[number]
            # A pane of half the height shows three quarters as much, not all of it at half size.
            pane_view = (
                view_height and view_height * (1 + settled[0].height / settled_box.height) / 2
            )
            camera.frame(tiles, settled[0], pane_view)
            scenery = Scenery(
                theme, time, margin=inf, paints_ahead=True, settled_zoom=camera.zoom, pane=index
            )
            camera.frame(tiles, pane, pane_view)
            body = body_of(world, number)
            camera.follow(tiles, *self._focus(sheet, body, number), self.now - self._followed_at)
            self._show_harm(sheet)
            wanted = cues.light_the_way(world, sheet, body, 0.0 if self.is_calm else self.now)
            layers = [self._skids.quads(sheet.pictures.layer("box"), self.now)]
            layers += [] if beneath is None else [beneath]
            layers += [sheet.quads, *self._effects.quads(sheet.pictures, self.now)]
            shaken = self._shaken(camera, people if is_whole else [number])
            sprites = np.concatenate(layers)
            self._renderer.draw(shaken, tiles, sheet.pictures, sprites, scenery, lighting, light)
            if with_cues and light == 1.0:
                cues.point_to(self._canvas, camera, world, wanted)
                cues.label_players(self._canvas, camera, world, sheet)
        self._followed_at = self.now

    def _focus(self, sheet: SpriteSheet, body: int | None, number: int) -> tuple[float, float]:
        for place in sheet.places_of([body]):
            return float(sheet.quads[place, X]), float(sheet.quads[place, Y])
        last = vitals_of(self.world, number)
        return last.x, last.y

    def _shaken(self, camera: Camera, players: list[int]) -> Camera:
        since = self.now - max(self._shaken_at.get(number, -inf) for number in players)
        reach = 0.0 if self.is_calm else _SHAKE * exp(-_SHAKE_FADE * since) / camera.zoom
        dx, dy = reach * sin(self.now * 71), reach * cos(self.now * 53)
        return replace(camera, x=camera.x + dx, y=camera.y + dy)

    def _show_harm(self, sheet: SpriteSheet) -> None:
        world = self.world
        flashing = [entity for entity, at in self._hit_at.items() if self.now - at < _FLASH]
        sheet.quads[sheet.places_of(flashing), FLASH] = 0.3 if self.is_calm else 0.85
        # A boss is hit without a pause, and would be white for the whole fight.
        bosses = [entity for entity in flashing if world.has(entity, Boss)]
        sheet.quads[sheet.places_of(bosses), FLASH] = 0.2
        players = world.query(Player, Health)
        safe = [entity for entity, (_, health) in players if world.tick < health.safe_until]
        blink = 0.0 if self.is_calm else 0.3 * sin(self.now * 18)
        sheet.quads[sheet.places_of(safe), OPACITY] = 0.65 + blink


def _panes(box: Box, count: int) -> list[Box]:
    if count == 1:
        return [box]
    width, height = box.width / 2, box.height / (1 if count == 2 else 2)
    corners = [(box.left + width * (n % 2), box.top + height * (n // 2)) for n in range(count)]
    return [Box(left, top, width, height).inset(_SPLIT_GAP) for left, top in corners]
