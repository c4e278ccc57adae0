"""Converting Tiled maps and bare tile arrays into levels."""

import re
from pathlib import Path

from game.level.importing.conversion import Conversion, Options
from game.level.importing.file_kinds import explained, refuse_other_kinds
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
    if path.suffix.lower() == ".toml":
        raise FileError(path, "is a level already. A map is a Tiled map or a tile array.")
    try:
        return _convert(path, options)
    except FileError as error:
        raise explained(path, error) from None


def _convert(path: Path, options: Options) -> Conversion:
    # Imported late, so that opening a level of our own does not pay for these readers.
    from game.level.importing.arrays import convert_array
    from game.level.importing.tiled import convert_tiled

    if path.suffix.lower() in _TILED_SUFFIXES or _TILED_CONTENT.search(data := read_bytes(path)):
        return convert_tiled(path, options)
    refuse_other_kinds(path, data)
    if options.solid_layers:
        raise FileError(path, "is a bare array, which has no layers. Name its solid tiles instead.")
    conversion = convert_array(path, read_text(path), options)
    if options.tile_size:
        conversion.table["tile_size"] = options.tile_size
    return conversion
