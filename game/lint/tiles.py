"""Tile numbers that mean nothing, and things that start inside walls."""

from collections.abc import Iterator
from math import floor

import numpy as np

from game.components import Collider, Health, Player
from game.ecs.entities import Blueprint
from game.engine.traits import Blocks, Supplies
from game.level.model import Level, Spawn
from game.level.problems import Severity
from game.level.values import as_ranges
from game.lint.issue import LintIssue
from game.lint.things import Things, shape_of
from game.outlook.stock import meets_walls, moves, part
from game.physics.slopes import WHOLE, is_behind
from game.physics.wedges import touches_wall

_GRAZE = 0.01  # px of overlap that are only rounding
_FARTHEST = 8  # tiles around a body's centre that are searched for walls


def unknown_tiles(level: Level) -> Iterator[LintIssue]:
    is_unknown = ~np.isin(level.tiles, list(level.tile_kinds))
    if is_unknown.any():
        row, column = divmod(int(is_unknown.argmax()), level.tiles.shape[1])
        numbers, first = np.unique(level.tiles[is_unknown]).tolist(), level.tiles[row, column]
        yield LintIssue(
            level.row_places[row],
            "warning",
            f"unknown tile number{'s' * bool(numbers[1:])} {as_ranges(numbers[:200])}, first at "
            f"[{column}, {row}], taken as plain ground. [tile.{first}] would declare one.",
            (column, row),
        )


def doors_in_walls(things: Things) -> list[Spawn]:
    return [
        door
        for blueprint, _ in things.present(*things.traits.kinds(Blocks))
        if _is_fixture(things, blueprint) and any(things.of(blueprint, Blocks))
        if meets_walls(blueprint) and blueprint not in things.scattered
        for door in things.groups[blueprint]
        if things.is_on_map(things.cell_of(door)) and _is_in_wall(things, door)
    ]


def spawns_in_walls(things: Things) -> Iterator[LintIssue]:
    for door in doors_in_walls(things):
        cause = "stands in a wall, so opening it makes no way. Put a floor tile under it."
        yield things.issue(door, "warning", cause)
    for blueprint, spawns in things.groups.items():
        body = part(blueprint, Collider)
        if body is None or not meets_walls(blueprint) or blueprint in things.scattered:
            continue
        if _is_fixture(things, blueprint):
            continue
        is_player = Player in blueprint.components
        for spawn in spawns:
            column, row = things.cell_of(spawn)
            severity: Severity = "error" if is_player or moves(blueprint) else "warning"
            if not things.is_on_map((column, row)):
                cause = (
                    'is outside the map, which is solid unless its Collider has on_wall = "pass".'
                )
                yield things.issue(spawn, severity, cause)
            elif _is_in_wall(things, spawn):
                yield things.issue(spawn, severity, "is inside a wall.")
            elif is_player and _overlaps_wall(things, spawn):
                cause = "is too large for its place, and starts partly inside a wall."
                yield things.issue(spawn, "warning", cause)


def _is_fixture(things: Things, blueprint: Blueprint) -> bool:
    """Still scenery or a gate, which may reach into a wall."""
    body = part(blueprint, Collider)
    is_scenery = body is not None and body.solid and Health not in blueprint.components
    is_gate = any(each.step is not None for each in things.of(blueprint, Supplies))
    return (is_scenery or is_gate) and not moves(blueprint)


def _wall_at(things: Things, column: int, row: int) -> int:
    """0 for none, a slope, or WHOLE."""
    if not (things.level.settings.wrap or things.is_on_map((column, row))):
        return WHOLE
    cell = row % things.walls.shape[0], column % things.walls.shape[1]
    return int(things.slopes[cell] or WHOLE * things.walls[cell])


def _is_in_wall(things: Things, spawn: Spawn) -> bool:
    wall, size = _wall_at(things, *things.cell_of(spawn)), things.tile_size
    if wall in (0, WHOLE):
        return wall == WHOLE
    x, y = spawn.x % size - size / 2, spawn.y % size - size / 2
    return abs(x) + abs(y) > _GRAZE and is_behind(wall, x, y)  # its cell's centre is on its face


def _overlaps_wall(things: Things, spawn: Spawn) -> bool:
    shape, size = shape_of(spawn.blueprint), things.tile_size
    x, y, span = spawn.x / size, spawn.y / size, min(int(max(shape.reach) / size) + 1, _FARTHEST)
    for row in range(floor(y) - span, floor(y) + span + 1):
        for column in range(floor(x) - span, floor(x) + span + 1):
            from_x, from_y = (x - column - 0.5) * size, (y - row - 0.5) * size
            wall = _wall_at(things, column, row)
            if wall and touches_wall(shape, from_x, from_y, size, wall, -_GRAZE):
                return True
    return False
