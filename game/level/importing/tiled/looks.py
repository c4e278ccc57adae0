"""A map's layers become a level's, so that it looks as it does in Tiled."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import floor

import numpy as np

from game.level.decoration import MOST_STEPS, Grid
from game.level.definitions import Table
from game.level.images import are_opaque
from game.level.importing.tiled.layers import FLIPS, ID_BITS, MOST_TILES
from game.level.importing.tiled.model import Layer, is_file, linked_path
from game.level.importing.tiled.properties import as_field, channels
from game.level.importing.tiled.reading import MapReading, tidy
from game.level.importing.tiled.shapes import Shape, fitted
from game.level.importing.tiled.tile_kinds import image_name
from game.level.importing.tiled.tilesets import FoundTile
from game.level.layers import MOST_LAYERS, MOST_PICTURES
from game.level.values import quoted
from game.util import limits
from game.util.text import numbered

_ORDERS = ("right-up", "left-down", "left-up")  # other than the usual one
_MOST_PLAIN = 1_000  # kinds of tile, each of which takes an entry of [images]


class LayerMaker:
    def __init__(self, reading: MapReading) -> None:
        self._reading, self._map, self._conversion = reading, reading.map, reading.conversion
        self._entry_of = cache(self._legend_entry)
        self._cells_left = MOST_TILES
        kinds = reading.told.get("tile")
        # A level that gives a tile another picture wants that one shown.
        self._redrawn = {
            number
            for number, kind in (kinds.items() if isinstance(kinds, dict) else ())
            if isinstance(kind, dict) and "image" in kind
        }

    def make(self, layers: Sequence[Layer], things: list[Shape], pictures: list[Shape]) -> Table:
        """The [layer.NAME] tables."""
        shown = [layer for layer in layers if layer.visible]
        if self._is_plain([each for each in shown if each.type != "objectgroup"], pictures):
            return {}
        with_things = {id(shape.layer) for shape in things}
        last = max((n for n, layer in enumerate(shown) if id(layer) in with_things), default=None)
        tables: Table = {}
        is_above = False
        for index, layer in enumerate(shown):
            if len(tables) == MOST_LAYERS:
                self._warn(layer, f"and those over it, past the limit of {MOST_LAYERS} layers")
                break
            if content := self._content(layer, [each for each in pictures if each.layer is layer]):
                names = numbered(layer.name or "layer", " ")
                name = next(each for each in names if each not in tables)
                tables[name] = self._settings(layer, is_above) | content
                self._conversion.lines["layer", name] = layer.line
                self._conversion.optional.add(("layer", name))
            is_above |= index == last and bool(tables)  # a floor is never laid over the bodies
        if self._map.backgroundcolor and tables:
            next(iter(tables.values()))["background"] = f"#{self._map.backgroundcolor[-6:]}"
        return tables

    def _is_plain(self, layers: list[Layer], pictures: list[Shape]) -> bool:
        """Whether the level's tiles show all that there is to see, so that it needs no layers."""
        tiled, reading = self._map, self._reading
        if pictures or len(layers) != 1 or tiled.tilewidth != tiled.tileheight:
            return False
        if self._settings(layers[0], False).keys() != {"ground", "grid"} or any(_offset(layers[0])):
            return False
        numbers, arts = np.unique(self._conversion.tiles).tolist(), []
        for found in map(reading.tilesets.find, numbers[: _MOST_PLAIN + 1]):
            art = found and reading.gallery.art_of(found)
            if not (found and art) or art.transparent or found.tile.animation:
                return False
            if art.region[2:] != [tiled.tilewidth] * 2 or found.tileset.tileoffset:
                return False
            arts.append((art.file, art.region))
        return len(numbers) <= _MOST_PLAIN and are_opaque(arts)

    def _settings(self, layer: Layer, is_above: bool) -> Table:
        tiled, flat, tint = self._map, self._reading.flat, channels(layer.tintcolor)
        table: Table = {"ground": True, "grid": [tiled.tilewidth, tiled.tileheight]}
        said = layer.property("above")
        if is_above if said is None else as_field(None, said) in (True, "yes"):
            table["above"] = True
        if (opacity := layer.opacity * tint[0] / 255) < 1:
            table["opacity"] = round(max(opacity, 0), 4)
        if tint[1:] != b"\xff" * 3:
            table["tint"] = f"#{tint[1:].hex()}"
        if (layer.parallaxx, layer.parallaxy) != (1, 1):
            table["parallax"] = tidy((layer.parallaxx, layer.parallaxy))
            x = tiled.parallaxoriginx - flat.left * tiled.tilewidth
            table["origin"] = tidy((x, tiled.parallaxoriginy - flat.top * tiled.tileheight))
        return table

    def _content(self, layer: Layer, shapes: list[Shape]) -> Table:
        if layer.type == "tilelayer":
            return self._cells(layer)
        if layer.type == "imagelayer":
            return self._image(layer)
        if len(shapes) > MOST_PICTURES:
            self._warn(layer, f"past its first {MOST_PICTURES:,} pictures")
        if layer.draworder != "index":
            shapes = sorted(shapes, key=lambda shape: shape.object.y)
        pictures = [each for each in map(self._picture, shapes[:MOST_PICTURES]) if each]
        return {"pictures": pictures} if pictures else {}

    def _cells(self, layer: Layer) -> Table:
        if not (chunks := self._reading.flat.chunks.get(id(layer))):
            return {}
        left, top = min(x for x, _, _ in chunks), min(y for _, y, _ in chunks)
        width = max(x + part.shape[1] for x, _, part in chunks) - left
        height = max(y + part.shape[0] for _, y, part in chunks) - top
        self._cells_left -= width * height
        if self._cells_left < 0:
            self._warn(layer, f"from the picture, past the limit of {MOST_TILES:,} tiles")
            return {}
        gids = np.zeros((height, width), np.uint32)
        for x, y, part in chunks:
            gids[y - top :, x - left :][: len(part), : part.shape[1]] = part
        numbers = gids & np.uint32(ID_BITS)
        used = np.unique(numbers)
        if len(used) > MOST_PICTURES:
            self._warn(
                layer, f"from the picture, past the limit of {MOST_PICTURES:,} kinds of tile"
            )
            return {}
        entries = [self._entry_of(number) for number in used.tolist()]
        legend = {str(n): dict(each) for n, each in enumerate(filter(None, entries), 1)}
        if not legend:
            return {}
        is_shown = np.array([bool(each) for each in entries])
        keys = (is_shown.cumsum() * is_shown).astype(np.int32)
        table: Table = {"at": [left, top]} if left or top else {}
        if any(offset := _offset(layer)):
            table["offset"] = offset
        if self._map.renderorder in _ORDERS:
            table["order"] = self._map.renderorder
        table["cells"] = Grid(keys[np.searchsorted(used, numbers)])
        if (flips := FLIPS[gids >> 29]).any():
            table["flips"] = Grid(flips)
        return table | {"legend": legend}

    def _legend_entry(self, number: int) -> Table:
        found = self._reading.tilesets.find(number)
        art = found and self._reading.gallery.art_of(found)
        if (
            not (found and art)
            or str(number) in self._redrawn
            or not (entry := self._frames(found))
        ):
            return {}
        natural = art.region[2], art.region[3]
        is_fitted = found.tileset.tilerendersize == "grid"
        box = (self._map.tilewidth, self._map.tileheight) if is_fitted else natural
        size, (right, lower) = fitted(found, art, *box)
        if size != natural or found.tile.animation:
            entry["width"], entry["height"] = tidy(size)
        if any(offset := (right + (box[0] - size[0]) / 2, lower - (box[1] - size[1]) / 2)):
            entry["offset"] = tidy(offset)
        self._reading.pictured.add(number)
        return entry | {"stands_for": image_name(number)}

    def _frames(self, found: FoundTile) -> Table:
        """The keys of a picture that say which it is."""
        gallery, steps = self._reading.gallery, found.tile.animation
        if len(steps) > MOST_STEPS:
            self._conversion.warn(found.line, f"left out an animation's frames past {MOST_STEPS}.")
        names, regions, seconds = [], [], []
        frames = [(found.sibling(each.tileid), each.duration) for each in steps[:MOST_STEPS]]
        for tile, duration in frames or [(found, 0)]:
            art = gallery.art_of(tile)
            if art and (name := gallery.declare_sheet(art.file, art.transparent, found.line)):
                names.append(name)
                regions.append(art.region)
                seconds.append(min(duration / 1000 or limits.DURATION, limits.DURATION))  # 0 stays
        if not names:
            return {}
        entry: Table = {"frames": names} if len(set(names)) > 1 else {"image": names[0]}
        return entry | {"regions": regions} | ({"seconds": seconds} if names[1:] else {})

    def _picture(self, shape: Shape) -> Table:
        own, (x, y, width, height) = shape.object, shape.box
        entry = self._frames(shape.found) if shape.found and min(width, height) > 0 else {}
        if not entry:
            self._reading.note(own.line, "left out {objects}: the picture cannot be shown.")
            return {}
        if not own.rotation % 360:
            x, y = _whole(x - width / 2) + width / 2, _whole(y - height / 2) + height / 2
        entry["at"], (entry["width"], entry["height"]) = (
            self._reading.cell_at(x, y),
            tidy(shape.box[2:]),
        )
        extras = {"angle": own.rotation % 360, "flip": int(FLIPS[own.gid >> 29]) & 3}
        entry |= {key: value for key, value in extras.items() if value}
        return entry | ({"opacity": max(own.opacity, 0)} if own.opacity < 1 else {})

    def _image(self, layer: Layer) -> Table:
        gallery, file = self._reading.gallery, linked_path(self._reading.path, layer.image)
        size = gallery.size_of(file) if layer.image else None
        name = size and gallery.declare_sheet(file, layer.transparentcolor, layer.line)
        if not (size and name):
            lack = "cannot be shown" if is_file(file) else "is missing"
            why = f", whose picture {quoted(file.name)} {lack}" if layer.image else ""
            self._conversion.warn(
                layer.line, f"left out the image layer {quoted(layer.name)}{why}."
            )
            self._conversion.files += [file] if layer.image else []
            return {}
        old_offset = np.array([layer.x, layer.y])  # as Tiled wrote it before 0.15
        x, y = np.add(_offset(layer), np.divide(size, 2)) + old_offset
        picture = {"image": name, "at": self._reading.cell_at(x, y)}
        repeat = ("", "x", "y", "both")[layer.repeatx + 2 * layer.repeaty]
        return {"pictures": [picture | ({"repeat": repeat} if repeat else {})]}

    def _warn(self, layer: Layer, why: str) -> None:
        self._conversion.warn(layer.line, f"left out the layer {quoted(layer.name)} {why}.")


def match_to_tiles(layers: Iterable[Table], kinds: Table) -> None:
    """A tile for which [images] had no room has no picture of its own to be stood for."""
    bare = {image_name(int(number)) for number, kind in kinds.items() if "image" not in kind}
    for entry in (each for layer in layers for each in layer.get("legend", {}).values()):
        if entry["stands_for"] in bare:
            del entry["stands_for"]


def _offset(layer: Layer) -> list[int]:
    return [_whole(layer.offsetx), _whole(layer.offsety)]


def _whole(px: float) -> int:
    """Pixel art stays sharp on whole px."""
    return floor(px + 0.5)
