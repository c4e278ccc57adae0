"""Writing a map as a level, and saying what became of it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from game.level.definitions import Table
from game.level.importing import Conversion, Options
from game.level.importing.keeping import additions, loses_edits
from game.level.importing.writing import copy_pictures, level_table, level_text
from game.level.layers import MOST_CELLS
from game.level.model import Level
from game.level.problems import LevelError
from game.level.source import Source
from game.level.toml_text import STRING_OR_COMMENT
from game.level.values import as_ranges
from game.loading import LoadedLevel, load_level
from game.util import limits
from game.util.files import FileError, free_path, read_bytes, read_text, write_atomically


def import_map(file: Path, output: Path, options: Options, mods: Sequence[str]) -> list[str]:
    """Returns the lines of a report."""
    old = _level_at(output)
    if old and old.link:
        raise FileError(
            output, f"reads {old.link.name} afresh at each load, so it needs no import."
        )
    try:
        loaded = _load_over(old, file, options, mods)
    except LevelError:  # perhaps the fault is in what would be kept
        if old is None:
            raise
        loaded, old = _load_over(None, file, options, mods), None
    conversion = loaded.source.conversion
    assert conversion
    if mods:
        conversion.table["mods"] = loaded.chosen_names
    table, data = _level_file(file, conversion)

    report = [warning.format(file) for warning in loaded.warnings] + conversion.remarks
    copied = copy_pictures(conversion)
    if output.is_file() and _is_worth_keeping(output, old, table, data):
        copy = free_path(output.with_name(f"{output.name}.bak"))
        write_atomically(copy, read_bytes(output))
        report.append(f"The level as it was is in {copy.name}.")
    write_atomically(output, data)
    rows, columns = loaded.level.tiles.shape
    report.append(f"Wrote {output}: {columns} by {rows} tiles.")
    if kept := conversion.options.kept:
        report.append(f"Kept its {', '.join(kept)}.")
    report += [f"Copied {name} beside it." for name in copied]
    return [*report, *_about_walls(loaded.level, options.solid)]


def _level_at(path: Path) -> Source | None:
    with suppress(FileError):
        return Source(path) if path.is_file() else None
    return None


def _load_over(
    old: Source | None, file: Path, options: Options, mods: Sequence[str]
) -> LoadedLevel:
    options = replace(options, kept=additions(old.table) if old else {})
    source = Source.converted(file, options)
    if old and not options.tile_size and (size := _scaled_size(old.table, source.table)):
        source = Source.converted(file, replace(options, tile_size=size))
    return load_level(source, mods)


def _scaled_size(old: Table, new: Table) -> float | None:
    """The old level's tile_size, if its maker scaled the same sort of map up."""
    size, own = old.get("tile_size"), new.get("tile_size", 0)
    is_alike = old.get("own_tiles_from") == new["own_tiles_from"]
    return size if is_alike and isinstance(size, int | float) and size > own else None


def _level_file(file: Path, conversion: Conversion) -> tuple[Table, bytes]:
    """A level holds less than a Tiled map may, so the layers of a huge one are left out."""
    layers = conversion.table.get("layer", {}).values()
    cells = sum(layer["cells"].numbers.size for layer in layers if "cells" in layer)
    table = level_table(conversion)
    if cells <= MOST_CELLS and len(data := level_text(table).encode()) <= limits.FILE_BYTES:
        return table, data
    if not conversion.table.pop("layer", None):
        raise FileError(file, f"its level would pass the limit of {limits.FILE_BYTES >> 20} MB.")
    conversion.remarks.append(
        "Left out its layers, which would pass a level's limits: only the topmost tiles show. "
        f'To see them all, write a level with map = "{file.name}".'
    )
    return _level_file(file, conversion)


def _is_worth_keeping(path: Path, old: Source | None, table: Table, data: bytes) -> bool:
    """Whether the file has something that the new one lacks: edits, comments, or a slip."""
    if old is None:
        with suppress(FileError):
            return "=" in read_text(path)
        return False
    has_comments = any(each[0].startswith("#") for each in STRING_OR_COMMENT.finditer(old.text))
    return old.text.encode() != data and (has_comments or loses_edits(old.table, table))


def _about_walls(level: Level, asked: Collection[range]) -> Iterator[str]:
    present = np.unique(level.tiles).tolist()
    solid = [n for n in present if n in level.tile_kinds and level.tile_kinds[n].blocks]
    if unused := [each[0] for each in asked if not any(number in each for number in present)]:
        yield f"--solid names tiles that the map lacks: {as_ranges(unused)}."
    yield f"Solid tiles: {as_ranges(solid) or 'none'}."
    yield (
        "To change that, import again with --solid IDS (such as 1,4,10-19) or, for a Tiled map, "
        "--solid-layer NAME; or write solid = true or solid = false under [tile.N] in the level."
    )
