"""A spreadsheet's blank cells, which stand for plain ground."""

import re
from collections.abc import Iterator, Sequence

from game.level.importing.arrays.rows import Row, as_number

_BLANK = "+0"  # reads as 0, and can yet be told from a 0 that was typed


def with_blanks_filled(rows: list[Row], lines: Sequence[str], separator: str) -> list[Row]:
    """A spreadsheet writes as many separators in every row, so a row with fewer stays ragged.

    Lines without a cell count as rows only in a map that has other blanks; elsewhere they are gaps.
    """
    if not _has_blanks(rows) and len({len(row.cells) for row in rows}) <= 1:
        return rows
    longest = max(rows, key=lambda row: len(row.cells))
    width, by_line = len(longest.cells), {row.line: row for row in rows}
    separators = lines[longest.line - 1].count(separator)
    is_cut = 2 * sum(len(row.cells) < width for row in rows) > len(rows)
    if is_cut and not _has_blanks(rows) and sum(len(row.cells) == width for row in rows) == 1:
        return rows  # one cell beyond a full map is a slip
    filled = []
    for number in range(rows[0].line, rows[-1].line + 1):
        line = lines[number - 1]
        is_whole = line.count(separator) == separators
        if number in by_line or (is_whole and not line.replace(separator, "").strip()):
            cells = [cell or _BLANK for cell in by_line.get(number, Row(number, [])).cells]
            filled.append(Row(number, cells + [_BLANK] * (width - len(cells)) * is_whole))
    return filled


def doubts_about_blanks(rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """A whole row or column of blanks may be only a gap. Yields lines and warnings."""
    advice = "is blank, and is taken as ground. If it is only a gap, delete it."
    for row in rows:
        if all(cell == _BLANK for cell in row.cells):
            yield row.line, f"this row {advice}"
    for column in range(len(rows[0].cells)):
        if all(row.cells[column] == _BLANK for row in rows):
            yield rows[0].line, f"column {column} {advice}"


def is_among_blanks(rows: Sequence[Row], size: re.Match[str]) -> bool:
    """Whether a first line of one or two numbers is a row with blanks, and not the map's size."""
    stated = {as_number(side) for side in size.groups() if side}
    sides = {max(len(row.cells) for row in rows), len(rows) - 1}
    return _has_blanks(rows) and not stated <= sides


def _has_blanks(rows: Sequence[Row]) -> bool:
    return any(not isinstance(row.cells, str) and "" in row.cells for row in rows)
