"""Food, targets and exits that cannot be reached, and goals that cannot be met."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, inf

from game.components import Health, Lifetime, Player, Trail
from game.ecs.entities import Blueprint
from game.level.model import Spawn
from game.level.problems import Severity
from game.lint.exploring import Exploration
from game.lint.harm import Harm
from game.lint.issue import LintIssue
from game.lint.things import Things, gifts_of, has_or_gives, moves, part, shape_of
from game.pieces.damage import Damage
from game.pieces.enemies import Enemy
from game.pieces.exits import Exit
from game.pieces.food import Food
from game.pieces.guns import Gun
from game.pieces.racing import Checkpoint
from game.pieces.respawning import Respawn
from game.pieces.spawners import Spawner

# The goal that counts each kind of thing, and what the things are called.
_COUNTED = {Food: ("collect", "food"), Enemy: ("destroy", "enemies"), Exit: ("reach", "exits")}


class _Reach:
    """Explores only once there is something to ask about."""

    def __init__(self, things: Things) -> None:
        self._things, self.harm = things, Harm(things)

    @cached_property
    def _by_body(self) -> Exploration:
        return Exploration(self._things)

    @cached_property
    def _by_point(self) -> Exploration:
        return Exploration(self._things, as_a_point=True)

    @cached_property
    def _is_unknown(self) -> bool:
        """Where players arrive during play, or none starts in the open, which is reported."""
        things = self._things
        if any(_may_appear_anywhere(things, each) for each, _ in things.groups()):
            return True
        cells = (things.cell_of(spawn) for spawn in things.players)
        return not any(things.is_on_map(cell) and not things.walls[cell[::-1]] for cell in cells)

    def obstacle(self, spawn: Spawn, kind: type) -> str:
        """Why no player can get at it, or ""."""
        if self._is_unknown or self._by_body.reaches(spawn):
            return ""
        if kind is Enemy and self.harm.passes_walls:
            return ""
        if not self._by_point.reaches(spawn):
            return "walls, shut doors or solid things close it off"
        if kind is Enemy or any(map(moves, self._things.family(spawn.blueprint))):
            return ""  # a shot may get in, or it may come out
        width = 2 * min(min(shape_of(each.blueprint).reach) for each in self._things.players)
        return f"every way to it has a gap narrower than the body, which is {width:g} px wide"


def _may_appear_anywhere(things: Things, placed: Blueprint) -> bool:
    """Whether it makes a player, or brings one back from beyond an edge."""
    _, *made = things.family(placed)
    respawn = part(placed, Respawn) if Player in placed.components else None
    comes_from_outside = respawn is not None and respawn.enter not in ("ground", "gate")
    return comes_from_outside or any(Player in each.components for each in made)


def unmet_objectives(things: Things) -> Iterator[LintIssue]:
    reach = _Reach(things)
    for kind in _COUNTED:
        yield from _shortages(things, reach, kind)
    yield from _closed_gates(things, reach)
    if not things.has_mods:
        for goal, cause in _impossible_goals(things, reach.harm):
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
        enemies = (each for each in things.family(blueprint) if Enemy in each.components)
        dies_unaided = kind is Enemy and any(map(reach.harm.can_kill_unaided, enemies))
        for spawn in spawns:
            total += supply
            if obstacle := reach.obstacle(spawn, kind):
                closed_off.append((spawn, obstacle))
            if dies_unaided or not obstacle:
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
    numbers_to_come = {
        each.components[Checkpoint].number
        for blueprint, _ in things.groups()
        for each in things.family(blueprint)[1:]
        if Checkpoint in each.components
    }
    for number, spawns in gates.items():
        may_go = all(spawn.blueprint.components.keys() & {Lifetime, Health} for spawn in spawns)
        if may_go or number in numbers_to_come:
            continue
        if all(reach.obstacle(spawn, Checkpoint) for spawn in spawns):
            cause = f"cannot be reached: {reach.obstacle(spawns[0], Checkpoint)}."
            yield things.issue(spawns[0], "error", f"{cause} So no lap can be finished.")


def _impossible_goals(things: Things, harm: Harm) -> Iterator[tuple[str, str]]:
    goal = things.level.goal
    if "laps" in goal and not things.any_has(Checkpoint):
        yield "laps", "the level has no checkpoints"
    if "time_limit" in goal and _tick_of(things, goal.get("survive", 0)) > _tick_of(
        things, goal["time_limit"]
    ):
        yield "survive", f"the time limit of {goal['time_limit']:g} s runs out first"
    if "length" in goal and goal["length"] > (longest := _longest_trail(things)):
        has_trail = things.any_has(Trail)
        yield (
            "length",
            f"the food makes a trail of only {longest:g}" if has_trail else "no body has a Trail",
        )
    enemies = [each for each in things.possible if Enemy in each.components]
    if "destroy" in goal and enemies and not any(map(harm.can_kill, enemies)):
        yield "destroy", "nothing can harm the enemies. Give the player a Gun"


def _tick_of(things: Things, seconds: float) -> int:
    """The tick in which that time is up."""
    return max(ceil((seconds - 1e-9) * things.level.settings.tick_rate), 1)


def _longest_trail(things: Things) -> float:
    if any(gifts_of(each).keys() & {"Trail", "Food"} for each in things.possible):
        return inf
    trails = [trail for each in things.possible if (trail := part(each, Trail))]
    growth = max((food.growth for each in things.possible if (food := part(each, Food))), default=0)
    meals = sum(things.supply(each, Food) * len(spawns) for each, spawns in things.groups())
    # 0 × inf is not a number.
    lengths = (
        each.length + (gain * meals if (gain := growth * each.growth) else 0) for each in trails
    )
    return max(lengths, default=0)
