"""`Draw`, with which a piece or a mod adds to the picture."""

import math
import struct
from collections.abc import Iterable
from operator import add, mul
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from game.components.body import PAINT_BLUE
from game.ecs.entities import Rows
from game.engine import quads as q
from game.engine.quads import Quads
from game.util.colours import parse_colour
from game.util.kernel_types import Floats

T = TypeVar("T")
Colour = str | ArrayLike  # "#rrggbb" or 0xRRGGBB
Align = Literal["left", "centre", "right"]
WHITE = 0xFFFFFF
_MOST_SHAPES, _MOST_TEXTS = 500_000, 50_000  # from one function in one frame
_PLAIN_NUMBERS = frozenset([int, float, bool, np.float64, np.float32, np.int64])
_DEGREES = 180 / np.pi  # in a radian
_FARTHEST = 1e30  # within what 32 bits hold
_QUAD, _ROW = struct.Struct(f"{q.QUAD_FLOATS}f"), np.dtype((np.float32, q.QUAD_FLOATS))


class Text(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    colour: int
    opacity: float
    align: Align


class Frame(Protocol):
    """What the view knows of the moment that it shows."""

    time: float
    is_calm: bool
    viewer: int | None
    tile_size: float

    def bounds(self) -> tuple[float, float, float, float]: ...
    def screen_size(self) -> tuple[float, float]: ...
    def to_screen(self, x: Any, y: Any) -> tuple[Any, Any]: ...
    def recent(self, kind: type[T], seconds: float, most: int) -> list[tuple[float, T]]: ...
    def place(self, entity: int) -> tuple[float, float]: ...
    def size(self, entity: int) -> float: ...
    def heading(self, entity: int) -> float: ...
    def places(self, rows: Rows) -> tuple[Floats, Floats]: ...
    def visible(self, kind: type, margin: float) -> list[int]: ...
    def picture(self, name: str, frame: Any = 0) -> tuple[Any, float, float]: ...
    def sprites(self, entities: Iterable[int]) -> tuple[Quads, Rows]: ...
    def sprite(self, entity: int) -> Quads | None: ...
    def join(self, entities: Iterable[int]) -> None: ...


class Draw:
    """Handed to a drawing. Wherever it takes a number it takes an array too, for many at once.

    A colour is 0xRRGGBB or "#rrggbb".
    """

    def __init__(self, frame: Frame) -> None:
        self._frame, self._numbers = frame, bytearray()
        self.texts: list[Text] = []
        self.has_cones = False
        self.time = frame.time  #: Seconds. It runs smoothly between ticks, and stops in a pause.
        self.is_calm = frame.is_calm  #: Whether the player has asked for reduced motion.
        self.viewer = frame.viewer  #: The body of the player whose view this is, or None.

    @property
    def is_empty(self) -> bool:
        return not (self._numbers or self.texts)

    @property
    def quads(self) -> Quads:
        return np.frombuffer(self._numbers[:], _ROW)

    @property
    def view(self) -> tuple[float, float, float, float]:
        """The part of the map that shows: left, top, right and bottom."""
        return self._frame.bounds()

    @property
    def width(self) -> float:
        """Of the screen, in its own units."""
        return self._frame.screen_size()[0]

    @property
    def height(self) -> float:
        """Of the screen, in its own units: at least 960 by 720."""
        return self._frame.screen_size()[1]

    def to_screen(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Where a point of the map is on the screen."""
        return self._frame.to_screen(x, y)

    def visible(self, kind: type, margin: float = 60.0) -> list[int]:
        """The entities with this component that are in view, or this many px beyond it."""
        return self._frame.visible(kind, margin)

    def place(self, entity: int) -> tuple[float, float]:
        """Where an entity is drawn, which is between its last two Positions."""
        return self._frame.place(entity)

    def places(self, rows: Rows) -> tuple[Floats, Floats]:
        """The same as `place` for `world.rows_with(…)`, as arrays of x and y."""
        return self._frame.places(rows)

    def heading(self, entity: int) -> float:
        """How an entity's picture is turned, between two ticks."""
        return self._frame.heading(entity)

    def size(self, entity: int) -> float:
        """The width of its picture, or 0."""
        return self._frame.size(entity)

    def recent(self, kind: type[T], seconds: float, most: int = 1000) -> list[tuple[float, T]]:
        """The newest events of this class in the last seconds, oldest first, each after its age."""
        return self._frame.recent(kind, seconds, most)

    def line(
        self, x: Any, y: Any, to_x: Any, to_y: Any, width: Any = 2.0, *,
        colour: Colour = WHITE, opacity: Any = 1.0,
    ) -> None:  # fmt: skip
        """A line with round ends."""
        dx, dy = _numbers(to_x) - _numbers(x), _numbers(to_y) - _numbers(y)
        maths = math if type(dx + dy) in _PLAIN_NUMBERS else np
        place = x + dx / 2, y + dy / 2, maths.hypot(dx, dy) + width, width
        self._add(place, maths.atan2(dy, dx) * _DEGREES, colour, opacity, q.BOX, width)

    def circle(
        self, x: Any, y: Any, radius: Any, *,
        outline: Any = 0.0, colour: Colour = WHITE, opacity: Any = 1.0,
    ) -> None:  # fmt: skip
        """A disc; with an `outline`, only a rim of that width."""
        side = _diameter(radius)
        self._add((x, y, side, side), 0, colour, opacity, q.BOX, side, outline)

    def rect(
        self, left: Any, top: Any, width: Any, height: Any, *,
        outline: Any = 0.0, corner: Any = 0.0, colour: Colour = WHITE, opacity: Any = 1.0,
    ) -> None:  # fmt: skip
        """A filled box; with an `outline`, only a rim. `corner` is the radius of its corners."""
        width, height = _numbers(width), _numbers(height)
        place = left + width / 2, top + height / 2, abs(width), abs(height)
        self._add(place, 0, colour, opacity, q.BOX, corner, outline)

    def arc(
        self, x: Any, y: Any, radius: Any, start: Any, end: Any, *,
        outline: Any = 0.0, colour: Colour = WHITE, opacity: Any = 1.0,
    ) -> None:  # fmt: skip
        """The slice of a circle between two headings."""
        side, half = _diameter(radius), (_numbers(end) - _numbers(start)) / 2
        self._add((x, y, side, side), start + half, colour, opacity, q.ARC, abs(half), outline)

    def cone(
        self, x: Any, y: Any, radius: Any, heading: Any, angle: Any, *,
        colour: Colour = WHITE, opacity: Any = 1.0,
    ) -> None:  # fmt: skip
        """What an eye sees: it stops at walls, and fades with distance."""
        self.has_cones = True
        self._add((x, y, radius, radius), heading, colour, opacity, q.CONE, angle)

    def glow(
        self, x: Any, y: Any, radius: Any, *, colour: Colour = WHITE, opacity: Any = 1.0
    ) -> None:
        """A soft spot of light, which brightens what is under it."""
        side = _diameter(radius)
        self._add((x, y, side, side), 0, colour, opacity, q.GLOW)

    def image(
        self, x: Any, y: Any, name: str, *, width: Any = None, height: Any = None, angle: Any = 0.0,
        frame: Any = 0, colour: Colour = WHITE, paint: Colour = PAINT_BLUE, opacity: Any = 1.0,
    ) -> None:  # fmt: skip
        """Centred, and by default as wide as a tile. `colour` is a Sprite's `tint`.

        A `width` below 0 mirrors it, left to right.
        """
        layer, across, down = self._frame.picture(name, frame)
        width = self._frame.tile_size if width is None else _numbers(width)
        size = (width, abs(width)) if height is None else (width / across, _numbers(height) / down)
        self._add((x, y, *size), angle, colour, opacity, q.IMAGE, picture=layer, paint=paint)

    def text(
        self, x: float, y: float, text: object, *, size: float = 14.0, align: Align = "centre",
        colour: str | int = WHITE, opacity: float = 1.0,
    ) -> None:  # fmt: skip
        """One line, over all the shapes."""
        x, y, size, opacity = (float(_finite(each)) for each in (x, y, size, opacity))
        if align not in ("left", "centre", "right"):
            raise ValueError(f'align is "left", "centre" or "right", not {align!r}')
        if len(self.texts) >= _MOST_TEXTS:
            raise ValueError(f"it passed the limit of {_MOST_TEXTS:,} texts in a frame")
        self.texts.append(Text(x, y, str(text), size, int(_rgb(colour)), opacity, align))

    def restyle(
        self, entities: int | Iterable[int], *, image: str | None = None,
        colour: Colour | None = None, opacity: Any = None, flash: Any = None, scale: Any = None,
        dx: Any = None, dy: Any = None, frame: Any = 0, mirrored: Any = False,
    ) -> None:  # fmt: skip
        """Change how sprites look in this frame alone. `flash` runs from 0 to 1, which is white.

        `frame` is of the `image` that is given. One that is `mirrored` faces the other way.
        """
        given = [
            (q.PICTURE, None, None if image is None else self._frame.picture(image, frame)[0]),
            (q.COLOUR, None, None if colour is None else _rgb(colour)),
            (q.FLASH, None, flash),
            (q.OPACITY, mul, opacity),
            (q.WIDTH, mul, scale),
            (q.HEIGHT, mul, scale),
            (q.WIDTH, mul, None if mirrored is False else np.where(mirrored, -1, 1)),
            (q.X, add, dx),
            (q.Y, add, dy),
        ]
        changes = [(column, how, _finite(it)) for column, how, it in given if it is not None]
        if type(entities) is int and all(type(it) in _PLAIN_NUMBERS for _, _, it in changes):
            if (sprite := self._frame.sprite(entities)) is not None:
                for column, combine, value in changes:
                    sprite[column] = combine(sprite.item(column), value) if combine else value
            return
        listed = entities if isinstance(entities, Iterable) else [entities]
        sprites, places = self._frame.sprites(listed)
        is_drawn = places >= 0
        places = places[is_drawn]
        for column, combine, value in changes:
            values, cells = value[is_drawn] if np.ndim(value) else value, sprites[:, column]
            cells[places] = combine(cells[places], values) if combine else values

    def join(self, entities: Iterable[int]) -> None:
        """Show a row of sprites as one ribbon in this frame. The first stays, as its head.

        As for a Trail, their picture NAME needs a strip called NAME_ribbon.
        """
        self._frame.join(entities)

    def _add(
        self, place: tuple[Any, ...], angle: Any, colour: Colour, opacity: Any, form: int,
        a: Any = 0, b: Any = 0, picture: Any = 0, paint: Colour = PAINT_BLUE,
    ) -> None:  # fmt: skip
        fields = *place, angle, picture, _rgb(colour), opacity, 0, _rgb(paint), 0, form, a, b, 0, 0
        is_one = _PLAIN_NUMBERS.issuperset(map(type, fields))
        if is_one and math.hypot(*fields) < _FARTHEST:
            self._numbers += _QUAD.pack(*fields)
        else:
            self._numbers += _finite(_rows_of(fields)).tobytes()
        if len(self._numbers) > _MOST_SHAPES * _QUAD.size:
            raise ValueError(f"it passed the limit of {_MOST_SHAPES:,} shapes in a frame")


def _rows_of(fields: tuple[Any, ...]) -> Quads:
    """One for each item of those that are arrays."""
    arrays = {n: field for n, field in enumerate(fields) if type(field) not in _PLAIN_NUMBERS}
    rows = np.empty((*np.broadcast(0, *arrays.values()).shape, q.QUAD_FLOATS), np.float32)
    rows[...] = [0 if n in arrays else field for n, field in enumerate(fields)]
    for column, field in arrays.items():
        rows[..., column] = field
    return rows


def _numbers(values: Any) -> Any:
    """Ready for arithmetic. One number stays as it is, since NumPy would take ten times as long."""
    return values if type(values) in _PLAIN_NUMBERS else np.asarray(values, np.float64)


def _diameter(radius: Any) -> Any:
    """It is 0 for a radius below 0."""
    radius = _numbers(radius)
    return radius + abs(radius)


def _finite(values: Any) -> Any:
    if type(values) in _PLAIN_NUMBERS and -_FARTHEST < values < _FARTHEST:
        return values
    numbers = np.asarray(values, np.float32)
    # The sum of their squares nearly always settles it, in one quick call.
    if not (np.vdot(numbers, numbers) < _FARTHEST or (np.abs(numbers) < _FARTHEST).all()):
        raise ValueError("a drawing takes finite numbers, and was given NaN, infinity or None")
    return numbers


def _rgb(colour: Colour) -> Any:
    if type(colour) is int:
        return colour & WHITE
    if isinstance(colour, str):
        return parse_colour(colour)
    if isinstance(colour, tuple):  # it would be read as three colours, and not red, green and blue
        raise ValueError(f'a colour is 0xRRGGBB or "#rrggbb", not {colour!r}')
    return np.mod(colour, WHITE + 1)
