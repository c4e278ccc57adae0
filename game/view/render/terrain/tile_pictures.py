"""The pictures that a level or a mod gives its tiles, each with its own pixels."""

from collections.abc import Sequence
from math import isqrt

import numpy as np
from arcade import ArcadeContext

from game.view.render.pictures import Pictures

_MOST_TEXELS = 2**25  # 128 MB; beyond that, the largest pictures are shrunk
_LARGEST = 1024  # px, as the largest tile


class TilePictures:
    def __init__(self, ctx: ArcadeContext, pictures: Pictures, names: Sequence[str]) -> None:
        self.number_of = {name: number for number, name in enumerate(names, 1)}
        count = max(len(names), 1)
        largest = min(isqrt(_MOST_TEXELS // count), _LARGEST)
        images = [np.asarray(pictures.full_size(name, largest).convert("RGBa")) for name in names]
        side = max((len(image) for image in images), default=1)
        layers = np.zeros((count, side, side, 4), np.uint8)
        sizes = np.ones(count, np.float32)
        for layer, image in enumerate(images):
            layers[layer, : len(image), : len(image)], sizes[layer] = image, len(image)
        self.layers = ctx.texture_array((side, side, count), data=layers.tobytes())
        self.sizes = ctx.texture((count, 1), components=1, dtype="f4", data=sizes.tobytes())
