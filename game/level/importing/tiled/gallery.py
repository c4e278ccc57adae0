"""Where each tile's picture is, and what its file is called beside the level."""

import filecmp
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.level.definitions import Table
from game.level.images import MOST_IMAGES, is_inside, picture_size
from game.level.importing.conversion import Conversion
from game.level.importing.tiled.model import Tileset, is_file, linked_path
from game.level.importing.tiled.tilesets import FoundTile
from game.util.text import numbered


class Art(NamedTuple):
    """A tile's part of a picture file."""

    file: Path
    region: list[int]  # left, top, width and height
    transparent: str  # a colour


class Gallery:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion, self._folder = conversion, conversion.options.folder
        self._name_of, self.size_of = cache(self._find_name), cache(picture_size)
        self._images: Table = conversion.table["images"]
        self._things: dict[str, str] = {}
        self._sheets: dict[tuple[Path, str], str | None] = {}

    def art_of(self, found: FoundTile) -> Art | None:
        """None unless it can be shown."""
        art = self._stated(found)
        if art is None or not (size := self.size_of(art.file)):
            return None
        left, top, width, height = region = art.region or [0, 0, *size]
        fits = left < left + width <= size[0] and top < top + height <= size[1]
        return art._replace(region=region) if fits else None

    def declare(self, name: str, image: Table, line: int) -> str | None:
        """Add it to [images], if there is room."""
        if name not in self._images and len(self._images) < MOST_IMAGES:
            self._images[name], self._conversion.lines["images", name] = image, line
        return name if name in self._images else None

    def declare_sheet(self, file: Path, transparent: str, line: int) -> str | None:
        """A whole file, for layers to cut from."""
        if (file, transparent) not in self._sheets:
            name, image = f"tiled_sheet_{len(self._sheets) + 1}", Art(file, [], transparent)
            self._sheets[file, transparent] = self.declare(name, self._entry(image), line)
        return self._sheets[file, transparent]

    def declare_thing(self, image: Table, line: int) -> str | None:
        name = self._things.setdefault(repr(image), f"tiled_thing_{len(self._things) + 1}")
        return self.declare(name, image, line)

    def image_of(self, found: FoundTile) -> Table | None:
        """An entry for [images], even if its file is missing: the level's reader says that."""
        if (art := self._stated(found)) is None:
            return None
        is_square = found.tileset.tilewidth == found.tileset.tileheight and not found.tile.image
        return self._entry(art) | ({} if is_square else {"stretch": True})

    def _entry(self, art: Art) -> Table:
        image: Table = {"file": self._name_of(art.file)}
        if art.region:
            image["region"] = art.region
        if art.transparent:
            image["transparent"] = int(art.transparent[-6:], 16)
        return image

    def _stated(self, found: FoundTile) -> Art | None:
        tile, tileset = found.tile, found.tileset
        if not (tile.image or tileset.image):
            return None
        file = linked_path(found.file, tile.image or tileset.image)
        if not tile.image:
            return Art(file, self._region(tile.id, tileset, file), tileset.transparentcolor)
        region = [tile.x, tile.y, tile.width, tile.height] if tile.width and tile.height else []
        return Art(file, region, tileset.transparentcolor)

    def _region(self, index: int, tileset: Tileset, file: Path) -> list[int]:
        across, down = (side + tileset.spacing for side in (tileset.tilewidth, tileset.tileheight))
        width, _ = self.size_of(file) or (0, 0)
        columns = tileset.columns or (width - tileset.margin + tileset.spacing) // max(across, 1)
        row, column = divmod(index, max(columns, 1))
        left, top = tileset.margin + column * across, tileset.margin + row * down
        return [left, top, tileset.tilewidth, tileset.tileheight]

    def _find_name(self, file: Path) -> str:
        """Only a true picture is ever copied, and never over another file."""
        size = self.size_of(file)
        self._conversion.files.append(file)
        if size and is_inside(self._folder, file):
            name = file.resolve().relative_to(self._folder.resolve()).as_posix()
        else:
            stem = file.stem.strip(".")[:100] or "picture"
            names = (each + file.suffix[:10] for each in numbered(stem, "-"))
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
