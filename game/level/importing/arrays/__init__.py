"""Bare tile arrays, as people save them."""

import re
from itertools import islice
from pathlib import Path

import numpy as np

from game.level.importing.arrays.blanks import doubts_about_blanks
from game.level.importing.arrays.brackets import has_brackets, rows_in_brackets
from game.level.importing.arrays.lines import rows_in_lines
from game.level.importing.arrays.rows import Row, Unreadable, number_tiles
from game.level.importing.conversion import Conversion, Options
from game.level.model import CLASSIC_TILES
from game.util.files import FileError

_MOST_DOUBTS = 5


def convert_array(path: Path, text: str, options: Options) -> Conversion:
    text = re.sub(r"\r\n?", "\n", text).replace("−", "-").replace("\xa0", " ")
    skipped: list[int] = []
    try:
        if has_brackets(text) or (path.suffix.lower() == ".json" and text.strip()):
            rows = rows_in_brackets(text)
        else:
            rows, skipped = rows_in_lines(text)
        tiles, characters = number_tiles(rows)
    except Unreadable as error:
        raise FileError(path, error.cause, error.line) from error
    solid = {
        str(number): {"solid": True, "image": "tile_block"}
        for number in np.unique(tiles).tolist()
        if options.makes_solid(number)
    }
    conversion = Conversion(options, tiles, {"own_tiles_from": CLASSIC_TILES.stop, "tile": solid})
    conversion.lines = {("tiles", index): row.line for index, row in enumerate(rows)}
    conversion.lines["tiles",] = rows[0].line
    if isinstance(rows[0].cells, str):
        conversion.characters = _drawable(characters)
    for line in skipped:
        if line < rows[0].line:
            conversion.remarks.append(f"Left out line {line}, which is a title or a size.")
        else:  # it may be a row that went wrong
            conversion.warn(line, "left out this line, which is not a row of tiles.")
    if invented := [f'"{mark}" is {number}' for mark, number in characters.items() if number > 9]:
        conversion.remarks.append(f"Characters became tile numbers: {', '.join(invented)}.")
    _doubt_header(conversion, rows[0])
    for line, doubt in islice(doubts_about_blanks(rows), _MOST_DOUBTS):
        conversion.warn(line, doubt)
    return conversion


def _drawable(characters: dict[str, int]) -> dict[int, str]:
    """A level's text drops the spaces at its edges, so these become the dots that they equal."""
    return {number: "." if mark == " " else mark for mark, number in characters.items()}


def _doubt_header(conversion: Conversion, first: Row) -> None:
    top, rest = conversion.tiles[0], conversion.tiles[1:]
    counts_up = top[0] in (0, 1) and bool((np.diff(top) == 1).all())
    if counts_up and len(top) > 3 and rest.size and rest.max() < top[-1]:
        conversion.warn(
            first.line,
            "this row counts up like column numbers, and is taken as tiles. "
            "If it is a header, delete it.",
        )
