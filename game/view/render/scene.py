"""The picture of one world: its cameras and its effects."""

from collections import defaultdict
from dataclasses import replace
from math import cos, exp, inf, sin
from operator import itemgetter

import numpy as np

from game.components import Position
from game.engine.camera_control import Aspect, CameraCue, CameraCues
from game.engine.quads import Quads
from game.engine.world import World
from game.level.themes import theme_named
from game.systems.seats import Seats, body_of, health_of, place_of
from game.view.render import cues
from game.view.render.camera import Camera
from game.view.render.drawings import Drawings, across_edges, on_canvas, write
from game.view.render.frame import Frame, History
from game.view.render.lights import lighting_of
from game.view.render.pictures import Pictures
from game.view.render.renderer import Renderer
from game.view.render.terrain.layer import Scenery
from game.view.ui.canvas import Box, Canvas

_SHAKE, _SHAKE_FADE = 7.0, 12.0  # canvas units, and 1/s
_UNSEEN_SHAKE = 1e-3  # px
_SPLIT_GAP = 3  # canvas units
_HASTY_STEPS = 5  # of painting a frame, where frames are slow: all that one change takes
_GHOST_LAYER = 1.5  # over what lies on the floor


class Scene:
    def __init__(self, world: World, canvas: Canvas, renderer: Renderer) -> None:
        self.world = world
        self.now = 0.0  # s; stands still while the game is paused
        self.is_calm = False  # no motion that play does not need
        self.places: list[tuple[float, float]] = []  # of people's bodies on the canvas, as drawn
        self._canvas, self._renderer = canvas, renderer
        self._cameras: dict[int, Camera] = defaultdict(Camera)  # by player
        self._arrows: dict[int, cues.Arrow] = defaultdict(cues.Arrow)  # by player
        self._history, self._drawings = History(), Drawings(world)
        self._shaken_at: dict[int, float] = {}  # by player
        self._before: dict[int, tuple[int | None, float]] = {}  # each player's body and health
        self._followed_at = -inf
        self._shown: Frame | None = None  # the first player's, in the last `draw`

    def adopt(self, world: World) -> None:
        """It takes the place of the last, as when mods are reloaded."""
        self.world, self._drawings = world, Drawings(world)

    @property
    def _people(self) -> list[int]:
        return self.world.resource(Seats).people or [1]

    @property
    def camera(self) -> Camera:
        """The first player's."""
        return self._cameras[self._people[0]]

    def _pictures(self) -> Pictures:
        return self._renderer.pictures(self.world.registry.definitions.images)

    def frame(self, share: float = 1.0, number: int | None = None) -> Frame:
        """As that player sees it. `share` is how far it is through the last tick."""
        number = number or self._people[0]
        return Frame(
            self.world,
            self._history,
            self._pictures(),
            self._cameras[number],
            screen=(self._canvas.width, self._canvas.height),
            share=share,
            time=self.now,
            is_calm=self.is_calm,
            viewer=body_of(self.world, number),
        )

    def after_tick(self) -> None:
        world, people = self.world, self._people
        self._history.after_tick(world, self.now)
        self._drawings.after_tick(self.frame(number=people[0]))
        for number in people:
            body, health = body_of(world, number), health_of(world, number)
            old_body, old_health = self._before.get(number, (None, 0))
            self._before[number] = body, health
            if health < old_health and body in (old_body, None):
                self._shaken_at[number] = self.now
            path = world.path_of(body) if body and world.has(body, Position) else [(0.0, 0.0)]
            self._cameras[number].lead(path[-1][0] - path[0][0], path[-1][1] - path[0][1], world.dt)

    def after_jump(self) -> None:
        """The world has gone to another moment, so what was seen happening is forgotten."""
        self._history, self._before = History(), {}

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
        view_height = None if whole_map else world.level.settings.view_height
        tiles, settled_box = world.tiles, settled_box or box
        first = self._cameras[people[0]]
        first.frame(tiles, settled_box, view_height, 1.0 if whole_map else self._zoom(people))
        width, height = first.zoom * tiles.width, first.zoom * tiles.height
        is_whole = width <= settled_box.width + 1 and height <= settled_box.height + 1
        count = 1 if is_whole else len(people)
        panes, settled = _panes(box, count), _panes(settled_box, count)
        theme = theme_named(world.level.settings.theme)
        time = None if self.is_calm or whole_map else self.now
        lighting = lighting_of(world, theme.night, share)
        self.places = []
        for index, (number, pane) in enumerate(zip(people, panes, strict=False)):
            frame = self.frame(share, number)
            sheet, camera = frame.sheet, frame.camera
            # A pane of half the height shows three quarters as much, not all of it at half size.
            pane_view = (
                view_height and view_height * (1 + settled[0].height / settled_box.height) / 2
            )
            viewers = people if is_whole else [number]
            zoom = 1.0 if whole_map else self._zoom(viewers)
            if count > 1:
                camera.frame(tiles, settled[0], pane_view, zoom)
            scenery = Scenery(
                theme,
                time,
                margin=inf,
                paints_ahead=True,
                settled_zoom=camera.zoom,
                steps=self._painting_steps,
                pane=index,
            )
            camera.magnify(zoom, self.now - self._followed_at)
            if pane != camera.box or camera.magnification != zoom:
                camera.frame(tiles, pane, pane_view, camera.magnification)
            camera.follow(tiles, *self._focus(frame, number), self.now - self._followed_at)
            self.places += [camera.to_canvas(*place_of(world, each)) for each in viewers]
            layers, texts = self._drawings.of(frame, "map")
            layers += [] if beneath is None else [(_GHOST_LAYER, beneath)]
            sprites = sheet.with_layers(layers)
            sprites = across_edges(sprites, tiles) if tiles.wrap else sprites
            shaken = self._shaken(camera, viewers)
            self._renderer.draw(
                shaken, tiles, sheet.pictures, sprites, scenery, lighting, light, world.level.layers
            )
            for text in on_canvas(texts, frame):
                write(self._canvas, text, light)
            if with_cues and light == 1.0:
                if not is_whole:
                    self._arrows[number].draw(self._canvas, camera, world, frame.viewer)
                cues.label_players(self._canvas, camera, world, sheet)
            self._shown = self._shown if index else frame
        self._followed_at = self.now

    @property
    def _painting_steps(self) -> int | None:
        canvas = self._canvas
        if not canvas.is_live:
            return None
        return _HASTY_STEPS if canvas.pace.slack else 1

    def draw_over_hud(self) -> None:
        """The drawings in screen space, for the moment that `draw` has just shown."""
        frame, self._shown = self._shown, None
        layers, texts = self._drawings.of(frame, "screen") if frame else ([], [])
        if layers:
            in_order = [quads for _, quads in sorted(layers, key=itemgetter(0))]
            self._renderer.draw_on_screen(self._pictures(), np.concatenate(in_order))
        for text in texts:
            write(self._canvas, text)

    def _cue(self, aspect: Aspect, players: list[int]) -> CameraCue | None:
        directed = self.world.resource(CameraCues)
        return directed.latest(aspect, players, self.world.time) if directed.cues else None

    def _zoom(self, players: list[int]) -> float:
        cue = self._cue("zoom", players)
        return cue.value if cue else 1.0

    def _focus(self, frame: Frame, number: int) -> tuple[float, float]:
        cue = self._cue("focus", [number])
        if cue and isinstance(cue.value, tuple):
            return cue.value
        if cue and self.world.has(cue.value, Position):
            return frame.place(cue.value)
        if frame.viewer is not None and self.world.has(frame.viewer, Position):
            x, y = frame.place(frame.viewer)
        else:
            x, y = place_of(self.world, number)
        return (x, y) if self.is_calm else frame.camera.ahead_of(x, y)

    def _shaken(self, camera: Camera, players: list[int]) -> Camera:
        since = self.now - max(self._shaken_at.get(number, -inf) for number in players)
        strength = exp(-_SHAKE_FADE * max(since, 0.0))
        # The world's time stands still once the level is over, and the shake would never fade.
        if self.world.status == "playing" and (cue := self._cue("shake", players)):
            strength += cue.value * (1 - (self.world.time - cue.start) / (cue.end - cue.start))
        reach = 0.0 if self.is_calm else _SHAKE * strength / camera.zoom
        if reach < _UNSEEN_SHAKE:
            return camera
        dx, dy = reach * sin(self.now * 71), reach * cos(self.now * 53)
        return replace(camera, x=camera.x + dx, y=camera.y + dy)


def _panes(box: Box, count: int) -> list[Box]:
    if count == 1:
        return [box]
    width, height = box.width / 2, box.height / (1 if count == 2 else 2)
    corners = [(box.left + width * (n % 2), box.top + height * (n // 2)) for n in range(count)]
    return [Box(left, top, width, height).inset(_SPLIT_GAP) for left, top in corners]
