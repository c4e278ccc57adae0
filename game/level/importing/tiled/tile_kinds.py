"""A map's tiles become a level's kinds of ground."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from game.level.definitions import Table
from game.level.images import MOST_IMAGES
from game.level.importing.conversion import Conversion
from game.level.importing.tiled.gallery import Gallery
from game.level.importing.tiled.layers import ID_BITS, Flattened
from game.level.importing.tiled.tilesets import Tilesets, ground_of
from game.level.values import as_ranges


def declare_tiles(conversion: Conversion, flat: Flattened, tilesets: Tilesets) -> None:
    """A [tile.N] for each number on the map, and the [images] that those need."""
    gallery, images = Gallery(conversion), conversion.table["images"]
    backgrounds = _usual_backgrounds(conversion.tiles, flat.beneath & np.uint32(ID_BITS))
    lost: dict[str, list[int]] = defaultdict(list)  # tile numbers, by what they lose

    def declare_image(number: int) -> str | None:
        name, found = f"tiled_{number}", tilesets.find(number)
        is_wanted = name not in images and len(images) < MOST_IMAGES
        if found and is_wanted and (image := gallery.image_of(found)):
            images[name], conversion.lines["images", name] = image, found.line
        return name if name in images else None

    for number in np.unique(conversion.tiles).tolist():
        kind: Table = {} if number else {"image": "tile_space"}
        conversion.table["tile"][str(number)] = kind
        if found := tilesets.find(number):
            conversion.lines["tile", str(number)] = found.line
            kind |= ground_of(found)
            if found.tile.animation:
                lost["animation"].append(number)
            if found.tile.objectgroup:
                lost["collision shapes"].append(number)
        if name := declare_image(number):
            kind["image"] = name
            if background := declare_image(backgrounds.get(number, 0)):
                images[name]["over"] = background
        elif number:
            lost["picture" if found else "picture (no tileset has one)"].append(number)
        if conversion.options.makes_solid(number):
            _make_solid(kind)
    for what, numbers in lost.items():
        line = conversion.line_of(("tile", str(numbers[0])))
        conversion.warn(line, f"left out the {what} of tiles {as_ranges(numbers)[:200]}.")


def _usual_backgrounds(tiles: NDArray[np.int32], beneath: NDArray[np.uint32]) -> dict[int, int]:
    """For each tile that covers others, the commonest of them, which shows through its gaps."""
    covers = (beneath != 0) & (beneath != tiles)
    pairs, counts = np.unique(
        tiles[covers].astype(np.int64) << 32 | beneath[covers], return_counts=True
    )
    return {pair >> 32: pair & ID_BITS for pair in pairs[counts.argsort(kind="stable")].tolist()}


def wall_off(conversion: Conversion, is_solid: NDArray[np.bool_]) -> None:
    """A number is solid or not, so one that also lies off the solid layers gets a solid twin."""
    tiles, kinds = conversion.tiles, conversion.table["tile"]
    elsewhere = set(np.unique(tiles[~is_solid]).tolist())
    step, twinned = 10 ** len(str(tiles.max())), []
    for number in np.unique(tiles[is_solid]).tolist():
        kind = kinds[str(number)]
        if number in elsewhere and not kind.get("solid"):
            twinned.append(number)
            kind = kinds[str(number + step)] = dict(kind)
        _make_solid(kind)
    if twinned:
        tiles[is_solid & np.isin(tiles, twinned)] += step
        conversion.remarks.append(
            f"Tiles {as_ranges(twinned)} lie both on and off a solid layer. "
            f"Where they are solid, {step} is added to their numbers."
        )


def _make_solid(kind: Table) -> None:
    kind.pop("friction", None)
    kind["solid"] = True
