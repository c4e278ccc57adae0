"""The world's pictures, as the layers of one texture array."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game.core.columns import text_code

SIDE = 128  # px of a layer


@lru_cache(maxsize=512)
def _layer_bytes(path: Path, modified: int) -> bytes:
    with Image.open(path) as image:
        square = ImageOps.pad(image.convert("RGBA"), (SIDE, SIDE), _filter_for(image), (0, 0, 0, 0))
        return square.convert("RGBa").tobytes()


def _filter_for(image: Image.Image) -> Image.Resampling:
    """Small pictures are pixel art, which smoothing would smear."""
    return Image.Resampling.NEAREST if max(image.size) <= SIDE / 2 else Image.Resampling.LANCZOS


class Pictures:
    def __init__(
        self, ctx: ArcadeContext, files: Mapping[str, Path], warn: Callable[[str], None]
    ) -> None:
        self.files = files
        layers = {}
        for name, path in files.items():
            try:
                layers[name] = _layer_bytes(path, path.stat().st_mtime_ns)
            except (OSError, ValueError, Image.DecompressionBombError) as error:
                warn(f"{path}: cannot be shown: {error}")
        names = sorted(layers, key=text_code)
        self._layer_of = {name: layer for layer, name in enumerate(names)}
        self._codes = np.array([text_code(name) for name in names])
        self.texture = ctx.texture_array(
            (SIDE, SIDE, len(names)),
            data=b"".join(layers[name] for name in names),
            wrap_x=ctx.CLAMP_TO_EDGE,
            wrap_y=ctx.CLAMP_TO_EDGE,
        )
        self.texture.build_mipmaps()
        self.texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR

    def layer(self, name: str, otherwise: str = "box") -> int:
        return self._layer_of.get(name, self._layer_of[otherwise])

    def layers(self, codes: NDArray[np.float64]) -> NDArray[np.intp]:
        """For a column of Sprite.image."""
        layers = np.minimum(self._codes.searchsorted(codes), len(self._codes) - 1)
        return np.where(self._codes[layers] == codes, layers, self.layer("box"))
