"""Drawing the interface: text, panels and icons, in painter's order and in one call.

Coordinates are in units of a 720-high window, from the top left, whatever its real size.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import arcade
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from game.util.folders import ASSETS
from game.util.text import printable
from game.view.render.quads import QuadProgram
from game.view.ui import theme
from game.view.ui.theme import Colour

Align = Literal["left", "centre", "right"]
_ATLAS_SIDE = 4096  # px
_DESIGN_WIDTH, _DESIGN_HEIGHT = 960, 720  # the least room that every screen fits in
_LONGEST_TEXT = 300  # characters; more could not fit on a line


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)


@cache
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = f"Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf"
    path = arcade.resources.resolve(f":system:fonts/ttf/Liberation/{name}")
    return ImageFont.truetype(path, max(pixels, 1), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _length(text: str, pixels: int, bold: bool) -> float:
    return _font(pixels, bold).getlength(printable(text))


def _lettering(text: str, pixels: int, bold: bool) -> Image.Image:
    width = min(int(_length(text, pixels, bold)) + 2, _ATLAS_SIDE - 2)
    mask = Image.new("L", (width, round(pixels * 1.3) + 1))
    font = _font(pixels, bold)
    ImageDraw.Draw(mask).text((0, mask.height / 2), printable(text), 255, font, anchor="lm")
    return Image.merge("RGBA", [mask] * 4)


class Canvas:
    def __init__(self, window: arcade.Window) -> None:
        self._ctx = window.ctx
        self._program = QuadProgram(window.ctx, "canvas.frag")
        self._atlas = window.ctx.texture((_ATLAS_SIDE, _ATLAS_SIDE // 2))
        self._placed: dict[Hashable, tuple[int, int, int, int]] = {}
        self._shelf_x = self._shelf_y = self._shelf_height = 0
        self._quads: list[tuple[float, ...]] = []
        self.resize(*window.get_framebuffer_size())

    def resize(self, width: int, height: int) -> None:
        """In real pixels, of which a HiDPI window has more than its size says."""
        self.pixels = max(width, 1), max(height, 1)
        self.scale = min(self.pixels[0] / _DESIGN_WIDTH, self.pixels[1] / _DESIGN_HEIGHT)
        self.width, self.height = self.pixels[0] / self.scale, self.pixels[1] / self.scale

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def panel(
        self, box: Box, colour: Colour = theme.PANEL, radius: float = 10, outline: float = 0
    ) -> None:
        """With an `outline`, only a rim of that width."""
        scale, (x, y) = self.scale, box.centre
        shape = -1, radius * scale, max(outline * scale, 1) if outline else 0, 0
        self._quads.append(
            (x * scale, y * scale, box.width * scale, box.height * scale, 0, *shape, *colour)
        )

    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: Colour, width: float = 2
    ) -> None:
        dx, dy, scale = end[0] - start[0], end[1] - start[1], self.scale
        x, y = (start[0] + dx / 2) * scale, (start[1] + dy / 2) * scale
        size = (np.hypot(dx, dy) + width) * scale, width * scale
        self._quads.append(
            (x, y, *size, np.degrees(np.arctan2(dy, dx)), -1, width * scale, 0, 0, *colour)
        )

    def measure(self, text: str, size: float = 20, bold: bool = False) -> float:
        return _length(text[:_LONGEST_TEXT], round(size * self.scale), bold) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 20,
        colour: Colour = theme.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        within: float = 1e9,
    ) -> float:
        """One line, centred on `y` and cut short to fit `within`. Returns its width."""
        text = text[:_LONGEST_TEXT].replace("\n", " ")
        while len(text) > 1 and (width := self.measure(text, size, bold)) > within:
            text = text[: max(min(int(len(text) * within / width), len(text) - 2), 0)] + "…"
        width, pixels = self.measure(text, size, bold), round(size * self.scale)
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        place = self._place((text, pixels, bold), lambda: _lettering(text, pixels, bold))
        self._stamp(place, left * self.scale, y * self.scale - place[3] / 2, colour)
        return width

    def wrap(self, text: str, width: float, size: float = 20) -> list[str]:
        """The lines of a text that is to fit a width. Only a word that is too long is broken."""
        lines = []
        for paragraph in text[:4000].split("\n"):
            line = ""
            for word in paragraph.split(" "):
                if line and self.measure(f"{line} {word}", size) > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
                while len(line) > 1 and (length := self.measure(line, size)) > width:
                    cut = max(int(min(len(line), _LONGEST_TEXT) * 0.9 * width / length), 1)
                    lines.append(line[:cut])
                    line = line[cut:]
            lines.append(line)
        return lines

    def icon(
        self,
        picture: str | Path,
        x: float,
        y: float,
        size: float,
        colour: Colour = theme.WHITE,
        angle: float = 0,
    ) -> None:
        """A built-in picture or a file, centred, with its longer side this long."""
        pixels = min(max(round(size * self.scale), 8), _ATLAS_SIDE // 2 - 2)

        def scaled() -> Image.Image:
            path = picture if isinstance(picture, Path) else ASSETS / "images" / f"{picture}.png"
            with Image.open(path) as image:
                premultiplied = image.convert("RGBA").convert("RGBa")
            return ImageOps.contain(premultiplied, (pixels, pixels), Image.Resampling.LANCZOS)

        place = self._place((picture, pixels), scaled)
        self._stamp(
            place, x * self.scale - place[2] / 2, y * self.scale - place[3] / 2, colour, angle
        )

    def flush(self) -> None:
        width, height = self.pixels
        self._ctx.active_framebuffer.viewport = 0, 0, width, height
        self._atlas.use(0)
        view = width / 2, height / 2, 2 / width, -2 / height
        self._program.draw(np.array(self._quads, np.float32), view)
        self._quads.clear()

    def _stamp(
        self,
        place: tuple[int, int, int, int],
        left: float,
        top: float,
        colour: Colour,
        angle: float = 0,
    ) -> None:
        (x, y, width, height), (across, down) = place, self._atlas.size
        source = x / across, y / down, width / across, height / down
        # On whole pixels, or text would blur.
        centre = round(left) + width / 2, round(top) + height / 2
        self._quads.append((*centre, width, height, angle, *source, *colour))

    def _place(self, key: Hashable, make: Callable[[], Image.Image]) -> tuple[int, int, int, int]:
        """Where in the atlas a picture is. The atlas fills shelf by shelf, and then starts over."""
        if key not in self._placed:
            image = make()
            padded = image.crop((-1, -1, image.width + 1, image.height + 1))
            if self._shelf_x + padded.width > self._atlas.width:
                self._shelf_x, self._shelf_y = 0, self._shelf_y + self._shelf_height
                self._shelf_height = 0
            if self._shelf_y + padded.height > self._atlas.height:
                self.flush()
                self._placed.clear()
                self._shelf_x = self._shelf_y = self._shelf_height = 0
            self._atlas.write(
                padded.tobytes(), viewport=(self._shelf_x, self._shelf_y, *padded.size)
            )
            self._placed[key] = self._shelf_x + 1, self._shelf_y + 1, *image.size
            self._shelf_x += padded.width
            self._shelf_height = max(self._shelf_height, padded.height)
        return self._placed[key]
