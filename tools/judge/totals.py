"""The figures of many levels, world by world."""

import statistics
from collections.abc import Iterator
from itertools import groupby, pairwise

from game.level.catalogue import catalogue
from tools.judge.case import Case

_FIRST_WORLD, _LAST_WORLD = (0.8, 1.0), (0.2, 0.7)  # shares of its runs that the fair player wins
_CLIFF, _RISE = 0.3, 0.1  # from one world to the next
_SOLVED, _MINUTES = 0.9, 45


def table(cases: list[Case]) -> Iterator[str]:
    yield "| world | levels | gold runs, min | fair player wins | its golds | solve wins |"
    yield "| --- | ---: | ---: | ---: | ---: | ---: |"
    for name, own in [*_worlds(cases), ("all", cases)]:
        shares = (_mean(own, each) for each in ("fair", "golds", "solved"))
        cells = ["" if each is None else f"{each:.0%}" for each in shares]
        yield f"| {name} | {len(own)} | {_minutes(own):.1f} | {' | '.join(cells)} |"


def misses(cases: list[Case]) -> Iterator[str]:
    """Of what a whole campaign should show."""
    rates = [
        (name, rate) for name, own in _worlds(cases) if (rate := _mean(own, "fair")) is not None
    ]
    for (name, rate), (low, high) in zip(rates[:1] + rates[-1:], (_FIRST_WORLD, _LAST_WORLD)):  # noqa: B905
        if not low <= rate <= high:
            yield f"the fair player wins {rate:.0%} in {name}, not {low:.0%} to {high:.0%}"
    for (_, before), (name, rate) in pairwise(rates):
        if not -_RISE <= before - rate <= _CLIFF:
            yield f"its rate goes from {before:.0%} to {rate:.0%} in {name}"
    if (solved := _mean(cases, "solved")) is not None and solved < _SOLVED:
        yield f"solve wins {solved:.0%}, and should win {_SOLVED:.0%}"
    if 0 < _minutes(cases) < _MINUTES:
        yield f"the gold runs total {_minutes(cases):.1f} minutes, and should total {_MINUTES}"


def _worlds(cases: list[Case]) -> list[tuple[str, list[Case]]]:
    groups = {entry.path: entry.group for entry in catalogue()}
    worlds = groupby(
        cases, lambda case: groups.get(case.path.resolve(), "") or case.path.parent.name
    )
    return [(name, list(own)) for name, own in worlds]


def _mean(cases: list[Case], figure: str) -> float | None:
    values = [case.figures[figure] for case in cases if figure in case.figures]
    return statistics.fmean(values) if values else None


def _minutes(cases: list[Case]) -> float:
    return sum(case.figures.get("gold", 0.0) for case in cases) / 60
