"""A frame as a picture."""

from collections.abc import Callable

from PIL import Image

from game.view.window import GameWindow


def capture(window: GameWindow, draw: Callable[[], object]) -> Image.Image:
    size = window.get_framebuffer_size()
    # A hidden window's own pixels are undefined.
    with window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)]).activate() as target:
        window.paint_background()
        draw()
        window.ui.flush()
        picture = Image.frombytes("RGBA", size, target.read(components=4)).convert("RGB")
    window.ctx.gc()
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
