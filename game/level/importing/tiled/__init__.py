"""Maps made with Tiled, in its XML or its JSON."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from game.level.definitions import Table
from game.level.importing.conversion import Conversion, Options
from game.level.importing.tiled.gallery import Gallery
from game.level.importing.tiled.layers import FLIPS, ID_BITS, everything_in, flatten, leaves
from game.level.importing.tiled.looks import LayerMaker, match_to_tiles
from game.level.importing.tiled.model import Layer, Map, read_part
from game.level.importing.tiled.objects import ObjectReader
from game.level.importing.tiled.project import Project
from game.level.importing.tiled.reading import MapReading
from game.level.importing.tiled.settings import listed, offer_scaling, take_settings
from game.level.importing.tiled.tile_kinds import declare_tiles, wall_off
from game.level.importing.tiled.tilesets import Tilesets
from game.level.values import quoted
from game.util.errors import unknown
from game.util.files import FileError

_MOST_KINDS = 20_000
_PICTURE_LAYER_WORDS = ("above",)
_TILE_LAYER_WORDS = ("solid", "collides", "above")


def convert_tiled(path: Path, options: Options) -> Conversion:
    tiled, project = read_part(Map, path), Project(path)
    if tiled.orientation != "orthogonal":
        name = "staggered isometric" if tiled.orientation == "staggered" else tiled.orientation[:40]
        cause = f"this map is {name}, and only orthogonal maps, of square tiles, can be played."
        raise FileError(path, cause, tiled.line)
    for layer in everything_in(tiled.layers):
        layer.properties = project.defaults(layer.class_) | layer.properties
    _mark_solid(path, tiled, options.solid_layers)
    layers = list(leaves(tiled.layers))
    reading = _begin(path, tiled, layers, project, options)
    conversion = reading.conversion

    take_settings(reading)
    objects = ObjectReader(reading, layers)
    objects.read()
    looks = LayerMaker(reading).make(layers, objects.things, objects.pictures)
    declare_tiles(reading)
    match_to_tiles(looks.values(), conversion.table["tile"])
    conversion.table["layer"] = looks
    wall_off(conversion, reading.flat.is_solid)

    offer_scaling(reading)
    reading.warn_of_notes()
    for line, what in _left_out(reading, layers):
        conversion.warn(line, f"left out {what}.")
    return conversion


def _begin(
    path: Path, tiled: Map, layers: Sequence[Layer], project: Project, options: Options
) -> MapReading:
    used = [
        each for each in layers if each.type == "tilelayer" and (each.visible or each.says_solid())
    ]
    flat, tilesets = flatten(path, tiled, used), Tilesets(path, tiled.tilesets)
    table: Table = {"tile_size": tiled.tilewidth, "own_tiles_from": 0, "images": {}, "tile": {}}
    conversion = Conversion(options, (flat.gids & ID_BITS).astype(np.int32), table)
    conversion.lines = {(): tiled.line, ("tiles",): used[0].line if used else tiled.line}
    conversion.files += [*tilesets.files, *filter(None, [project.file])]
    if (flips := FLIPS[flat.gids >> 29]).any():
        conversion.flips = flips
    if len(np.unique(conversion.tiles)) > _MOST_KINDS:
        cause = f"the map passes the limit of {_MOST_KINDS:,} kinds of tile."
        raise FileError(path, cause, tiled.line)
    return MapReading(path, tiled, flat, tilesets, project, Gallery(conversion), conversion)


def _mark_solid(path: Path, tiled: Map, names: Collection[str]) -> None:
    choices = [each for each in everything_in(tiled.layers) if each.type in ("tilelayer", "group")]
    for name in names:
        chosen = [layer for layer in choices if layer.name == name]
        if not chosen:
            raise FileError(path, unknown("tile layer", name, [layer.name for layer in choices]))
        for layer in chosen:
            # It stands first, to be found before a "Solid", and last, to replace a "solid".
            layer.properties = {"solid": True} | layer.properties | {"solid": True}


def _left_out(reading: MapReading, layers: Sequence[Layer]) -> Iterator[tuple[int, str]]:
    tiled = reading.map
    if tiled.tilewidth != tiled.tileheight:
        yield (
            tiled.line,
            f"the tile height of {tiled.tileheight} px: play stretches tiles to squares",
        )
    if reading.project.fault:
        yield tiled.line, f"the classes of its project {reading.project.fault.rstrip('.')}"
    for layer in everything_in(tiled.layers):
        if not layer.visible:
            continue
        name, has_no_tiles = quoted(layer.name), layer.type in ("objectgroup", "imagelayer")
        known = _PICTURE_LAYER_WORDS if has_no_tiles else _TILE_LAYER_WORDS
        if others := [key for key in layer.properties if key.lower() not in known]:
            yield layer.line, f"the properties {listed(others)} of layer {name}"
        if layer.mode != "normal":
            yield layer.line, f"the blend mode {quoted(layer.mode)} of layer {name}"
    for layer in layers:
        name, is_wall = quoted(layer.name), layer.type == "tilelayer" and layer.says_solid()
        is_far = (
            abs(layer.offsetx) > tiled.tilewidth / 2 or abs(layer.offsety) > tiled.tileheight / 2
        )
        if layer.type not in ("tilelayer", "objectgroup", "imagelayer"):
            yield layer.line, f"the layer {name}, whose type {quoted(layer.type)} is unknown"
        elif not layer.visible and not is_wall:
            yield layer.line, f"the hidden layer {name}"
        elif layer.type == "tilelayer" and is_far:
            yield layer.line, f"the offset of layer {name} from play: it moves only the picture"
