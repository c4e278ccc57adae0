"""Finding a tile in a map's tilesets, and what they say of its ground."""

import os
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from game.level.importing.tiled.layers import ID_BITS
from game.level.importing.tiled.model import Tile, Tileset, linked_path, read_linked


class FoundTile(NamedTuple):
    tile: Tile
    tileset: Tileset
    file: Path  # the tileset's, from which its pictures are named
    line: int  # in the map
    others: dict[int, Tile]  # those of the tileset that say anything of themselves

    def sibling(self, local: int) -> "FoundTile":
        return self._replace(tile=self.others.get(local) or Tile.model_validate({"id": local}))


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

    @property
    def files(self) -> list[Path]:
        return [file for _, file, _ in self._sets]

    def find(self, gid: int) -> FoundTile | None:
        index = bisect_right(self._firsts, gid & ID_BITS) - 1
        if index < 0 or not gid & ID_BITS:
            return None
        (tileset, file, tiles), local = self._sets[index], (gid & ID_BITS) - self._firsts[index]
        tile = tiles.get(local) or Tile.model_validate({"id": local})
        if isinstance(older := tileset.tileproperties.get(str(local)), dict):
            tile.properties = older
        return FoundTile(tile, tileset, file, self._named[index].line, tiles)
