"""One thing that would spoil play."""

from typing import NamedTuple

from game.level.problems import Place, Severity

Cell = tuple[int, int]  # column, row


class LintIssue(NamedTuple):
    place: Place  # in the file; `Source.line_of` gives its line
    severity: Severity
    message: str
    cell: Cell | None = None  # on the map
