"""Finding a tile in a map's tilesets, and what they say of its ground."""

import os
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.level.definitions import Table
from game.level.importing.tiled.layers import ID_BITS
from game.level.importing.tiled.model import Tile, Tileset, linked_path, read_linked


class FoundTile(NamedTuple):
    tile: Tile
    tileset: Tileset
    file: Path  # the tileset's, from which its pictures are named
    line: int  # in the map


class Tilesets:
    def __init__(self, owner: Path, named: list[Tileset]) -> None:
        self._named = sorted(named, key=lambda each: each.firstgid)
        self._firsts = [each.firstgid for each in self._named]
        self._sets: list[tuple[Tileset, Path, dict[int, Tile]]] = []
        linked: dict[str, tuple[Tileset, Path, dict[int, Tile]]] = {}
        for each in self._named:
            if not each.source:
                self._sets.append((each, owner, {tile.id: tile for tile in each.tiles}))
                continue
            file = linked_path(owner, each.source)
            if (key := os.path.normpath(file)) not in linked:
                tileset = read_linked(Tileset, file, owner, each.line)
                linked[key] = tileset, file, {tile.id: tile for tile in tileset.tiles}
            self._sets.append(linked[key])

    def find(self, gid: int) -> FoundTile | None:
        index = bisect_right(self._firsts, gid & ID_BITS) - 1
        if index < 0 or not gid & ID_BITS:
            return None
        (tileset, file, tiles), local = self._sets[index], (gid & ID_BITS) - self._firsts[index]
        tile = tiles.get(local) or Tile.model_validate({"id": local})
        if isinstance(older := tileset.tileproperties.get(str(local)), dict):
            tile.properties = older
        return FoundTile(tile, tileset, file, self._named[index].line)


def ground_of(found: FoundTile) -> Table:
    """The fields of a [tile.N]. A tile's own properties come before its tileset's."""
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
