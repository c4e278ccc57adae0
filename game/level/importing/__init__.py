"""Converting Tiled maps and bare tile arrays into levels."""

import re
from pathlib import Path

from game.level.importing.conversion import Conversion, Options
from game.util.files import FileError, read_bytes, read_text

__all__ = ["Conversion", "Options", "convert", "is_foreign"]

_TILED_SUFFIXES = (".tmx", ".tmj", ".tsx", ".tsj", ".xml")
_ARRAY_SUFFIXES = (".csv", ".tsv", ".txt", ".json")
_TILED_CONTENT = re.compile(rb'<map\s|"(?:tilewidth|tiledversion|tilesets)"\s*:')


def is_foreign(path: Path) -> bool:
    """Whether a file of this name is converted as it is opened, and so must never be saved over."""
    return path.suffix.lower() in (*_TILED_SUFFIXES, *_ARRAY_SUFFIXES)


def convert(path: Path, options: Options) -> Conversion:
    """Raises FileError if no map can be had from the file."""
    # Imported late, so that opening a level of our own does not pay for these readers.
    from game.level.importing.arrays import convert_array
    from game.level.importing.tiled import convert_tiled

    if path.suffix.lower() == ".toml":
        raise FileError(path, "is a level already. Import takes a Tiled map or a tile array.")
    if path.suffix.lower() in _TILED_SUFFIXES or _TILED_CONTENT.search(read_bytes(path)):
        return convert_tiled(path, options)
    if options.solid_layers:
        raise FileError(path, "is a bare array, which has no layers. Use --solid instead.")
    return convert_array(path, read_text(path), options)
