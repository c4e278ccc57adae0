"""Maps made with Tiled, in its XML or its JSON."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from game.level.definitions import Table
from game.level.importing.conversion import Conversion, Options
from game.level.importing.tiled.layers import ID_BITS, flatten, leaves
from game.level.importing.tiled.model import Layer, Map, is_file, linked_path, read_part
from game.level.importing.tiled.objects import ObjectReader
from game.level.importing.tiled.tile_kinds import declare_tiles, wall_off
from game.level.importing.tiled.tilesets import Tilesets
from game.level.values import quoted
from game.util.errors import unknown
from game.util.files import FileError

# From Tiled's three highest bits (across, down, diagonal) to a level's flips (1, 2, 4).
_FLIPS = np.array([0, 4, 2, 6, 1, 5, 3, 7], np.uint8)
_MOST_KINDS = 20_000


def convert_tiled(path: Path, options: Options) -> Conversion:
    tiled = read_part(Map, path)
    if tiled.orientation != "orthogonal":
        name = "staggered isometric" if tiled.orientation == "staggered" else tiled.orientation[:40]
        cause = f"this map is {name}, and only orthogonal maps, of square tiles, can be played."
        raise FileError(path, cause, tiled.line)
    _mark_solid(path, tiled, options.solid_layers)
    layers = list(leaves(tiled.layers))
    used = [
        each for each in layers if each.type == "tilelayer" and (each.visible or each.says_solid())
    ]
    flat = flatten(path, tiled, used)
    tilesets = Tilesets(path, tiled.tilesets)

    table: Table = {"tile_size": tiled.tilewidth, "own_tiles_from": 0, "images": {}, "tile": {}}
    conversion = Conversion(options, (flat.gids & ID_BITS).astype(np.int32), table)
    conversion.lines = {(): tiled.line, ("tiles",): used[0].line if used else tiled.line}
    if (flips := _FLIPS[flat.gids >> 29]).any():
        conversion.flips = flips
    if len(np.unique(conversion.tiles)) > _MOST_KINDS:
        raise FileError(
            path, f"the map passes the limit of {_MOST_KINDS:,} kinds of tile.", tiled.line
        )
    declare_tiles(conversion, flat, tilesets)
    wall_off(conversion, flat.is_solid)
    objects = ObjectReader(path, tiled, tilesets, options.mods_prefabs)
    objects.add_spawns([layer for layer in layers if layer.visible], flat, conversion)
    for line, what in _left_out(path, tiled, layers):
        conversion.warn(line, f"left out {what}.")
    return conversion


def _mark_solid(path: Path, tiled: Map, names: Collection[str]) -> None:
    everything = list(tiled.layers)
    for layer in everything:
        everything += layer.layers
    choices = [layer for layer in everything if layer.type in ("tilelayer", "group")]
    for name in names:
        chosen = [layer for layer in choices if layer.name == name]
        if not chosen:
            raise FileError(path, unknown("tile layer", name, [layer.name for layer in choices]))
        for layer in chosen:
            layer.properties = {"solid": True}


def _left_out(path: Path, tiled: Map, layers: Sequence[Layer]) -> Iterator[tuple[int, str]]:
    if tiled.tilewidth != tiled.tileheight:
        yield tiled.line, f"the tile height of {tiled.tileheight} px, since tiles are square here"
    if tiled.properties:
        yield tiled.line, f"the map's properties, {quoted(', '.join(tiled.properties))}"
    for layer in layers:
        name = quoted(layer.name)
        if layer.type == "imagelayer":
            file = linked_path(path, layer.image)
            is_missing = layer.image and not is_file(file)
            lack = f", whose picture {quoted(file.name)} is missing" if is_missing else ""
            yield layer.line, f"the image layer {name}{lack}"
        elif layer.type not in ("tilelayer", "objectgroup"):
            yield layer.line, f"the layer {name}, whose type {quoted(layer.type)} is unknown"
        elif not layer.visible and not (layer.type == "tilelayer" and layer.says_solid()):
            yield layer.line, f"the hidden layer {name}"
        elif layer.type == "tilelayer" and (layer.offsetx or layer.offsety):
            yield layer.line, f"the offset of layer {name}"
