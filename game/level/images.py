"""A level's own pictures: its [images] table."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from game.ecs.fields import setting
from game.level.definitions import Cutout, Table
from game.level.problems import Place
from game.level.values import Validator, quoted
from game.util import limits
from game.util.files import stamps_of

MOST_IMAGES = 1_500  # graphics cards hold 2,048 layers, and the game and mods have their own
MOST_FRAMES = 64  # of one picture
MOST_PIXELS = 8_192**2
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")  # Pillow opens some others by running a program


@dataclass(frozen=True)
class OwnImage:
    """A picture for the level's tiles and sprites. Text alone stands for its file."""

    file: str = setting("", "A PNG, JPEG, GIF, BMP or WebP, in the level's folder or below it.")
    region: tuple[int, ...] = setting((), "Only this part: [left, top, width, height].", "px")
    stretch: bool = setting(False, "It is stretched to a square, and not padded to one.")
    transparent: int = setting(
        -1, "This colour, 0xRRGGBB, is see-through; -1 is none.", low=-1, high=0xFFFFFF
    )
    over: str = setting("", "Another of the level's images, which shows through this one's gaps.")
    frames: int = setting(1, "It is a sheet of this many, all one size.", low=1, high=MOST_FRAMES)
    rows: int = setting(1, "In which those frames stand.", low=1, high=MOST_FRAMES)
    flip: int = setting(0, "Mirrors it: 1 left to right, 2 top to bottom, 3 both.", low=0, high=3)


def sheet_problem(frames: int, rows: int) -> str:
    if type(frames) is type(rows) is int and 1 <= rows <= frames <= MOST_FRAMES:
        return ""
    return f"a sheet has 1 to {MOST_FRAMES} frames and no more rows, unlike {frames} in {rows}."


def is_inside(folder: Path, file: Path) -> bool:
    """Where it truly is, with every link followed."""
    try:
        return Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder))
    except ValueError:  # a name with a NUL in it
        return False


def picture_size(file: Path) -> tuple[int, int] | None:
    """None unless it is a picture that the game can show."""
    from PIL import Image  # late, since most levels have no pictures

    try:
        if not file.is_file() or file.stat().st_size > limits.FILE_BYTES:
            return None
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            return image.size if image.width * image.height <= MOST_PIXELS else None
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def are_opaque(parts: Iterable[tuple[Path, list[int]]]) -> bool:
    """Each is a file that has a size, with the left, top, width and height of a part of it."""
    from PIL import Image

    for file, group in groupby(sorted(parts), key=lambda part: part[0]):
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(file, formats=FORMATS) as image,
            ):
                if not image.has_transparency_data:
                    continue
                alpha = np.asarray(image.convert("RGBA").getchannel("A"))
        except (OSError, ValueError, SyntaxError):
            return False
        if any(
            alpha[y : y + down, x : x + across].min() < 255 for _, (x, y, across, down) in group
        ):
            return False
    return True


class ImageReader:
    def __init__(self, folder: Path, lent: Mapping[str, Path], validator: Validator) -> None:
        """`lent` is where a Tiled map's pictures are, which may be outside the folder."""
        self._folder, self._lent, self._validator = folder, lent, validator
        self._findings = validator.findings
        self._size_of = cache(picture_size)
        self._reported: set[Path] = set()

    def read(self, table: Table) -> dict[str, Cutout]:
        """Those that can be shown."""
        if len(table) > MOST_IMAGES:
            self._findings.error(("images",), f"this passes the limit of {MOST_IMAGES:,} images.")
            return {}
        declared = {name: self._declared(name, given) for name, given in table.items()}
        cutouts = {}
        for name, image in declared.items():
            if image and (cutout := self._cutout(image, ("images", name))):
                cutouts[name] = cutout
            if image and image.over and image.over not in table:
                message = f"over must name another of [images], not {quoted(image.over)}."
                self._findings.error(("images", name, "over"), message)
        return {
            name: cutout._replace(over=cutouts.get(image.over))
            for name, cutout in cutouts.items()
            if (image := declared[name])
        }

    def _declared(self, name: str, given: Any) -> OwnImage | None:
        place, errors = ("images", name), self._findings.errors
        given = {"file": given} if isinstance(given, str) else given
        table = self._validator.table(given, place, "an image", '{ file = "hero.png" }')
        image = OwnImage(**self._validator.fields(OwnImage, table, place, "image"))
        if self._findings.errors == errors and not image.file:
            self._findings.error(place, f'an image needs a file, as in {name} = "{name}.png".')
        if len(image.region) not in (0, 4):
            self._findings.error((*place, "region"), "region must be [left, top, width, height].")
        if problem := sheet_problem(image.frames, image.rows):
            self._findings.error((*place, "rows"), problem)
        return image if self._findings.errors == errors else None

    def _cutout(self, image: OwnImage, place: Place) -> Cutout | None:
        file, name = self._lent.get(image.file, self._folder / image.file), quoted(image.file)
        if image.file not in self._lent and not is_inside(self._folder, file):
            message = f"{name} is outside the level's folder, and a level reads no file there."
            self._findings.error(place, message)
            return None
        size = self._size_of(file)
        if size is None:
            if file not in self._reported:
                self._reported.add(file)
                cause = (
                    f"is not a picture within the limits of {limits.FILE_BYTES >> 20} MB and "
                    f"{MOST_PIXELS:,} pixels"
                    if os.path.lexists(file)
                    else "is missing"
                )
                self._findings.warn(place, f"the image file {name} {cause}; a plain one stands in.")
            return None
        left, top, width, height = image.region or (0, 0, *size)
        if not (0 <= left < left + width <= size[0] and 0 <= top < top + height <= size[1]):
            message = f"this region is not within {name}, which is {size[0]} by {size[1]} px."
            self._findings.warn((*place, "region"), message)
            return None
        box = left, top, left + width, top + height
        cutout = Cutout(file, box, image.stretch, image.transparent, None, image.frames, image.rows)
        return cutout._replace(flip=image.flip, modified=stamps_of([file]).get(file, (0, 0))[0])
