"""Routes that a guard or a raft cannot keep to."""

from collections.abc import Iterator
from math import floor

from game.engine.traits import Travels
from game.level.model import Spawn
from game.lint.issue import LintIssue
from game.lint.things import Things
from game.outlook.stock import meets_walls


def broken_routes(things: Things) -> Iterator[LintIssue]:
    for blueprint, _ in things.present(*things.traits.kinds(Travels)):
        if things.deeds.meddles_with(blueprint):
            continue
        spawn = things.groups[blueprint][0]
        for route in things.of(blueprint, Travels):
            if cause := _fault_of(things, spawn, route):
                yield things.issue(spawn, "warning", cause)


def _fault_of(things: Things, spawn: Spawn, route: Travels) -> str:
    stops = [(floor(x + 0.5), floor(y + 0.5)) for x, y in route.waypoints]
    if meets_walls(spawn.blueprint) and not (things.changes.ways or things.level.settings.wrap):
        for column, row in stops:
            if not things.is_on_map((column, row)):
                return f"has a waypoint outside the map, at [{column}, {row}]."
            if things.walls[row, column] and not things.slopes[row, column]:
                return f"has a waypoint inside a wall, at [{column}, {row}]."
    if len(stops) == 1 and stops[0] != things.cell_of(spawn):
        return "has one waypoint, so it goes there and stays. To bring it back, list its start too."
    return ""
