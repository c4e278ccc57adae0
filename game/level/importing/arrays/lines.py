"""Arrays with one row a line: cells between separators, or one character a tile."""

import re
import textwrap
from collections.abc import Callable, Sequence
from itertools import islice

from game.level.importing.arrays.blanks import is_among_blanks, with_blanks_filled
from game.level.importing.arrays.rows import Row, Unreadable, as_number, split_cells, usual_width
from game.level.tilemap import TOO_LARGE
from game.util import limits

Lines = dict[int, str]  # by number, without the blank ones
_SEPARATORS = (",", ";", "\t", "|", None)  # None is blanks
_MOST_HEADER_LINES = 20
_SAMPLE = 50  # lines that decide how all are written
_SIZE = re.compile(r"([0-9]{1,5})(?:[\s,;x×X*]+([0-9]{1,5}))?[\s,;]*")
_WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")  # WWWW is a wall, and no word


def rows_in_lines(text: str) -> tuple[list[Row], list[int]]:
    """The rows, and the numbers of the lines around them that are titles, sizes or comments."""
    numbered = ((n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" \t\x1a"))
    lines = dict(islice(numbered, 4 * limits.MAP_SIDE))
    if next(numbered, None):
        raise Unreadable(min(lines), TOO_LARGE)
    if not lines:
        return [], []
    sample = list(lines.values())[-_SAMPLE:]
    separator = max(_SEPARATORS, key=lambda each: _support(sample, each))
    is_separated = 2 * _support(sample, separator) > sum(map(_weight, sample))
    rows = _separated(lines, separator) if is_separated else _drawn(lines)
    if is_separated and separator:
        rows = with_blanks_filled(rows, text.split("\n"), separator)
    kept = {row.line for row in rows}
    return rows, [n for n, line in lines.items() if n not in kept and line.strip(" \t,;|")]


def _weight(line: str) -> int:
    """How much a line counts in telling the layout: prose hardly does."""
    return 1 if _WORD.search(line) else 4 * len(line.strip(" \t,;|")[:3])


def _support(lines: Sequence[str], separator: str | None) -> int:
    """The weight of the lines that this separator splits into tiles."""
    is_one_block = len({len(line) for line in lines}) == 1 and any(
        " " not in line for line in lines
    )
    support = 0
    for line in lines:
        cells = [cell for cell in split_cells(0, line, separator).cells if cell]
        if len(cells) < 2:
            is_sparse = separator and separator * 2 in line and cells and _is_mostly_numbers(cells)
            support += _weight(line) if is_sparse else 0
            continue
        is_spaced_evenly = separator is not None or not (is_one_block or "  " in line.strip())
        are_marks = all(len(cell) == 1 for cell in cells) and ",," not in line.strip(", ")
        if _is_mostly_numbers(cells) or (are_marks and is_spaced_evenly):
            support += _weight(line)
    return support


def _is_mostly_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(as_number(cell) is not None for cell in cells[:_SAMPLE]) >= len(cells[:_SAMPLE])


def _separated(lines: Lines, separator: str | None) -> list[Row]:
    rows = [row for n, line in lines.items() if (row := split_cells(n, line, separator)).cells]
    is_numeric = 2 * sum(_is_mostly_numbers(row.cells) for row in rows) >= len(rows)
    is_numeric |= _is_mostly_numbers(rows[-1].cells)
    if is_numeric:
        rows = [row for row in rows if not re.match(r"\s*(#\s|//)", lines[row.line])]
    width = usual_width([row for row in rows if len(row.cells) > 1] or [Row(0, "")])

    def is_prose(row: Row, _: Sequence[Row]) -> bool:
        filled = [cell for cell in row.cells if cell]
        if not is_numeric:
            return bool(_WORD.search(lines[row.line])) and len(row.cells) != width
        if len(row.cells) == width:  # a row with a slip in it must not pass for a title
            return 2 * sum(as_number(cell) is not None for cell in filled) < len(filled)
        return not _is_mostly_numbers(filled) or bool(_WORD.search(filled[0]))

    rows = _between_titles(rows, lines, is_prose)
    margin = min((next(n for n, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows]


def _drawn(lines: Lines) -> list[Row]:
    def is_prose(row: Row, others: Sequence[Row]) -> bool:
        text = lines[row.line].strip()
        known = {mark for other in others[-_SAMPLE:] for mark in other.cells}
        marks = set(text) - {" "}
        is_digits = all(str(other.cells).isdigit() for other in others[len(others) // 2 :])
        if not others or not _WORD.search(text):
            return False
        if not is_digits and 2 * len(marks - known) <= len(marks):
            return False
        is_set_apart = not {row.line - 1, row.line + 1} & lines.keys()
        if len(text) == usual_width(others) and not (is_digits or is_set_apart):
            raise Unreadable(
                row.line,
                "this could be a title or a row of tiles. If it is a title, delete it; if not, "
                "put the map in a level's tiles = '''…'''.",
            )
        return True

    rows = [Row(number, line.strip().rstrip(",;") or line) for number, line in lines.items()]
    kept = [row.line for row in _between_titles(rows, lines, is_prose)]
    texts = textwrap.dedent("\n".join(lines[number] for number in kept)).split("\n")
    if all(re.fullmatch(r"[0-9]+[,;]?", text.strip()) for text in texts):
        texts = [text.strip(" \t,;") for text in texts]
    width = max(len(text.rstrip()) for text in texts)
    if not any(" " in text.strip() for text in texts):  # so spaces are no tiles
        texts = [text.rstrip() for text in texts]
    return [Row(number, text[:width]) for number, text in zip(kept, texts, strict=False)]


def _between_titles(
    rows: list[Row], lines: Lines, is_prose: Callable[[Row, Sequence[Row]], bool]
) -> list[Row]:
    """The rows, less the titles and the size line above them, and any note below."""
    while len(rows) > 1 and not _SIZE.fullmatch(lines[rows[-1].line].strip()):
        if not is_prose(rows[-1], rows[:-1]):
            break
        rows = rows[:-1]
    width, sizes = usual_width(rows) if rows else 0, []
    for _ in range(min(_MOST_HEADER_LINES, len(rows) - 1)):
        size = _SIZE.fullmatch(lines[rows[0].line].strip().replace('"', ""))
        if size and is_among_blanks(rows, size):
            break
        is_short = len(rows[0].cells) != width
        if size and (is_short or (size[2] and isinstance(rows[0].cells, str))):
            sizes += [(rows[0].line, int(side)) for side in size.groups() if side]
        elif not is_prose(rows[0], rows[1:]):
            break
        rows = rows[1:]
    if rows:
        _check_size(rows, sizes)
    return rows


def _check_size(rows: Sequence[Row], sizes: Sequence[tuple[int, int]]) -> None:
    width, height = usual_width(rows), len(rows)
    stated = sorted(side for _, side in sizes)
    if sizes and stated not in (sorted((width, height)), [width], [height]):
        raise Unreadable(
            sizes[0][0],
            f"this is too short for a row of tiles, and is not the map's size, which is {width} by "
            f"{height}. Correct it or delete it.",
        )
    first = sorted(as_number(cell) or 0 for cell in rows[0].cells)
    if not sizes and width == 2 and height > 2 and first == sorted((2, height - 1)):
        raise Unreadable(
            rows[0].line,
            "this could be the map's size or its first row. If it is the size, delete it; if not, "
            f"add the size, 2 {height}, above it.",
        )
