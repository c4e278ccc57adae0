"""The quads of a frame of the interface: gathered in painter's order, and drawn in one call.

Coordinates are in units of a 720-high window, from the top left, whatever its real size.
"""

import time
from array import array
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import inf

import arcade
import numpy as np
from arcade.gl import Texture2D
from PIL import Image

from game.view.pace import Pace
from game.view.render.gl_calls import set_viewport
from game.view.render.quads import QuadProgram
from game.view.ui import atlas
from game.view.ui.box import Box
from game.view.ui.motion import Clock
from game.view.ui.theme import Colour

_DESIGN_WIDTH, _DESIGN_HEIGHT = 960, 720  # the least room that every screen fits in
_QUAD_FLOATS = 13  # as quad.vert takes them
_MOST_REMEMBERED = 256
_MAKING = 0.0015  # s of a frame, after which what is unhurried makes no new picture
Source = tuple[float, float, float, float]  # as canvas.frag describes


class Surface:
    def __init__(self, window: arcade.Window) -> None:
        self.clock = Clock()
        self.is_live = False  # another frame will follow this one, as it does not a screenshot
        self.pace = Pace()
        self._making_left = inf  # s
        self._ctx = window.ctx
        self._program = QuadProgram(window.ctx, "canvas.frag")
        self._atlas = atlas.Atlas(window.ctx, self._before_atlas_changes)
        self._quads = array("f")
        self._remembered: dict[Hashable, array[float]] = {}
        self._pose = 0.0, 0.0, 1.0, 1.0  # a shift across and down in px, a zoom and an opacity
        self.resize(*window.get_framebuffer_size())

    def resize(self, width: int, height: int) -> None:
        """In real pixels, of which a HiDPI window has more than its size says."""
        self.pixels = max(width, 1), max(height, 1)
        self.scale = min(self.pixels[0] / _DESIGN_WIDTH, self.pixels[1] / _DESIGN_HEIGHT)
        self.width, self.height = self.pixels[0] / self.scale, self.pixels[1] / self.scale
        self.whole = Box(0, 0, self.width, self.height)

    def tidy(self) -> None:
        """Before a run, so that there is room for its pictures and words."""
        self._atlas.tidy()

    def pixels_of(self, box: Box) -> tuple[int, int, int, int]:
        """Its left, bottom, width and height, as OpenGL counts them."""
        area = box.left, self.height - box.bottom, box.width, box.height
        left, bottom, width, height = [max(round(each * self.scale), 0) for each in area]
        return left, bottom, width, height

    @property
    def _is_unseen(self) -> bool:
        return self._pose[3] == 0

    @contextmanager
    def posed(
        self,
        dx: float = 0,
        dy: float = 0,
        *,
        opacity: float = 1,
        zoom: float = 1,
        about: tuple[float, float] = (0, 0),
    ) -> Iterator[None]:
        """Shift, fade and zoom all that is drawn within."""
        before = x, y, outer_zoom, outer_opacity = self._pose
        x += round((dx + about[0] * (1 - zoom)) * self.scale, 0 if zoom == 1 else 3) * outer_zoom
        y += round((dy + about[1] * (1 - zoom)) * self.scale, 0 if zoom == 1 else 3) * outer_zoom
        self._pose = x, y, outer_zoom * zoom, outer_opacity * min(max(opacity, 0), 1)
        try:
            yield
        finally:
            self._pose = before

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.flush()
        self._ctx.active_framebuffer.scissor = self.pixels_of(box)
        try:
            yield
            self.flush()
        finally:
            self._ctx.active_framebuffer.scissor = None

    @contextmanager
    def unhurried(self) -> Iterator[None]:
        """Round what fades or slides in. Text and pictures that are new come a few a frame."""
        self._making_left = _MAKING + self.pace.slack if self.is_live else inf
        try:
            yield
        finally:
            self._making_left = inf

    def _place(self, key: Hashable, make: Callable[[], Image.Image]) -> atlas.Place | None:
        """None if it has to wait for a later frame."""
        if key in self._atlas:
            return self._atlas.place(key, make)
        if self._making_left <= 0:
            return None
        began = time.perf_counter()
        picture = make()  # the upload is not counted, since it may only be waiting for the GPU
        self._making_left -= time.perf_counter() - began
        return self._atlas.place(key, lambda: picture)

    def remembered(self, key: Hashable, draw: Callable[[], object]) -> None:
        """Do as `draw` did before. `key` is all that decides what that is, and it may not clip."""
        key, known = (key, self._pose, self.scale), self._remembered
        if (quads := known.pop(key, None)) is not None:
            self._quads += quads
        else:
            first = len(self._quads)
            draw()
            quads = self._quads[first:]
        known[key] = quads  # so that the first is the one that has waited longest
        if len(known) > _MOST_REMEMBERED:
            del known[next(iter(known))]

    def forget(self, key: Hashable) -> None:
        """What was `remembered` under it."""
        self._remembered.pop((key, self._pose, self.scale), None)

    def _before_atlas_changes(self) -> None:
        self.flush()
        self._remembered = {}  # a new one, so that what is being drawn now is not kept either

    def cover(self, frame: Texture2D, colour: Colour) -> None:
        """Lay a whole frame over everything."""
        self.flush()
        self._shape(self.whole, (0, 1, 1, -1), colour)
        self.flush(frame)

    def flush(self, texture: Texture2D | None = None) -> None:
        width, height = self.pixels
        set_viewport(self._ctx, (0, 0, width, height))
        if self._quads:
            (texture or self._atlas.texture).use(0)
            quads, self._quads = np.frombuffer(self._quads, np.float32), array("f")
            view = width / 2, height / 2, 2 / width, -2 / height
            self._program.draw(quads.reshape(-1, _QUAD_FLOATS), view)

    def _shape(self, box: Box, source: Source, colour: Colour, angle: float = 0) -> None:
        (left, top, width, height), scale = box, self.scale
        x, y = (left + width / 2) * scale, (top + height / 2) * scale
        self._add(x, y, width * scale, height * scale, angle, source, colour)

    def _stamp(
        self, place: atlas.Place, left: float, top: float, colour: Colour, angle: float = 0
    ) -> None:
        """`left` and `top` are in px."""
        x, y, width, height = place
        across, down = atlas.WIDTH, self._atlas.height
        source = x / across, y / down, width / across, height / down
        # On whole pixels, or text would blur.
        x_px, y_px = round(left) + width / 2, round(top) + height / 2
        self._add(x_px, y_px, width, height, angle, source, colour)

    def _add(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        angle: float,
        source: Source,
        colour: Colour,
    ) -> None:
        (dx, dy, zoom, opacity), (red, green, blue, alpha) = self._pose, colour
        if alpha * opacity > 0:
            box = x * zoom + dx, y * zoom + dy, width * zoom, height * zoom
            self._quads.extend((*box, angle, *source, red, green, blue, alpha * opacity))
