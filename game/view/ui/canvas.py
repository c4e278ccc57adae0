"""Drawing the interface: panels, text and icons."""

import re
from collections.abc import Callable, Hashable
from math import atan2, degrees, hypot
from typing import Literal

from PIL import Image

from game.view.ui import atlas, theme
from game.view.ui.box import Box as Box
from game.view.ui.lettering import Face, length_of, picture_of
from game.view.ui.surface import Surface
from game.view.ui.theme import Colour

Align = Literal["left", "centre", "right"]
ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0}  # the share of a width that lies before x
_LONGEST_TEXT = 300  # characters; more could not fit on a line
_DIGIT = 0.58  # of the text's size
_CELLS = re.compile(r"\d|\D+")  # each digit, and what lies between them
_PANEL, _SHADOW, _RING, _RAYS, _SNAKESKIN = range(-1, -6, -1)  # canvas.frag's shapes


class Canvas(Surface):
    is_plain = False  # sets all but bold text in a plain typeface, for small print and code

    def panel(
        self,
        box: Box,
        colour: Colour = theme.PANEL,
        radius: float = 10,
        outline: float = 0,
        *,
        shade: float = 0,
        angle: float = 0,
    ) -> None:
        """With an `outline`, only a rim of that width. `shade` darkens it towards its foot."""
        rim = max(outline * self.scale, 1) if outline else 0
        self._shape(box, (_PANEL, radius * self.scale * self._pose[2], rim, shade), colour, angle)

    def shadow(self, box: Box, colour: Colour, radius: float, blur: float) -> None:
        source = _SHADOW, radius * self.scale, blur * self.scale, 0
        self._shape(box.inset(-blur), source, colour)

    def ring(self, box: Box, colour: Colour, width: float, share: float = 1.0) -> None:
        """Clockwise from the top, for a share of the way round."""
        self._shape(box, (_RING, width * self.scale, share, 0), colour)

    def rays(self, box: Box, colour: Colour, angle: float) -> None:
        self._shape(box, (_RAYS, 12, 0, 0), colour, angle)

    def snakeskin(
        self, colour: Colour = theme.GROUND, box: Box | None = None, angle: float = 0
    ) -> None:
        """The ground of every menu."""
        drift = self.clock.idle * 7 * self.scale
        self._shape(box or self.whole, (_SNAKESKIN, 130 * self.scale, drift, 0), colour, angle)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: Colour, width: float = 2
    ) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        box = Box.around(start[0] + dx / 2, start[1] + dy / 2, hypot(dx, dy) + width, width)
        self.panel(box, colour, width, angle=degrees(atan2(dy, dx)))

    def _face(self, bold: bool) -> Face:
        return "bold" if bold else "plain" if self.is_plain else "regular"

    def measure(self, text: str, size: float = 20, bold: bool = False) -> float:
        pixels = round(size * self.scale)
        return length_of(text[:_LONGEST_TEXT], pixels, self._face(bold)) / self.scale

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
        edged: bool = False,
    ) -> float:
        """One line, centred on `y` and cut short to fit `within`. Returns its width.

        Text that is `edged` has a dark outline, and reads on anything.
        """
        text = text[:_LONGEST_TEXT].replace("\n", " ")
        while (width := self.measure(text, size, bold)) > within and len(text) > 1:
            text = text[: max(min(int(len(text) * within / width), len(text) - 2), 0)] + "…"
        if self._is_unseen:
            return width
        pixels, face = min(round(size * self.scale), atlas.HEIGHT // 2), self._face(bold)
        edge = max(round(pixels * 0.085), 1) if edged else 0
        key = text, pixels, face, edge
        if place := self._place(key, lambda: picture_of(*key)):
            left = (x - width * ALIGNED[align]) * self.scale - edge
            self._stamp(place, left, y * self.scale - place[3] / 2, colour)
        return width

    def figures_width(self, text: str, size: float) -> float:
        return sum(self._cell(each, size) for each in _CELLS.findall(text))

    def figures(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = theme.TEXT,
        *,
        align: Align = "left",
    ) -> float:
        """Bold, with digits of one width, so that a running clock holds still."""
        width = self.figures_width(text, size)
        x -= width * ALIGNED[align]
        for each in _CELLS.findall(text):
            cell = self._cell(each, size)
            self.text(each, x + cell / 2, y, size, colour, align="centre", bold=True)
            x += cell
        return width

    def _cell(self, part: str, size: float) -> float:
        return size * _DIGIT if part.isdigit() else self.measure(part, size, bold=True)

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
        picture: atlas.Picture,
        x: float,
        y: float,
        size: float,
        colour: Colour = theme.WHITE,
        angle: float = 0,
    ) -> None:
        """Centred, with its longer side this long."""
        pixels = min(max(round(size * self.scale), 8), atlas.HEIGHT - 2)
        self.image((picture, pixels), lambda: atlas.fitted(picture, pixels), x, y, colour, angle)

    def image(
        self,
        key: Hashable,
        make: Callable[[], Image.Image],
        x: float,
        y: float,
        colour: Colour = theme.WHITE,
        angle: float = 0,
    ) -> None:
        """Centred, a pixel for a pixel. `make` gives it, premultiplied, if the key is new."""
        if self._is_unseen or (place := self._place(key, make)) is None:
            return
        left, top = x * self.scale - place[2] / 2, y * self.scale - place[3] / 2
        self._stamp(place, left, top, colour, angle)
