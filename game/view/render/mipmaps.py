"""Texture arrays whose smaller levels Pillow makes, many times faster than a software renderer."""

from collections.abc import Sequence

from arcade import ArcadeContext
from arcade.gl import TextureArray
from PIL import Image
from pyglet import gl


def mipmapped_array(ctx: ArcadeContext, side: int, layers: Sequence[bytes]) -> TextureArray:
    """Of premultiplied squares. `side` is a power of two, so that no layer bleeds into the next."""
    pixels, count, edge = b"".join(layers), len(layers), ctx.CLAMP_TO_EDGE
    texture = ctx.texture_array((side, side, count), data=pixels, wrap_x=edge, wrap_y=edge)
    texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
    texture.use(0)
    column = Image.frombytes("RGBa", (side, side * count), pixels)
    for level in range(1, side.bit_length()):
        column = column.reduce(2)
        gl.glTexImage3D(
            *(gl.GL_TEXTURE_2D_ARRAY, level, gl.GL_RGBA8, column.width, column.width, count, 0),
            *(gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, column.tobytes()),
        )
    return texture
