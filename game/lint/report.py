"""All that `check` says of a level."""

from game.level.problems import Problem
from game.lint import lint
from game.loading import Draft


def problems_of(found: Draft) -> list[Problem]:
    """Its mods' faults, its file's, and what would spoil play, by line."""
    slips = found.mods.registry.slips
    line = found.source.line_of(("mods",)) if found.mods.faults or slips else 1
    faults = [Problem(line, "error", str(fault)) for fault in found.mods.faults]
    problems = faults + found.problems
    if found.level and not any(problem.severity == "error" for problem in problems):
        problems += [
            found.source.problem(issue.place, issue.severity, issue.message)
            for issue in lint(found.level, found.mods.registry)
        ]
    problems += [Problem(line, *slip) for slip in slips]
    return sorted(problems, key=lambda problem: problem.line)
