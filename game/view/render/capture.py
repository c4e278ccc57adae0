"""A frame as a picture."""

from collections.abc import Callable

from PIL import Image

from game.view.desktop.base import SIZE
from game.view.window import GameWindow


def capture(
    window: GameWindow, draw: Callable[[], object], size: tuple[int, int] = SIZE
) -> Image.Image:
    """`size` is in pixels, so the picture is the same on any screen."""
    # A hidden window's own pixels are undefined.
    with window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)]).activate() as target:
        window.paint_background(size)
        draw()
        window.ui.flush()
        picture = Image.frombytes("RGBA", size, target.read(components=4)).convert("RGB")
    window.ctx.gc()
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
