"""Finding what would spoil play in a level that loads. None of it stops a level from running.

Wherever it is unsure it assumes that the player gets through, so what it reports is so.
"""

from itertools import islice

from game.engine.isolation import trait_faults
from game.engine.registry import Registry
from game.level.model import Level
from game.lint.audio import unplayable_audio
from game.lint.issue import LintIssue
from game.lint.links import loose_ends
from game.lint.objectives import unmet_objectives
from game.lint.routes import broken_routes
from game.lint.rules import follow_rules, unknown_names
from game.lint.tiles import spawns_in_walls, unknown_tiles

__all__ = ["LintIssue", "lint"]

_MOST_OF_A_KIND = 50


def lint(level: Level, registry: Registry) -> list[LintIssue]:
    things, access, idle_rules = follow_rules(level, registry)
    objectives = unmet_objectives(things, access)
    if things.deeds.wins:
        objectives = (each._replace(severity="warning") for each in objectives)
    kinds = (
        unknown_tiles(level),
        spawns_in_walls(things),
        loose_ends(things),
        broken_routes(things),
        unknown_names(things),
        idle_rules,
        objectives,
        unplayable_audio(level),
    )
    found = [
        issue
        for issues in kinds
        for issue in islice(sorted(issues, key=lambda each: each.severity), _MOST_OF_A_KIND)
    ]
    if faults := trait_faults(registry):
        return [LintIssue(("mods",), "error", str(fault)) for fault in faults]
    if not registry.changes().are_known:
        return [each._replace(severity="warning") for each in found]
    return found
