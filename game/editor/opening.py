"""Taking a level's text apart into its map and the rest."""

import re
import secrets
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from game.editor.layout import Layout, masked
from game.editor.legend import Legend, tables_in
from game.editor.map_styles import MAP_VALUE, ArrayStyle, FloorStyle, LinkedStyle, Style, TextStyle
from game.level.definitions import Table
from game.level.pack import manifest_in
from game.level.problems import Findings
from game.level.source import Source
from game.level.tilemap import TileText, read_size
from game.util import limits
from game.util.files import FileError

MAP_MARK = f'"map-{secrets.token_hex(8)}"'  # stands for the map in a Layout
MAP_LINE = f"tiles = {MAP_MARK}"  # and this for a `size` or a `map`
NEW_LEVEL = "format = 1\n\ntiles = '''\n{wall}\n{rooms}{wall}\n'''\n".format(
    wall="#" * 24, rooms=f"#{'.' * 22}#\n" * 14
)
_MAP_KEY = re.compile(r"""^[ \t]*(["']?)(tiles|size|map)\1[ \t]*(=)[ \t]*""", re.MULTILINE)


@dataclass(frozen=True)
class Origin:
    """Where a level was read from, and so where its own pictures are."""

    path: Path
    lent_pictures: dict[str, Path] = field(default_factory=dict)  # a Tiled map's lie anywhere

    @property
    def shared(self) -> Table:
        """The pack.toml beside it, if there is one that can be read."""
        with suppress(FileError):
            return manifest.table if (manifest := manifest_in(self.path.parent)) else {}
        return {}

    def source(self, text: str) -> Source:
        source = Source(self.path, text)
        source.lent_pictures = self.lent_pictures
        return source


def take_apart(origin: Origin, text: str) -> tuple[Layout, Style]:
    """Raises FileError if the text is not TOML, or has no map."""
    path = origin.path
    try:
        return _take_apart(origin, text)
    except (FileError, ValueError, OverflowError, RecursionError) as error:
        source = Source(path, text)  # or it raises, with the true line
        if source.link:
            cause = (
                f"its map is in {source.link.name}. Edit that, and the game reloads as you save."
            )
            raise FileError(path, cause, source.line_of(("map",))) from error
        line = source.line_of(("tiles",))
        raise FileError(
            path,
            "there is no map to edit. At the top of the file, tiles must be rows of text, or "
            f"nested arrays of whole numbers, up to {limits.MAP_SIDE:,} a side.",
            line,
        ) from error


def _take_apart(origin: Origin, text: str) -> tuple[Layout, Style]:
    bare = masked(text)
    keys = [key for key in _MAP_KEY.finditer(text) if bare[key.start(3)] == "="]
    key = min(keys, key=lambda key: key[2] != "tiles", default=None)
    value = key and MAP_VALUE.match(text, key.end())
    if not (key and value):
        raise ValueError("no map")
    start, mark = (value.start(), MAP_MARK) if key[2] == "tiles" else (key.start(1), MAP_LINE)
    rest = Source(origin.path, text[:start] + mark + text[value.end() :])
    if rest.table.get("tiles") != MAP_MARK.strip('"'):
        raise ValueError("the map is under a table")
    layout, line = Layout.of(rest.text, rest.table, key.start()), text[start : value.end()]
    legend = Legend(rest.table, True, origin.shared)
    style: Style
    if key[2] == "map":
        style = linked_style(origin.source(text), line, len(layout.spawns))
    elif key[2] == "size":
        size = read_size(tomllib.loads(line)["size"], 0, Findings())
        if size is None:
            raise ValueError("not a size")
        style = FloorStyle(line, (size.shape[1], size.shape[0]), legend.floor, layout.newline)
    elif value[0].startswith("["):
        style = ArrayStyle(value[0])
    else:
        tiles = {chr(code): cell.tile for code, cell in legend.cells.items()}
        style = TextStyle(value[0], tiles, "\r\n" if "\r\n" in value[0] else layout.newline)
    if not style.codes.size or max(style.codes.shape) > limits.MAP_SIDE:
        raise ValueError("an empty map, or one past the limit")
    return layout, style


def linked_style(source: Source, line: str, own_spawns: int) -> LinkedStyle:
    """The level's own spawn tables come before those of its map."""
    tiles, things = source.table["tiles"], tables_in(source.table, "spawn")[own_spawns:]
    if isinstance(tiles, list):
        return LinkedStyle(line, source, np.array(tiles, np.int32), things)
    legend = Legend(source.table, True)
    numbers = {chr(code): cell.tile for code, cell in legend.cells.items()}
    rows = TileText(tiles, True, numbers).rows
    codes = np.array([list(map(ord, row)) for row in rows], np.int32)
    for row, column in np.argwhere(np.isin(codes, legend.thing_codes)).tolist():
        things.append(legend.cells[codes[row, column]].thing | {"at": [column, row]})
    return LinkedStyle(line, source, legend.tiles_of(codes), things)
