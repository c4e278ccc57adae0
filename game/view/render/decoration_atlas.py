"""The pictures of a level's layers, each with its own pixels, packed into one texture."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from PIL import Image

from game.level.decoration import Region
from game.view.render.pictures import UNREADABLE, Pictures

_SIDE = 8192  # px, which graphics cards with OpenGL 3.3 hold
_SHARPEST = 2.0  # texels a map pixel; more would only shimmer


class Shot(NamedTuple):
    name: str  # of a picture
    frame: int
    region: Region


def pack(
    pictures: Pictures, widths: Mapping[Shot, float]
) -> tuple[Image.Image, dict[Shot, Region]]:
    """`widths` has how wide each is drawn at most. All shrink alike if they do not fit."""
    sizes = {}
    for shot, drawn in widths.items():
        width, height = shot.region[2:]
        share = min(_SHARPEST * drawn / width, 1.0, _SIDE / max(width, height))
        sizes[shot] = width * share, height * share
    share = 1.0
    while (places := _shelved(sizes, share)) is None:
        share *= 0.8
    right = max((left + width for left, _, width, _ in places.values()), default=1)
    bottom = max((top + height for _, top, _, height in places.values()), default=1)
    atlas = Image.new("RGBa", (right, bottom))
    whole = lru_cache(maxsize=1)(pictures.own_pixels)  # hundreds are cut from one sheet
    for shot, (left, top, width, height) in sorted(places.items()):
        x, y, across, down = shot.region
        try:
            sheet = whole(shot.name, shot.frame)
            box = (
                x,
                y,
                min(x + across, max(sheet.width, x + 1)),
                min(y + down, max(sheet.height, y + 1)),
            )
            image = sheet.crop(box).convert("RGBa")
        except UNREADABLE:  # it was there a moment ago
            continue
        atlas.paste(image.resize((width, height), Image.Resampling.HAMMING), (left, top))
    return atlas, places


def _shelved(sizes: Mapping[Shot, tuple[float, float]], share: float) -> dict[Shot, Region] | None:
    places, left, top, shelf = {}, 0, 0, 0
    side = min(sqrt(sum(width * height for width, height in sizes.values())) * 1.5, _SIDE)
    for shot in sorted(sizes, key=lambda shot: -sizes[shot][1]):
        width, height = (min(max(ceil(side * share), 1), _SIDE) for side in sizes[shot])
        if left and left + width > side:
            left, top, shelf = 0, top + shelf, 0
        places[shot] = left, top, width, height
        left, shelf = left + width, max(shelf, height)
    return places if top + shelf <= _SIDE else None
