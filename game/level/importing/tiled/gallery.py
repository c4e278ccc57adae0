"""Where each tile's picture is, and what its file is called beside the level."""

import filecmp
import os
from functools import cache
from itertools import count
from pathlib import Path

from game.level.definitions import Table
from game.level.images import is_inside, picture_size
from game.level.importing.conversion import Conversion
from game.level.importing.tiled.model import Tileset, is_file, linked_path
from game.level.importing.tiled.tilesets import FoundTile


class Gallery:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion, self._folder = conversion, conversion.options.folder
        self._name_of, self._size_of = cache(self._find_name), cache(picture_size)

    def image_of(self, found: FoundTile) -> Table | None:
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
