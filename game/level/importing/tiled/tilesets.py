"""What a map's tilesets say of each tile: its ground, and where its picture is."""

import filecmp
import os
from bisect import bisect_right
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.level.images import is_inside, picture_size
from game.level.importing.conversion import Conversion
from game.level.importing.tiled.layers import ID_BITS
from game.level.importing.tiled.model import Tile, Tileset, is_file, linked_path, read_linked
from game.level.vocabulary import Table


class Found(NamedTuple):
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

    def find(self, gid: int) -> Found | None:
        index = bisect_right(self._firsts, gid & ID_BITS) - 1
        if index < 0 or not gid & ID_BITS:
            return None
        (tileset, file, tiles), local = self._sets[index], (gid & ID_BITS) - self._firsts[index]
        tile = tiles.get(local) or Tile.model_validate({"id": local})
        if isinstance(older := tileset.tileproperties.get(str(local)), dict):
            tile.properties = older
        return Found(tile, tileset, file, self._named[index].line)


def ground_of(found: Found) -> Table:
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


class Gallery:
    """Gives the tilesets' pictures their names in the level's folder."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion, self._folder = conversion, conversion.options.folder
        self._name_of, self._size_of = cache(self._find_name), cache(picture_size)

    def image_of(self, found: Found) -> Table | None:
        """An entry for [images]."""
        tile, tileset = found.tile, found.tileset
        if not (tile.image or tileset.image):
            return None
        file = linked_path(found.file, tile.image or tileset.image)
        image: Table = {"file": self._name_of(file)}
        if not tile.image:
            image["region"] = self._region(tile.id, tileset, file)
        elif tile.width and tile.height:
            image["region"] = [tile.x, tile.y, tile.width, tile.height]
        if tileset.tilewidth != tileset.tileheight or tile.image:
            image["stretch"] = True
        if tileset.transparentcolor:
            image["transparent"] = int(tileset.transparentcolor.removeprefix("#"), 16)
        return image

    def _region(self, index: int, tileset: Tileset, file: Path) -> list[int]:
        across, down = (side + tileset.spacing for side in (tileset.tilewidth, tileset.tileheight))
        width, _ = self._size_of(file) or (0, 0)
        columns = tileset.columns or (width - tileset.margin + tileset.spacing) // max(across, 1)
        row, column = divmod(index, max(columns, 1))
        left, top = tileset.margin + column * across, tileset.margin + row * down
        return [left, top, tileset.tilewidth, tileset.tileheight]

    def _find_name(self, file: Path) -> str:
        """Only a true picture is ever copied, and never over another file."""
        size = self._size_of(file)
        if size and is_inside(self._folder, file):
            name = file.resolve().relative_to(self._folder.resolve()).as_posix()
        else:
            stem = file.stem.strip(".")[:100] or "picture"
            names = (f"{stem}{f'-{n}' * (n > 1)}{file.suffix[:10]}" for n in count(1))
            name = next(name for name in names if self._is_free(name, file))
        if size:
            self._conversion.pictures[name] = file
        return name

    def _is_free(self, name: str, file: Path) -> bool:
        there = self._folder / name
        if name in self._conversion.pictures:
            return False
        if not os.path.lexists(there):
            return True
        is_usable = is_file(there) and is_inside(self._folder, there)
        return is_usable and (not is_file(file) or filecmp.cmp(there, file, shallow=False))
