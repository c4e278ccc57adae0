"""The world's pictures, and a number for each of their frames: its layer."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from math import ceil
from pathlib import Path

import numpy as np
from arcade import ArcadeContext
from PIL import Image, ImageOps

from game.ecs.columns import text_code
from game.level.definitions import Cutout
from game.level.images import FORMATS
from game.util.folders import ASSETS
from game.util.kernel_types import Ints
from game.view.render.picture_slots import SIDE, PictureSlots
from game.view.render.sprite_quads import HINTS, PICTURE, PictureRecords

UNREADABLE = OSError, ValueError, SyntaxError, Image.DecompressionBombError
_MOST_LAYERS = 2_048  # that graphics cards hold
_SKINS = "snake_head", "snake_body", "snake_tail", "trail_dot"
Files = Mapping[str, Path | Cutout]  # by the picture's name


@lru_cache(maxsize=512)
def _size(cutout: Cutout, modified: int) -> tuple[int, int]:
    """Raises one of UNREADABLE if it could not be shown."""
    if cutout.over:
        cropped(cutout.over)
    return cropped(cutout).size


def _layer(layers: list[tuple[Cutout, int]], number: int) -> Image.Image:
    cutout, frame = layers[number]
    try:
        return _composed(cutout, SIDE, frame).convert("RGBa")
    except UNREADABLE:  # it was there a moment ago
        return Image.new("RGBa", (SIDE, SIDE))


def _composed(cutout: Cutout, side: int, frame: int = 0) -> Image.Image:
    square = _square(cutout, side, frame)
    return Image.alpha_composite(_square(cutout.over, side, 0), square) if cutout.over else square


def cropped(cutout: Cutout, frame: int = 0) -> Image.Image:
    """A frame, with its own pixels."""
    image = _decoded(cutout.file, cutout.file.stat().st_mtime_ns)
    left, top, right, bottom = cutout.box or (0, 0, *image.size)
    columns = ceil(cutout.frames / cutout.rows)
    width, height = max((right - left) // columns, 1), max((bottom - top) // cutout.rows, 1)
    left, top = left + frame % columns * width, top + frame // columns * height
    image = image.crop((left, top, left + width, top + height))
    if cutout.transparent >= 0:
        pixels = np.array(image)
        pixels[(pixels[..., :3] == tuple(cutout.transparent.to_bytes(3))).all(axis=2)] = 0
        image = Image.fromarray(pixels)
    image = ImageOps.mirror(image) if cutout.flip & 1 else image
    return ImageOps.flip(image) if cutout.flip & 2 else image


def _square(cutout: Cutout, side: int, frame: int) -> Image.Image:
    image = cropped(cutout, frame)
    if cutout.stretch:
        return image.resize((side, side), _filter_for(image, side))
    return ImageOps.pad(image, (side, side), _filter_for(image, side), (0, 0, 0, 0))


@cache
def _built_in_files() -> set[Path]:
    return set((ASSETS / "images").glob("*.png"))


@cache
def _built_in_sheets() -> dict[Path, Cutout]:
    """For each of the game's pictures that moves, a strip of square frames."""
    sheets = {}
    for file in (ASSETS / "images" / "frames").glob("*.png"):
        with Image.open(file) as image:
            sheets[file.parent.parent / file.name] = Cutout(
                file, frames=image.width // image.height
            )
    return sheets


