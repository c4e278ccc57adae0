"""A texture array of the pictures in use. A level shows few of the hundreds that there are."""

from collections.abc import Callable

import numpy as np
from arcade import ArcadeContext
from arcade.gl import TextureArray
from PIL import Image
from pyglet import gl

from game.engine.quads import QuadRecords, Quads, as_records
from game.util.kernel import kernel
from game.util.kernel_types import Ints

SIDE = 128  # px of a slot; a power of two, which can be halved down to one
SLOTS = 11  # the texture unit of the table that gives each picture's slot
_FIRST_SLOTS = 128
_PIXELS = gl.GL_RGBA, gl.GL_UNSIGNED_BYTE


class PictureSlots:
    """A picture is loaded when it is first drawn, in place of the one that has waited longest."""

    def __init__(self, ctx: ArcadeContext, count: int, load: Callable[[int], Image.Image]) -> None:
        """`load` gives one of so many pictures, as a premultiplied square."""
        self._ctx, self._load = ctx, load
        self._slot_of = np.full(count, -1, np.int64)
        self._drawn_at = np.zeros(count, np.int64)  # in draws, by picture
        self._draws = 0
        self._texture = self._new_texture(min(count, _FIRST_SLOTS))
        self._table = ctx.texture((count, 1), components=1, dtype="f4")

    def bind(self, quads: Quads) -> Quads:
        """Have the pictures of these ready to draw, and give them back."""
        self._draws += 1
        self._table.use(SLOTS)
        self._texture.use(0)
        if note_drawn(as_records(quads), self._draws, self._drawn_at, self._slot_of):
            self._take_in((self._drawn_at == self._draws).nonzero()[0])
        return quads

    @property
    def room_ahead(self) -> int:
        """How many may be loaded before they are drawn, without pushing out those that are."""
        return self._texture.layers * 7 // 8

    def preload(self, number: int) -> bool:
        """Says whether it had to."""
        self._drawn_at[number] = self._draws
        if is_missing := self._slot_of.item(number) < 0:
            self._texture.use(0)
            self._take_in(np.array([number]))
        return bool(is_missing)

    def _take_in(self, numbers: Ints) -> None:
        if len(numbers) > self._texture.layers:
            self._texture = self._new_texture(min(2 * len(numbers), len(self._slot_of)))
            self._slot_of.fill(-1)
        for number in numbers[self._slot_of[numbers] < 0].tolist():
            held = np.flatnonzero(self._slot_of >= 0)
            if (slot := len(held)) == self._texture.layers:
                oldest = held[self._drawn_at[held].argmin()]
                slot, self._slot_of[oldest] = self._slot_of.item(oldest), -1
            _write(slot, self._load(number))
            self._slot_of[number] = slot
        self._table.write(self._slot_of.astype(np.float32).tobytes())

    def _new_texture(self, slots: int) -> TextureArray:
        """It is left bound."""
        ctx, edge = self._ctx, self._ctx.CLAMP_TO_EDGE
        texture = ctx.texture_array((SIDE, SIDE, slots), wrap_x=edge, wrap_y=edge)
        texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
        texture.use(0)
        for level in range(1, SIDE.bit_length()):
            size = SIDE >> level, SIDE >> level, slots
            gl.glTexImage3D(gl.GL_TEXTURE_2D_ARRAY, level, gl.GL_RGBA8, *size, 0, *_PIXELS, None)
        return texture


@kernel
def note_drawn(quads: QuadRecords, now: int, drawn_at: Ints, slot_of: Ints) -> bool:
    """And say whether the picture of any has no slot."""
    is_any_missing = False
    for index in range(len(quads)):
        picture = int(quads[index].picture)
        if drawn_at[picture] != now:
            drawn_at[picture] = now
            is_any_missing = is_any_missing or slot_of[picture] < 0
    return is_any_missing


def _write(slot: int, picture: Image.Image) -> None:
    """Pillow makes the smaller levels, many times faster than a software renderer."""
    for level in range(SIDE.bit_length()):
        picture = picture.reduce(2) if level else picture
        box = 0, 0, slot, *picture.size, 1
        gl.glTexSubImage3D(gl.GL_TEXTURE_2D_ARRAY, level, *box, *_PIXELS, picture.tobytes())
