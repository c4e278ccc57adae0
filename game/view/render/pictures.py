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
from game.util.folders import ASSETS

_UNREADABLE = OSError, ValueError, SyntaxError, Image.DecompressionBombError
SIDE = 128  # px of a layer
Files = Mapping[str, Path | Cutout]  # by the picture's name


@lru_cache(maxsize=512)
def _layer_bytes(cutout: Cutout, modified: int) -> bytes:
    return _composed(cutout, SIDE).convert("RGBa").tobytes()


def _composed(cutout: Cutout, side: int) -> Image.Image:
    square = _square(cutout, side)
    return Image.alpha_composite(_square(cutout.over, side), square) if cutout.over else square


def _cropped(cutout: Cutout) -> Image.Image:
    return _decoded(cutout.file, cutout.file.stat().st_mtime_ns).crop(cutout.box)


def _square(cutout: Cutout, side: int) -> Image.Image:
    image = _cropped(cutout)
    if cutout.transparent >= 0:
        pixels = np.array(image)
        pixels[(pixels[..., :3] == tuple(cutout.transparent.to_bytes(3))).all(axis=2)] = 0
        image = Image.fromarray(pixels)
    if cutout.stretch:
        return image.resize((side, side), _filter_for(image, side))
    return ImageOps.pad(image, (side, side), _filter_for(image, side), (0, 0, 0, 0))


@lru_cache(maxsize=4)  # hundreds of tiles are cut from one sheet
def _decoded(file: Path, modified: int) -> Image.Image:
    with Image.open(file, formats=FORMATS) as image:
        decoded: Image.Image = image.convert("RGBA")
    return decoded


def _filter_for(image: Image.Image, side: int) -> Image.Resampling:
    """Small pictures are pixel art, which smoothing would smear."""
    return Image.Resampling.NEAREST if max(image.size) <= side / 2 else Image.Resampling.LANCZOS


class Pictures:
    def __init__(self, ctx: ArcadeContext, files: Files, warn: Callable[[str], None]) -> None:
        self.files = files
        self._cutouts: dict[str, Cutout] = {}
        layers = {}
        for name, file in files.items():
            cutout = file if isinstance(file, Cutout) else Cutout(file)
            try:
                layers[name] = _layer_bytes(cutout, cutout.file.stat().st_mtime_ns)
                self._cutouts[name] = cutout
            except _UNREADABLE as error:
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

    def has(self, name: str) -> bool:
        return name in self._cutouts

    def is_built_in(self, name: str) -> bool:
        """False if a level or a mod has put a picture of its own under that name."""
        return self._cutouts[name] == Cutout(ASSETS / "images" / f"{name}.png")

    def full_size(self, name: str, largest: int) -> Image.Image:
        """A square with the picture's own pixels, unless its side would pass `largest`."""
        cutout = self._cutouts[name]
        try:
            return _composed(cutout, min(max(_cropped(cutout).size), largest))
        except _UNREADABLE:  # it was there a moment ago
            return Image.new("RGBA", (1, 1))

    def layer(self, name: str, otherwise: str = "box") -> int:
        return self._layer_of.get(name, self._layer_of.get(otherwise, 0))
