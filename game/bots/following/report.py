"""A run along a route, told in a few lines and a picture made of text."""

from game.bots.following.follower import Follower, Passed
from game.bots.following.run import Run
from game.bots.measures import is_solid, point_of
from game.components import Player, Position, TrailSegment
from game.engine.traits import Blocks
from game.engine.world import World
from game.level.rules import Cell
from game.systems.seats import Vitals, body_of, vitals_of

_COLUMNS, _ROWS = 48, 20  # of a picture
_RECENT = 3  # steps whose path and end are shown


def steps_of(run: Run, most: int | None = None) -> list[str]:
    passed = sorted((p for f in run.followers for p in f.bookmark.passed), key=lambda p: p.time)
    return [_told(run.world, each) for each in passed[-(most or len(passed)) :]]


def failure_of(run: Run) -> str:
    """The step, the cause, where the body was, and how the goals stood."""
    assert run.failure
    follower, cause = run.failure.follower, run.failure.cause
    step, world = follower.step, run.world
    where = f'{run.plan.path}:{step.line}: "{step.text}"' if step and step.line else run.plan.path
    at = _tile(world, vitals_of(world, follower.scene.player))
    return f"{where}: {cause} At {at}, after {world.time:.1f} s."


def scene_of(run: Run, is_whole: bool = False) -> list[str]:
    world, follower = run.world, run.failure.follower if run.failure else run.followers[0]
    goals = "; ".join(each.text for each in world.standings().values())
    body = body_of(world, follower.scene.player)
    vitals = _body(
        world, world.prefab_of(body or 0) or "dead", vitals_of(world, follower.scene.player)
    )
    return [f"now: {vitals}. {goals}", *_picture(run, follower, is_whole)]


def _told(world: World, passed: Passed) -> str:
    step = passed.step
    body = _body(world, passed.prefab, passed.vitals)
    return f"{step.line:3} {step.text:24} {passed.time:5.1f} s {body}"


def _body(world: World, prefab: str, vitals: Vitals) -> str:
    length = f", length {vitals.length}" if vitals.length else ""
    motion = f"{vitals.speed:.0f} px/s {vitals.heading:.0f}°"
    return f"{prefab} at {_tile(world, vitals)}, {motion}, health {vitals.health}{length}"


def _tile(world: World, vitals: Vitals) -> str:
    return f"{vitals.x / world.tiles.size - 0.5:.1f},{vitals.y / world.tiles.size - 0.5:.1f}"


def _picture(run: Run, follower: Follower, is_whole: bool) -> list[str]:
    world, mark, tiles = run.world, follower.bookmark, run.world.tiles
    vitals = vitals_of(world, follower.scene.player)
    column, row = here = tiles.cell_at(vitals.x, vitals.y)
    columns = range(tiles.columns) if is_whole else _around(column, _COLUMNS, tiles.columns)
    rows = range(tiles.rows) if is_whole else _around(row, _ROWS, tiles.rows)
    first = 0 if is_whole else mark.index - _RECENT
    drawn = {cell: "+" for cell, index in mark.trodden.items() if index >= first}
    if mark.task and mark.task.target:
        drawn[tiles.cell_at(*mark.task.target)] = "?"
    things, key = _things(run)
    drawn |= things | {here: "@"}
    lines = ["   " + "".join(f"{each:<5}" for each in columns[::5])]
    for row in rows:
        cells = (drawn.get((each, row)) or _ground(world, each, row) for each in columns)
        lines.append(f"{row:2} {''.join(cells)}")
    named = "".join(f", {character} {name}" for character, name in key.items())
    return [*lines, f"@ body, + path, ? aim, ! harm, ~ odd ground, / open door{named}"]


def _around(middle: int, most: int, count: int) -> range:
    first = max(min(middle - most // 2, count - most), 0)
    return range(first, min(first + most, count))


def _things(run: Run) -> tuple[dict[Cell, str], dict[str, str]]:
    """Each thing's character, and the names of those that are not the legend's."""
    world, drawn, key = run.world, {}, dict[str, str]()
    doors = {entity for entity, _ in world.registry.traits.each(world, Blocks)}
    for entity in world.entities_with(Position):
        name = world.prefab_of(entity) or "thing"
        character = run.places.mark_of.get(entity)
        if entity in doors and not is_solid(world, entity):
            character = "/"
        elif world.has(entity, Player):
            character = str(world.get(entity, Player).number)
        elif character is None:
            name = "trail" if world.has(entity, TrailSegment) else name
            free = (c for c in name + "%&$^" if c not in run.places.mark_of.values())
            character = next((c for c in free if key.setdefault(c, name) == name), "%")
        cell = world.tiles.cell_at(*point_of(world, entity))
        if cell not in drawn or character not in key:
            drawn[cell] = character
    return drawn, key


def _ground(world: World, column: int, row: int) -> str:
    kind = world.tiles.kinds[world.tiles.get(column, row) or 0]
    is_odd = kind.friction or kind.push_x or kind.push_y or kind.speed_scale < 0.8
    return "#" if kind.blocks else "!" if kind.damage else "~" if is_odd else "."
