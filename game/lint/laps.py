"""Races in which the game cannot tell a lap from a short cut."""

from collections.abc import Iterator

from game.lint.issue import LintIssue
from game.lint.things import Things
from game.pieces.racing import Checkpoint, course_of

_ENOUGH_GATES = 3  # with fewer, both ways round pass them in the same order


def doubtful_laps(things: Things) -> Iterator[LintIssue]:
    laps = things.level.goal.get("laps", 0)
    numbers = sorted(
        {each.blueprint.components[Checkpoint].number for each in things.having(Checkpoint)}
    )
    if not laps or not 0 < len(numbers) < _ENOUGH_GATES:
        return
    course = course_of(things.level)
    if course.is_one_way if course else laps == 1:
        return
    doubt = (
        "which way round is the right one"
        if course
        else "a lap from turning back, as the finish line does not span a closed track"
    )
    gates = "one gate" if len(numbers) == 1 else "two gates"
    yield LintIssue(
        ("goal", "laps"),
        "warning",
        f"the game cannot tell {doubt}. Checkpoints that share a number are one gate, so this race "
        f"has only {gates}. Number at least three in the order of the lap, such as "
        "Checkpoint = { number = 2 }.",
    )
