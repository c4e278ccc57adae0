"""What every frame asks of OpenGL several times, without the cost of arcade's general forms."""

from collections.abc import Sequence
from typing import Any

from arcade import ArcadeContext
from arcade.gl import Buffer
from numpy.typing import NDArray
from pyglet import gl


def refill(buffer: Buffer, numbers: NDArray[Any]) -> None:
    """With new memory, so that nothing waits for what is being drawn from the old."""
    assert numbers.flags.c_contiguous
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer.glo)  # type: ignore[attr-defined]
    gl.glBufferData(gl.GL_ARRAY_BUFFER, numbers.nbytes, numbers.ctypes.data, gl.GL_STREAM_DRAW)


def clear(colour: Sequence[float]) -> None:
    """The viewport."""
    gl.glClearColor(*colour)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def set_viewport(ctx: ArcadeContext, viewport: tuple[int, int, int, int]) -> None:
    if ctx.active_framebuffer.viewport != viewport:
        ctx.active_framebuffer.viewport = viewport


def blend(ctx: ArcadeContext, factors: tuple[int, int] | None) -> None:
    """Of what is drawn next, and of what is there. With None, the one replaces the other."""
    if bool(factors) != ctx.is_enabled(ctx.BLEND):
        (ctx.enable if factors else ctx.disable)(ctx.BLEND)
    if factors and factors != ctx.blend_func:
        ctx.blend_func = factors
