"""What is wrong with a level, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.util.errors import GameError

Severity = Literal["error", "warning"]  # "error" or "warning"
MOST_PROBLEMS = 500


class MapRow(NamedTuple):
    """The last step of a place that lies inside the tile text."""

    lines_down: int  # from the line on which the text starts


Place = tuple[str | int | MapRow, ...]  # keys and array indexes, from the top of the file


@dataclass(frozen=True)
class Problem:
    line: int
    severity: Severity
    message: str

    def format(self, file: object) -> str:
        label = "warning: " if self.severity == "warning" else ""
        return f"{file}:{self.line}: {label}{self.message}"


class LevelError(GameError):
    """A level cannot be played. The message lists every problem."""

    def __init__(self, file: object, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(problem.format(file) for problem in problems))
        self.problems = list(problems)


class TooManyProblems(Exception):
    """Reading gives up, since a list this long helps nobody."""


class Findings:
    """Collects problems by place. Line numbers are worked out only if there are any."""

    def __init__(self, names_may_be_missing: bool = False) -> None:
        self._names_may_be_missing = names_may_be_missing  # a mod failed before it added them
        self.items: dict[tuple[Place, Severity, str], None] = {}
        self.errors = 0

    def error(self, place: Place, message: str) -> None:
        self.items[place, "error", message] = None
        self.errors += 1
        if len(self.items) >= MOST_PROBLEMS:
            self.items[place, "error", f"stopped at the limit of {MOST_PROBLEMS} problems."] = None
            raise TooManyProblems

    def unknown_name(self, place: Place, message: str) -> None:
        (self.warn if self._names_may_be_missing else self.error)(place, message)

    def warn(self, place: Place, message: str) -> None:
        if len(self.items) < MOST_PROBLEMS // 2:
            self.items[place, "warning", message] = None
