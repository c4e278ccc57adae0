"""One texture that holds all of the interface's pictures."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from pathlib import Path

from arcade import ArcadeContext
from PIL import Image, ImageDraw, ImageOps

from game.level.definitions import Cutout
from game.util.folders import ASSETS
from game.view.render.pictures import UNREADABLE, cropped

Picture = str | Path | Cutout  # a name is a built-in picture's, such as "heart" or "ui/clock"
Place = tuple[int, int, int, int]  # left, top, width and height, in px
WIDTH, HEIGHT = 4096, 2048  # px, at the most
_FIRST_HEIGHT, _NEARLY_FULL = 512, 0.8
_MANY, _STALE = 3, 1.0  # shelves of one height, and the s after which the oldest may be emptied


class Atlas:
    """It fills shelf by shelf, uses old shelves again, grows, and at last starts over."""

    def __init__(self, ctx: ArcadeContext, before_change: Callable[[], None]) -> None:
        self.height = _FIRST_HEIGHT
        self.texture = ctx.texture((WIDTH, self.height))
        self._before_change = before_change
        self._placed: dict[Hashable, Place] = {}
        self._shelves: dict[int, tuple[int, int]] = {}  # the next free place, by their height
        self._used = 0  # px from the top
        # By their height, oldest first: each shelf's top, and when it was begun.
        self._begun: dict[int, deque[tuple[int, float]]] = defaultdict(deque)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._placed

    def place(self, key: Hashable, make: Callable[[], Image.Image]) -> Place:
        """Where a picture is. `make` gives it, premultiplied, if it is not there yet."""
        if key not in self._placed:
            image = make()
            padded = image.crop((-1, -1, min(image.width + 1, WIDTH - 1), image.height + 1))
            x, y = self._reserve(padded.width, min(-(-padded.height // 16) * 16, HEIGHT))
            self.texture.write(padded.tobytes(), viewport=(x, y, *padded.size))
            self._placed[key] = x + 1, y + 1, padded.width - 2, image.height
        return self._placed[key]

    def tidy(self) -> None:
        """Start over if it is nearly full, since growing is a hitch."""
        if self._used > self.height * _NEARLY_FULL:
            self._start_over()

    def _start_over(self) -> None:
        self._before_change()
        self._placed, self._shelves, self._used = {}, {}, 0
        self._begun.clear()

    def _reserve(self, width: int, height: int) -> tuple[int, int]:
        x, y = self._shelves.get(height, (WIDTH, 0))
        if x + width > WIDTH:
            x, y = 0, self._empty_shelf(height)
            self._begun[height].append((y, time.monotonic()))
        self._shelves[height] = x + width, y
        return x, y

    def _empty_shelf(self, height: int) -> int:
        """Its top. Growing is a hitch, and a list that scrolls has done with its first pictures."""
        alike, is_full = self._begun[height], self._used + height > self.height
        if is_full and len(alike) >= _MANY and time.monotonic() - alike[0][1] > _STALE:
            top, _ = alike.popleft()
            self._before_change()
            self._placed = {key: at for key, at in self._placed.items() if at[1] != top + 1}
            return top
        if self._used + height > HEIGHT:
            self._start_over()
        if self._used + height > self.height:
            self._grow(self._used + height)
        self._used += height
        return self._used - height

    def _grow(self, least: int) -> None:
        self._before_change()
        ctx, self.height = self.texture.ctx, 1 << (least - 1).bit_length()
        old = ctx.framebuffer(color_attachments=[self.texture])
        self.texture = ctx.texture((WIDTH, self.height))
        with ctx.framebuffer(color_attachments=[self.texture]).activate() as new:
            ctx.copy_framebuffer(old, new)  # reading it back would take several frames


def fitted(picture: Picture, pixels: int) -> Image.Image:
    """Its first frame, premultiplied, with its longer side this long; blank if it is unreadable."""
    file = ASSETS / "images" / f"{picture}.png" if isinstance(picture, str) else picture
    cutout = file if isinstance(file, Cutout) else Cutout(file)
    try:
        premultiplied = cropped(cutout).convert("RGBa")
        return ImageOps.contain(premultiplied, (pixels, pixels), Image.Resampling.LANCZOS)
    except UNREADABLE:
        return Image.new("RGBa", (1, 1))


def rounded(picture: Image.Image, radius: float) -> Image.Image:
    """Premultiplied, with round corners."""
    mask = Image.new("L", (picture.width * 2, picture.height * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 2, 255)
    picture.putalpha(mask.reduce(2))
    return picture.convert("RGBa")
