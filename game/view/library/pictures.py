"""Small pictures of levels. Each is drawn once by the helper, and kept on disk until it changes."""

import hashlib
import io
import os
from collections import OrderedDict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs
from PIL import Image, ImageOps

from game.level.pack import MANIFEST
from game.level.skimming import skim
from game.util.files import FileError, write_atomically
from game.util.folders import ASSETS
from game.util.helper_process import Link
from game.view.ui import theme
from game.view.ui.atlas import rounded
from game.view.ui.canvas import Box, Canvas
from game.view.ui.motion import ease_out

_MOST_KEPT = 64
_STORED_SIZE = 800, 448  # px
_CORNER = 12  # canvas units
_FADE = 0.25  # s
_HUGE = 256 * 1024  # bytes; such a level takes so long that it is drawn after the others in view


class _Order(NamedTuple):
    level: Path
    file: tuple[int, int]  # its size, and when it was saved
    size: tuple[int, int]  # px


class LevelPictures:
    def __init__(self, canvas: Canvas, link: Link) -> None:
        self._canvas, self._link = canvas, link
        # None for a level that cannot be read, and when it came.
        self._kept: OrderedDict[_Order, tuple[Image.Image | None, float]] = OrderedDict()
        self._files: dict[Path, tuple[int, int]] = {}
        self._missing: list[_Order] = []  # in the last frame
        self._size = 1, 1  # px of the last that was drawn
        self._making = ThreadPoolExecutor(1)
        self._ordered: tuple[_Order, Future[Image.Image | None]] | None = None

    def refresh(self) -> None:
        self._files.clear()

    def _order(self, level: Path) -> _Order:
        if level not in self._files:
            self._files[level] = _stamp_of(level)
        return _Order(level, self._files[level], self._size)

    def update(self, coming: Iterable[Path] = ()) -> None:
        """One is made at a time: one that is missing, or else one that is coming."""
        missing, self._missing = self._missing, []
        if self._ordered and self._ordered[1].done():
            (order, made), self._ordered = self._ordered, None
            self._kept[order] = made.result(), self._canvas.clock.now
            if len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
        if self._ordered is None and self._size != (1, 1):
            near = [each for each in map(self._order, coming) if each.file[0] < _HUGE]
            wanted = [each for each in missing + near if each not in self._kept]
            if first := min(wanted, key=lambda each: each.file[0] >= _HUGE, default=None):
                radius = _CORNER * self._canvas.scale
                self._ordered = first, self._making.submit(self._make, first, radius)

    def wait(self) -> None:
        """Until the one that is being made is ready, for a screenshot."""
        if self._ordered:
            self._ordered[1].result()

    def draw(self, level: Path, box: Box) -> None:
        canvas = self._canvas
        self._size = round(box.width * canvas.scale) or 1, round(box.height * canvas.scale) or 1
        order = self._order(level)
        if order not in self._kept:
            canvas.panel(box, theme.faded(theme.INK, 0.6), _CORNER)
            self._missing = [*self._missing[-_MOST_KEPT:], order]
            return
        self._kept.move_to_end(order)
        picture, made_at = self._kept[order]
        arrival = ease_out(canvas.clock.share(made_at, _FADE))
        if arrival < 1 or picture is None:
            canvas.panel(box, theme.faded(theme.INK, 0.6), _CORNER)
        if picture is None:
            canvas.text("Has problems", *box.centre, 17, theme.RED, align="centre")
        else:
            canvas.image(order, lambda: picture, *box.centre, theme.faded(theme.WHITE, arrival))

    def _make(self, order: _Order, radius: float) -> Image.Image | None:
        """On a thread, which Pillow and the pipe leave free of Python's lock."""
        whole = self._stored(order.level.absolute())
        return rounded(ImageOps.fit(whole, order.size), radius) if whole else None

    def _stored(self, level: Path) -> Image.Image | None:
        beside = level.parent / MANIFEST, level.parent / str(skim(level).get("map", MANIFEST))
        stamp = repr([_stamp_of(each) for each in (level, *beside, ASSETS / "images")]).encode()
        name = hashlib.sha256(os.fsencode(level)).hexdigest()[:24]
        file = platformdirs.user_cache_path("sidewinder", appauthor=False) / f"levels/{name}.jpg"
        with suppress(OSError), Image.open(file, formats=["JPEG"]) as image:
            if image.info.get("comment") == stamp:
                picture: Image.Image = image.convert("RGB")
                return picture
        if (data := self._link.ask("picture", level, _STORED_SIZE, stamp)) is None:
            return None
        with suppress(FileError):
            write_atomically(file, data)
        return Image.open(io.BytesIO(data))


def _stamp_of(file: Path) -> tuple[int, int]:
    with suppress(OSError, ValueError):
        status = file.stat()
        return status.st_size, status.st_mtime_ns
    return 0, 0
