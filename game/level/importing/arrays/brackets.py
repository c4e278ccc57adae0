"""Arrays in brackets: JSON, or pasted from source code in any of the usual languages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.level.importing.arrays.rows import Row, Unreadable, as_number, split_cells
from game.level.tilemap import TOO_LARGE
from game.util import limits

_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)|(?://|#|--).*"
_DIMENSIONS = r"(?<=\w)(?:\[[\w, ]*+\])++"  # as in  int map[17][20]
_TOKEN = re.compile(rf"{_STRING}|{_DIMENSIONS}|([\[{{(])|([\]}})])")
# A list of numbers, a list of lists, or a list of strings.
_SIGN = re.compile(
    r"""[\[{(]\s*+["']?-?[0-9]++["']?(?:\s*+,\s*+["']?-?[0-9]|\s++-?[0-9]++\s*+[-0-9\]])"""
    r"""|^[ \t]*+[\[{(]\s*+[\[{(]\s*+-?[0-9]|[\[{(]\s*+["'][^"'\n]++["']\s*+,\s*+["']""",
    re.MULTILINE,
)
_WIDTH = re.compile(
    r"""\b(?:\w*width|cols|columns|w)["']?\s*[:=]\s*([0-9]{1,9})\b""", re.IGNORECASE
)
_NAME = re.compile(r"""(\w+)["']?\s*[:=]\s*$""")
_MAP_NAMES = ("tiles", "map", "grid", "data", "level", "tilemap")
_DEEPEST = 32


@dataclass
class _Group:
    """A pair of brackets."""

    start: int
    end: int = 0
    inner: list["_Group"] = field(default_factory=list)


def has_brackets(text: str) -> bool:
    """A title may hold brackets too, but then rows of bare numbers stand below it."""
    if not _SIGN.search(text):
        return False
    last = _without_comments(text).rstrip().rpartition("\n")[2]
    return not re.fullmatch(r"""[-0-9\s,;."]+""", last)


def rows_in_brackets(text: str) -> list[Row]:
    text = _without_comments(text)
    whole = _nest(text)
    arrays = list(_arrays(text, whole))
    if not arrays:
        raise Unreadable(1, "there is no array of tiles here, such as [[3, 3], [3, 0]].")
    arrays = [array for array in arrays if array.inner] or arrays
    named = [array for array in arrays if _name_of(text, array) in _MAP_NAMES]
    array, *others = named or arrays
    if others:
        raise Unreadable(
            _line_at(text, others[0].start),
            f"a second array starts here, after that of line {_line_at(text, array.start)}. "
            "Keep only the one that is the map.",
        )
    return _nested_rows(text, array) if array.inner else _flat_rows(text, array)


def _without_comments(text: str) -> str:
    return re.sub(
        rf"({_STRING})|{_COMMENT}", lambda found: found[1] or "\n" * found[0].count("\n"), text
    )


def _nest(text: str) -> _Group:
    open_groups = [_Group(-1, len(text))]
    for token in _TOKEN.finditer(text):
        if token[1]:
            group = _Group(token.start())
            open_groups[-1].inner.append(group)
            open_groups.append(group)
            if len(open_groups) > _DEEPEST:
                cause = f"brackets nest past the limit of {_DEEPEST}."
                raise Unreadable(_line_at(text, token.start()), cause)
            if len(open_groups[-2].inner) > limits.MAP_SIDE:
                raise Unreadable(_line_at(text, token.start()), TOO_LARGE)
        elif token[2]:
            if len(open_groups) == 1:
                raise Unreadable(_line_at(text, token.start()), "this bracket closes nothing.")
            open_groups.pop().end = token.start()
    if len(open_groups) > 1:
        line = _line_at(text, open_groups[-1].start)
        raise Unreadable(line, "this bracket is never closed. Is the file cut short?")
    return open_groups[0]


def _arrays(text: str, group: _Group) -> Iterator[_Group]:
    """The groups that hold only rows, or only tiles."""
    rows = [each for each in group.inner if not each.inner and _holds_tiles(text, each)]
    is_lone_list = len(rows) == 1 and (group.start < 0 or text[group.start] == "(")
    is_table = rows and 2 * len(rows) >= len(group.inner) and not is_lone_list
    if is_table and not _has_labels(text, group):
        yield group
        return
    yield from rows
    for each in group.inner:
        yield from _arrays(text, each) if each.inner else ()


def _holds_tiles(text: str, group: _Group) -> bool:
    inside = text[group.start + 1 : group.end]
    is_record = ":" in re.sub(_STRING, "", inside)
    return bool(re.match(r"""\s*(?:[-+]?[0-9]|["'])""", inside)) and not is_record


def _has_labels(text: str, group: _Group) -> bool:
    """Whether its inner groups are named values rather than rows."""
    ends = [group.start, *(each.end for each in group.inner)]
    gaps = (text[end + 1 : each.start] for end, each in zip(ends, group.inner, strict=False))
    return any(":" in gap or "=" in gap for gap in gaps)


def _name_of(text: str, group: _Group) -> str:
    found = _NAME.search(text[max(group.start - 80, 0) : max(group.start, 0)])
    return found[1].lower() if found else ""


def _nested_rows(text: str, array: _Group) -> list[Row]:
    rows, line, at = [], _line_at(text, array.start), array.start + 1
    for group in [*array.inner, _Group(array.end)]:
        stray = re.compile(r"""(?<!\w)[0-9]|["']""").search(text, at, group.start)
        if stray and array.start >= 0:
            raise Unreadable(_line_at(text, stray.start()), "a value stands outside every row.")
        if group.end:
            line += text.count("\n", at, group.start)
            rows.append(_cells(line, text[group.start + 1 : group.end]))
            line, at = line + text.count("\n", group.start, group.end), group.end
    if all(len(row.cells) == 1 and len(row.cells[0]) > 2 for row in rows):  # [["###"], ["#.#"]]
        return [Row(row.line, row.cells[0]) for row in rows]
    return rows


def _flat_rows(text: str, array: _Group) -> list[Row]:
    """A list of strings, or of numbers whose rows are told by a width or by the line breaks."""
    line, inside = _line_at(text, array.start), text[array.start + 1 : array.end]
    if inside.count("\n") > 4 * limits.MAP_SIDE and not _WIDTH.search(text):
        raise Unreadable(line, TOO_LARGE)
    parts = [(n, part) for n, part in enumerate(inside.split("\n"), line) if part.strip()]
    if inside.lstrip()[0] in "\"'":
        return [
            _string_row(n, each[1:-1]) for n, part in parts for each in re.findall(_STRING, part)
        ]
    if stated := _WIDTH.search(text):
        cells, width = re.findall(r"[^\s,]+", inside), max(int(stated[1]), 1)
        if len(cells) > width * limits.MAP_SIDE:
            raise Unreadable(line, TOO_LARGE)
        return [Row(line, cells[start : start + width]) for start in range(0, len(cells), width)]
    rows = [_cells(number, part) for number, part in parts]
    if len(rows) == 1 or len(rows[0].cells) == 1:
        raise Unreadable(
            line,
            "this is one flat list, so its width is unknown. Put each row in its own brackets.",
        )
    return rows


def _string_row(line: int, text: str) -> Row:
    row = _cells(line, text)
    is_numbers = len(row.cells) > 1 and all(as_number(cell) is not None for cell in row.cells)
    return row if is_numbers else Row(line, re.sub(r"\\(\W)", r"\1", text))


def _cells(line: int, inside: str) -> Row:
    return split_cells(line, inside, "," if "," in inside else None)


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, max(offset, 0)) + 1
