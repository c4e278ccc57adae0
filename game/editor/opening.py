"""Taking a level's text apart into its map and the rest."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from game.editor.layout import Layout, masked
from game.editor.legend import Legend
from game.editor.map_styles import MAP_VALUE, ArrayStyle, TextStyle
from game.level.problems import Findings
from game.level.source import Source
from game.level.tilemap import read_size
from game.util import limits
from game.util.files import FileError

MAP_MARK = f'"map-{secrets.token_hex(8)}"'  # stands for the map in a Layout
NEW_LEVEL = "format = 1\n\ntiles = '''\n{wall}\n{rooms}{wall}\n'''\n".format(
    wall="#" * 24, rooms=f"#{'.' * 22}#\n" * 14
)
_MAP_KEY = re.compile(r"""^[ \t]*(["']?)tiles\1[ \t]*(=)[ \t]*""", re.MULTILINE)
_SIZE = re.compile(r"^[ \t]*size[ \t]*=[ \t]*\[[^\]]*\]", re.MULTILINE)


@dataclass(frozen=True)
class Origin:
    """Where a level was read from, and so where its own pictures are."""

    path: Path
    lent_pictures: dict[str, Path] = field(default_factory=dict)  # a Tiled map's lie anywhere

    def source(self, text: str) -> Source:
        source = Source(self.path, text)
        source.lent_pictures = self.lent_pictures
        return source


def take_apart(path: Path, text: str) -> tuple[Layout, TextStyle | ArrayStyle]:
    """Raises FileError if the text is not TOML, or has no map."""
    try:
        return _take_apart(path, _with_floor_laid(path, text))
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


def _with_floor_laid(path: Path, text: str) -> str:
    """A level that has only a `size` gets that floor as its tiles, so that it can be painted."""
    if not (found := _SIZE.search(masked(text))) or "tiles" in (table := Source(path, text).table):
        return text
    floor = table.get("floor", 0)
    if (tiles := read_size(table.get("size"), floor, Findings())) is None:
        return text
    rows, columns = tiles.shape
    if floor in range(10):
        value = "'''\n" + f"{str(floor or '.') * columns}\n" * rows + "'''"
    else:
        value = "[\n" + f"  {[floor] * columns},\n" * rows + "]"
    value = value.replace("\n", "\r\n" if "\r\n" in text else "\n")
    return f"{text[: found.start()]}tiles = {value}{text[found.end() :]}"


def _take_apart(path: Path, text: str) -> tuple[Layout, TextStyle | ArrayStyle]:
    bare = masked(text)
    key = next((key for key in _MAP_KEY.finditer(text) if bare[key.start(2)] == "="), None)
    value = key and MAP_VALUE.match(text, key.end())
    if not (key and value):
        raise ValueError("no map")
    rest = Source(path, text[: value.start()] + MAP_MARK + text[value.end() :])
    if rest.table.get("tiles") != MAP_MARK.strip('"'):
        raise ValueError("the map is under a table")
    layout = Layout.of(rest.text, rest.table, key.start())
    style: TextStyle | ArrayStyle
    if value[0].startswith("["):
        style = ArrayStyle(value[0])
    else:
        legend = {chr(code): cell.tile for code, cell in Legend(rest.table, True).cells.items()}
        style = TextStyle(value[0], legend, "\r\n" if "\r\n" in value[0] else layout.newline)
    if not style.codes.size or max(style.codes.shape) > limits.MAP_SIDE:
        raise ValueError("an empty map, or one past the limit")
    return layout, style