@lru_cache(maxsize=12)  # hundreds of tiles are cut from one sheet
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
        self.cutouts: dict[str, Cutout] = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        firsts: list[tuple[Cutout, int]] = []  # each with its frame
        others: list[tuple[Cutout, int]] = []
        records, self._layer_of = [], {}
        for name in sorted(files, key=text_code):
            file = files[name]
            cutout = (
                file if isinstance(file, Cutout) else _built_in_sheets().get(file, Cutout(file))
            )
            if len(files) + len(others) + cutout.frames - 1 > _MOST_LAYERS:
                warn(f"{cutout.file}: stands still: pictures pass {_MOST_LAYERS:,} frames in all.")
                frames = 1
            else:
                frames = cutout.frames
            try:
                # The game's own are sound and square, and are not read until they are drawn.
                is_own = isinstance(file, Path) and file in _built_in_files()
                size = (SIDE, SIDE) if is_own else _size(cutout, cutout.file.stat().st_mtime_ns)
            except UNREADABLE as error:
                warn(f"{cutout.file}: cannot be shown: {error}")
                continue
            self._sizes[name] = size
            across, down = (1.0 if cutout.stretch else side / max(size) for side in size)
            records.append((text_code(name), across, down, frames, len(others)))
            self.cutouts[name], self._layer_of[name] = cutout, len(firsts)
            firsts.append((cutout, 0))
            others += [(cutout, frame) for frame in range(1, frames)]
        self.records: PictureRecords = np.array(records, PICTURE)
        self.records["more"] += len(firsts)
        self.hints = np.zeros(HINTS, np.int64)
        self._found: list[tuple[int, float, float, int, int]] = [
            (layer, across, down, frames, more)
            for layer, (_, across, down, frames, more) in enumerate(self.records.tolist())
        ]
        self._ctx, self._layers = ctx, firsts + others
        self._ribbons: dict[str, int | None] = {}

    @cached_property
    def slots(self) -> PictureSlots:
        return PictureSlots(self._ctx, len(self._layers), partial(_layer, self._layers))

    def unload(self) -> None:
        """Give up the texture, until something is next drawn."""
        vars(self).pop("slots", None)

    def preloading(self, names: Iterable[str]) -> Iterator[None]:
        """Loads their frames, as far as there is room, and stops after each.

        Those that are named after one of them follow, as exit_closed does exit.
        """
        for layer in islice(self._layers_of(names), self.slots.room_ahead):
            if self.slots.preload(layer):
                yield

    def _layers_of(self, names: Iterable[str]) -> Iterator[int]:
        wanted: list[str] = []
        for name in names:
            wanted.append(name)
            yield from self._frames_of(name)
        stems = tuple(f"{name}_" for name in wanted)
        for name in self._layer_of:
            if name.startswith(stems) and name not in wanted:
                yield from self._frames_of(name)

    def _frames_of(self, name: str) -> list[int]:
        first, _, _, frames, more = self.find(name)
        return [first, *range(more, more + frames - 1)]

    def find(self, name: str) -> tuple[int, float, float, int, int]:
        """Its first layer, and then the rest of its record."""
        return self._found[self.layer(name)]

    @cached_property
    def skins(self) -> Ints:
        """The layers that a tint dyes, where it would only darken their blue."""
        return np.array([self.layer(name) for name in _SKINS], np.int64)

    def has(self, name: str) -> bool:
        return name in self.cutouts

    def is_built_in(self, name: str) -> bool:
        """False if a level or a mod has put a picture of its own under that name."""
        return self.files[name] == ASSETS / "images" / f"{name}.png"

    def ribbon(self, name: str) -> int | None:
        """The layer of the strip that stands for a trail of this picture, if it has one."""
        if name not in self._ribbons:
            self._ribbons[name] = self._find_ribbon(name)
        return self._ribbons[name]

    def _find_ribbon(self, name: str) -> int | None:
        strip = f"{name}_ribbon"
        if not (self.has(name) and self.has(strip)):
            return None
        is_for_another = self.is_built_in(strip) and not self.is_built_in(name)
        return None if is_for_another else self._layer_of[strip]

    def full_size(self, name: str, largest: int) -> Image.Image:
        """A square with the picture's own pixels, unless its side would pass `largest`."""
        cutout = self.cutouts[name]
        try:
            return _composed(cutout, min(max(cropped(cutout).size), largest))
        except UNREADABLE:  # it was there a moment ago
            return Image.new("RGBA", (1, 1))

    def size(self, name: str) -> tuple[int, int]:
        """Of a frame, in its own pixels."""
        return self._sizes[name]

    def own_pixels(self, name: str, frame: int) -> Image.Image:
        cutout = self.cutouts[name]
        image = cropped(cutout, frame)
        under = cutout.over and cropped(cutout.over).resize(image.size)
        return Image.alpha_composite(under, image) if under else image

    def layer(self, name: str, otherwise: str = "box") -> int:
        return self._layer_of[name] if name in self._layer_of else self._layer_of.get(otherwise, 0)
