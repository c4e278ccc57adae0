"""The pictures of a level's layers, each with its own pixels, packed into one texture."""

from collections.abc import Mapping
from math import ceil

from PIL import Image

from game.view.render.pictures import UNREADABLE, Pictures

Shot = tuple[str, int]  # a picture's name, and a frame of it
Rect = tuple[int, int, int, int]  # left, top, width and height
_SIDE = 4096  # px
_SHARPEST = 2.0  # texels a map pixel; more would only shimmer


def pack(pictures: Pictures, widths: Mapping[Shot, float]) -> tuple[Image.Image, dict[Shot, Rect]]:
    """`widths` has how wide each is drawn at most. All shrink alike if they do not fit."""
    sizes = {}
    for shot, drawn in widths.items():
        width, height = pictures.size(shot[0])
        share = min(_SHARPEST * drawn / width, 1.0, _SIDE / max(width, height))
        sizes[shot] = width * share, height * share
    share = 1.0
    while (places := _shelved(sizes, share)) is None:
        share *= 0.8
    right = max((left + width for left, _, width, _ in places.values()), default=1)
    bottom = max((top + height for _, top, _, height in places.values()), default=1)
    atlas = Image.new("RGBa", (right, bottom))
    for shot, (left, top, width, height) in sorted(places.items()):
        try:
            image = pictures.own_pixels(*shot).convert("RGBa")
        except UNREADABLE:  # it was there a moment ago
            continue
        atlas.paste(image.resize((width, height), Image.Resampling.HAMMING), (left, top))
    return atlas, places


def _shelved(sizes: Mapping[Shot, tuple[float, float]], share: float) -> dict[Shot, Rect] | None:
    places, left, top, shelf = {}, 0, 0, 0
    for shot in sorted(sizes, key=lambda shot: -sizes[shot][1]):
        width, height = (min(max(ceil(side * share), 1), _SIDE) for side in sizes[shot])
        if left + width > _SIDE:
            left, top, shelf = 0, top + shelf, 0
        places[shot] = left, top, width, height
        left, shelf = left + width, max(shelf, height)
    return places if top + shelf <= _SIDE else None
