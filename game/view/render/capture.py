"""A frame as a picture."""

from collections.abc import Callable

from PIL import Image

from game.view.desktop.base import SIZE
from game.view.window import GameWindow


def capture(
    window: GameWindow, draw: Callable[[], object], size: tuple[int, int] = SIZE
) -> Image.Image:
    """`size` is in pixels, so the picture is the same on any screen."""

    def draw_frame() -> None:
        window.paint_background(size)
        draw()
        window.ui.flush()

    return _drawn(window, draw_frame, size, "RGBA").convert("RGB")


def capture_clear(
    window: GameWindow, draw: Callable[[], object], size: tuple[int, int]
) -> Image.Image:
    """See-through where nothing is drawn."""
    return _drawn(window, draw, size, "RGBa").convert("RGBA")


def _drawn(
    window: GameWindow, draw: Callable[[], object], size: tuple[int, int], mode: str
) -> Image.Image:
    # A hidden window's own pixels are undefined.
    with window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)]).activate() as target:
        target.clear(color=(0, 0, 0, 0))
        draw()
        picture = Image.frombytes(mode, size, target.read(components=4))
    window.ctx.gc()
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
