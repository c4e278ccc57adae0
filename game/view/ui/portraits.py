"""A body's picture in its player's colour, for menus."""

import numpy as np
from PIL import Image

from game.components.body import PAINT_BLUE, PLAYER_COLOURS
from game.view.ui.atlas import Picture, fitted
from game.view.ui.canvas import Canvas

BODIES = {"snake": "snake_head", "car": "car", "walker": "walker", "gunship": "gunship"}  # pictures
_SIZE = 76  # canvas units


def draw_portrait(
    canvas: Canvas, picture: Picture, seat: int, x: float, y: float, angle: float
) -> None:
    pixels = max(round(_SIZE * canvas.scale), 8)
    paint = PLAYER_COLOURS[seat % len(PLAYER_COLOURS)]
    key = picture, pixels, paint
    canvas.image(key, lambda: _repainted(fitted(picture, pixels), paint), x, y, angle=angle)


def _repainted(image: Image.Image, paint: int) -> Image.Image:
    """What sprite.frag does on the map. The image is premultiplied."""
    blue, wanted = (np.array([*each.to_bytes(3, "big")], float) for each in (PAINT_BLUE, paint))
    pixels = np.array(image, float)
    blueness = np.maximum(pixels[..., 2:3] - pixels[..., :1], 0) / (blue[2] - blue[0])
    pixels[..., :3] = (pixels[..., :3] + (wanted - blue) * blueness).clip(0, pixels[..., 3:])
    return Image.frombytes("RGBa", image.size, pixels.astype(np.uint8).tobytes())
