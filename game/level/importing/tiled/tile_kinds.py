"""A map's tiles become a level's kinds of ground."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from game.ecs.fields import settings_of
from game.level.decoration import NO_GROUND
from game.level.definitions import Table
from game.level.importing.conversion import Conversion
from game.level.importing.tiled.layers import ID_BITS, Flattened
from game.level.importing.tiled.properties import as_field
from game.level.importing.tiled.reading import MapReading
from game.level.importing.tiled.tilesets import FoundTile
from game.level.values import as_ranges, quoted
from game.physics.tilemap import TileKind
from game.util import limits

_WALLS_AND_GRIP = ("solid", "collides", "friction")
_NOT_GROUND = ("name", "image")


def image_name(number: int) -> str:
    return f"tiled_{number}"


def declare_tiles(reading: MapReading) -> None:
    """A [tile.N] for each number that is on the map or may be laid, and their [images]."""
    conversion, gallery, tilesets = reading.conversion, reading.gallery, reading.tilesets
    images, backgrounds = conversion.table["images"], _usual_backgrounds(reading.flat)
    lost: dict[str, list[int]] = defaultdict(list)  # tile numbers, by what they lose

    def declare_image(number: int) -> str | None:
        found = tilesets.find(number)
        image = found and gallery.image_of(found)
        return gallery.declare(image_name(number), image, found.line) if found and image else None

    present = np.unique(conversion.tiles).tolist()
    laid = {number for number in _laid_by(reading.told) if 0 < number <= ID_BITS}
    for number in [*present, *sorted(filter(tilesets.find, laid.difference(present)))]:
        kind: Table = {} if number else {"image": NO_GROUND}
        conversion.table["tile"][str(number)], place = kind, ("tile", str(number))
        if found := tilesets.find(number):
            conversion.lines[place] = found.line
            found.tile.properties = reading.project.properties_of(found.tile)
            kind |= _walls_and_grip(found)
            for name, value in _other_properties(found).items():
                if name.lower() in settings_of(TileKind).keys() - _NOT_GROUND:
                    kind[name.lower()] = as_field(settings_of(TileKind)[name.lower()], value)
                    conversion.optional.add((*place, name.lower()))
                else:
                    lost[f"property {quoted(name)}"].append(number)
            if found.tile.objectgroup:
                lost["collision shapes"].append(number)
        if image := declare_image(number):
            kind["image"] = image
            if background := declare_image(backgrounds.get(number, 0)):
                images[image]["over"] = background
        elif number and number not in reading.pictured:
            lost["picture" if found else "picture (no tileset has one)"].append(number)
        if conversion.options.makes_solid(number):
            _make_solid(kind)
    for what, numbers in lost.items():
        line = conversion.line_of(("tile", str(numbers[0])))
        conversion.warn(line, f"left out the {what} of tiles {as_ranges(numbers)[:200]}.")


def _laid_by(value: object) -> Iterator[int]:
    """The tile numbers that a level's rules lay, or that it has tables for."""
    if isinstance(value, dict):
        tile = value.get("tile")
        if isinstance(tile, dict):
            digits = len(str(limits.TILE_NUMBER))
            yield from (int(key) for key in tile if key.isdecimal() and len(key) <= digits)
        elif isinstance(tile, int):
            yield tile
        if isinstance(cycle := value.get("cycle"), list):
            yield from (number for number in cycle if isinstance(number, int))
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _laid_by(inner)


def _walls_and_grip(found: FoundTile) -> Table:
    """A tile's own properties come before its tileset's."""
    for part in (found.tile, found.tileset):
        if part.says_solid():
            return {"solid": True}
        if (friction := part.property("friction")) is not None:
            with suppress(ValueError, TypeError, OverflowError):  # the level's reader says why
                friction = float(friction)
            return {"friction": friction}
        if part.says_solid() is False:
            break
    return {}


def _other_properties(found: FoundTile) -> Table:
    given = found.tileset.properties | found.tile.properties
    return {name: value for name, value in given.items() if name.lower() not in _WALLS_AND_GRIP}


def _usual_backgrounds(flat: Flattened) -> dict[int, int]:
    """For each tile that covers others, the commonest of them, which shows through its gaps."""
    tiles, beneath = flat.gids & np.uint32(ID_BITS), flat.beneath & np.uint32(ID_BITS)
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
            conversion.optional |= {("tile", str(number + step), key) for key in kind}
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
