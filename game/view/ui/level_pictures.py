"""Small pictures of levels. Each is drawn once, and kept until its file changes."""

from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from game.level.source import Source
from game.loading import preview
from game.util.errors import GameError
from game.view.render.capture import capture
from game.view.render.scene import Scene
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.motion import ease_out
from game.view.window import GameWindow

_MOST_KEPT = 64
_MOST_CUT = 1.6  # a map that is longer than its box by more than this is not enlarged to fill it
_CORNER = 12  # canvas units
_FADE = 0.25  # s


class _Order(NamedTuple):
    level: Path
    modified: int
    size: tuple[int, int]  # px


# None for a level that cannot be read, and when it was drawn.
_KEPT: OrderedDict[_Order, tuple[Image.Image | None, float]] = OrderedDict()


class LevelPictures:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._modified: dict[Path, int] = {}
        self._missing: Path | None = None
        self._size = 1, 1  # px of the last that was drawn

    def _order(self, level: Path) -> _Order:
        if level not in self._modified:
            self._modified[level] = 0
            with suppress(OSError):
                self._modified[level] = level.stat().st_mtime_ns
        return _Order(level, self._modified[level], self._size)

    def update(self, coming: Iterable[Path] = ()) -> None:
        """Make just one, so that the menu answers meanwhile: one that is missing, or is coming."""
        wanted, self._missing = [self._missing] if self._missing else coming, None
        if order := next((each for each in map(self._order, wanted) if each not in _KEPT), None):
            _KEPT[order] = self._make(order), self._window.ui.clock.now
            if len(_KEPT) > _MOST_KEPT:
                _KEPT.popitem(last=False)

    def draw(self, level: Path, box: Box) -> None:
        canvas = self._window.ui
        self._size = round(box.width * canvas.scale) or 1, round(box.height * canvas.scale) or 1
        order = self._order(level)
        if order not in _KEPT:
            canvas.panel(box, theme.faded(theme.INK, 0.6), _CORNER)
            self._missing = self._missing or level
            return
        _KEPT.move_to_end(order)
        picture, made_at = _KEPT[order]
        arrival = ease_out(canvas.clock.share(made_at, _FADE))
        if arrival < 1 or picture is None:
            canvas.panel(box, theme.faded(theme.INK, 0.6), _CORNER)
        if picture is None:
            canvas.text("Has problems", *box.centre, 17, theme.RED, align="centre")
        else:
            canvas.image(order, lambda: picture, *box.centre, theme.faded(theme.WHITE, arrival))

    def _make(self, order: _Order) -> Image.Image | None:
        try:
            world = preview(Source(order.level))
        except GameError:
            return None
        if world is None:
            return None
        canvas, (width, height), tiles = self._window.ui, order.size, world.tiles
        zooms = width / tiles.width, height / tiles.height
        zoom = min(max(zooms), min(zooms) * _MOST_CUT)
        size = max(round(tiles.width * zoom), width), max(round(tiles.height * zoom), height)
        scene, pixels = Scene(world, canvas, self._window.renderer), canvas.pixels
        try:
            whole = capture(
                self._window,
                lambda: scene.draw(canvas.whole, whole_map=True, with_cues=False),
                size,
            )
        except GameError as error:
            self._window.notices.warn(str(error))
            return None
        finally:
            canvas.resize(*pixels)
        return _rounded(ImageOps.fit(whole, order.size), _CORNER * canvas.scale)


def _rounded(picture: Image.Image, radius: float) -> Image.Image:
    mask = Image.new("L", (picture.width * 2, picture.height * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 2, 255)
    picture.putalpha(mask.reduce(2))
    return picture.convert("RGBa")
