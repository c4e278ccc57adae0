"""The world's pictures, as the layers of one texture array."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game.ecs.columns import text_code
from game.level.definitions import Cutout
from game.level.images import FORMATS

SIDE = 128  # px of a layer
Files = Mapping[str, Path | Cutout]  # by the picture's name


@lru_cache(maxsize=512)
def _layer_bytes(cutout: Cutout, modified: int) -> bytes:
    square = _square(cutout)
    if cutout.over:
        square = Image.alpha_composite(_square(cutout.over), square)
    return square.convert("RGBa").tobytes()


def _square(cutout: Cutout) -> Image.Image:
    image = _decoded(cutout.file, cutout.file.stat().st_mtime_ns).crop(cutout.box)
    if cutout.transparent >= 0:
        pixels = np.array(image)
        pixels[(pixels[..., :3] == tuple(cutout.transparent.to_bytes(3))).all(axis=2)] = 0
        image = Image.fromarray(pixels)
    if cutout.stretch:
        return image.resize((SIDE, SIDE), _filter_for(image))
    return ImageOps.pad(image, (SIDE, SIDE), _filter_for(image), (0, 0, 0, 0))


@lru_cache(maxsize=4)  # hundreds of tiles are cut from one sheet
def _decoded(file: Path, modified: int) -> Image.Image:
    with Image.open(file, formats=FORMATS) as image:
        decoded: Image.Image = image.convert("RGBA")
    return decoded


def _filter_for(image: Image.Image) -> Image.Resampling:
    """Small pictures are pixel art, which smoothing would smear."""
    return Image.Resampling.NEAREST if max(image.size) <= SIDE / 2 else Image.Resampling.LANCZOS


class Pictures:
    def __init__(self, ctx: ArcadeContext, files: Files, warn: Callable[[str], None]) -> None:
        self.files = files
        layers = {}
        for name, file in files.items():
            cutout = file if isinstance(file, Cutout) else Cutout(file)
            try:
                layers[name] = _layer_bytes(cutout, cutout.file.stat().st_mtime_ns)
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
                warn(f"{cutout.file}: cannot be shown: {error}")
        names = sorted(layers, key=text_code)
        self._layer_of = {name: layer for layer, name in enumerate(names)}
        self.codes: NDArray[np.float64] = np.array([text_code(name) for name in names])
        self.texture = ctx.texture_array(
            (SIDE, SIDE, len(names)),
            data=b"".join(layers[name] for name in names),
            wrap_x=ctx.CLAMP_TO_EDGE,
            wrap_y=ctx.CLAMP_TO_EDGE,
        )
        self.texture.build_mipmaps()
        self.texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR

    def layer(self, name: str, otherwise: str = "box") -> int:
        return self._layer_of.get(name, self._layer_of.get(otherwise, 0))
