"""Food, targets and exits that cannot be reached, and goals that cannot be met."""

from collections.abc import Iterator
from functools import cached_property
from math import inf

from game.components import (
    Checkpoint,
    Collider,
    Damage,
    Enemy,
    Exit,
    Food,
    Gun,
    Spawner,
    Team,
    Trail,
)
from game.ecs.entities import Blueprint
from game.level.model import Spawn
from game.level.problems import Severity
from game.lint.exploring import Exploration
from game.lint.issue import LintIssue
from game.lint.things import Things, has_or_gives, meets_walls, moves, part, shape_of

# The goal that counts each kind of thing, and what the things are called.
_COUNTED = {Food: ("collect", "food"), Enemy: ("destroy", "enemies"), Exit: ("reach", "exits")}


class _Reach:
    """Explores only once there is something to ask about."""

    def __init__(self, things: Things) -> None:
        self._things = things

    @cached_property
    def _by_body(self) -> Exploration:
        return Exploration(self._things)

    @cached_property
    def _by_point(self) -> Exploration:
        return Exploration(self._things, as_a_point=True)

    @cached_property
    def _is_unknown(self) -> bool:
        """Without a player who starts in the open, which is reported by itself."""
        things = self._things
        cells = (things.cell_of(spawn) for spawn in things.players)
        return not any(things.is_on_map(cell) and not things.walls[cell[::-1]] for cell in cells)

    @cached_property
    def _has_piercing_shots(self) -> bool:
        guns = [gun for each in self._things.possible if (gun := part(each, Gun))]
        shots = [self._things.level.prefabs[gun.shot] for gun in guns]
        return any(Damage in shot.components and not meets_walls(shot) for shot in shots)

    def obstacle(self, spawn: Spawn, kind: type) -> str:
        """Why no player can get at it, or ""."""
        if self._is_unknown or self._by_body.reaches(spawn):
            return ""
        if kind is Enemy and self._has_piercing_shots:
            return ""
        if not self._by_point.reaches(spawn):
            return "walls, shut doors or solid things close it off"
        if kind is Enemy or any(map(moves, self._things.family(spawn.blueprint))):
            return ""  # a shot may get in, or it may come out
        width = 2 * min(min(shape_of(each.blueprint).reach) for each in self._things.players)
        return f"every way to it has a gap narrower than the body, which is {width:g} px wide"


def unmet_objectives(things: Things) -> Iterator[LintIssue]:
    reach = _Reach(things)
    for kind in _COUNTED:
        yield from _shortages(things, reach, kind)
    yield from _closed_gates(things, reach)
    if not things.has_mods:
        for goal, cause in _impossible_goals(things):
            yield _unmet(goal, cause)


def _unmet(goal: str, cause: str) -> LintIssue:
    return LintIssue(("goal", goal), "error", f'the goal "{goal}" cannot be met: {cause}.')


def _shortages(things: Things, reach: _Reach, kind: type) -> Iterator[LintIssue]:
    goal, plural = _COUNTED[kind]
    needed, total, in_reach, closed_off = int(things.level.goal.get(goal, 0)), 0.0, 0.0, []
    for blueprint, spawns in things.groups():
        supply = things.supply(blueprint, kind)
        is_hazard = kind is Enemy and not needed and has_or_gives(blueprint, Damage, Gun, Spawner)
        if is_hazard or not supply:
            continue
        for spawn in spawns:
            total += supply
            if obstacle := reach.obstacle(spawn, kind):
                closed_off.append((spawn, obstacle))
            else:
                in_reach += supply
    if total < needed and not things.has_mods:
        has = f"only {total:g}" if total else f"no {plural}"
        yield _unmet(goal, f"it takes {needed}, and the level has {has}")
    severity: Severity = "error" if in_reach < needed <= total else "warning"
    so = f' So the goal "{goal}" cannot be met.' if severity == "error" else ""
    for spawn, obstacle in closed_off:
        yield things.issue(spawn, severity, f"cannot be reached: {obstacle}.{so}")


def _closed_gates(things: Things, reach: _Reach) -> Iterator[LintIssue]:
    if "laps" not in things.level.goal:
        return
    gates: dict[int, list[Spawn]] = {}
    for spawn in things.having(Checkpoint):
        gates.setdefault(spawn.blueprint.components[Checkpoint].number, []).append(spawn)
    for spawns in gates.values():
        if all(reach.obstacle(spawn, Checkpoint) for spawn in spawns):
            cause = f"cannot be reached: {reach.obstacle(spawns[0], Checkpoint)}."
            yield things.issue(spawns[0], "error", f"{cause} So no lap can be finished.")


def _impossible_goals(things: Things) -> Iterator[tuple[str, str]]:
    goal = things.level.goal
    if "laps" in goal and not things.any_has(Checkpoint):
        yield "laps", "the level has no checkpoints"
    if goal.get("survive", 0) > goal.get("time_limit", inf):
        yield "survive", f"the time limit of {goal['time_limit']:g} s runs out first"
    if "length" in goal and goal["length"] > (longest := _longest_trail(things)):
        has_trail = things.any_has(Trail)
        yield (
            "length",
            f"the food makes a trail of only {longest:g}" if has_trail else "no body has a Trail",
        )
    enemies = [each for each in things.possible if Enemy in each.components]
    if "destroy" in goal and enemies and not any(_can_die(things, each) for each in enemies):
        yield "destroy", "nothing can harm the enemies. Give the player a Gun"


def _longest_trail(things: Things) -> float:
    trails = [trail.length for each in things.possible if (trail := part(each, Trail))]
    if any(has_or_gives(each, Trail) and not part(each, Trail) for each in things.possible):
        return inf
    growth = max((food.growth for each in things.possible if (food := part(each, Food))), default=0)
    meals = sum(things.supply(each, Food) * len(spawns) for each, spawns in things.groups())
    if not trails:
        return 0
    return max(trails) + (growth * meals if growth else 0)  # 0 × inf is not a number


def _can_die(things: Things, enemy: Blueprint) -> bool:
    team, level = part(enemy, Team), things.level
    harmful_tiles = [number for number, kind in level.tile_kinds.items() if kind.damage]
    return (
        (part(enemy, Collider) or Collider()).on_wall == "die"
        or (moves(enemy) and any(number in level.tiles for number in harmful_tiles))
        or any(
            has_or_gives(each, Damage) and (team is None or part(each, Team) != team)
            for each in things.possible
        )
    )
