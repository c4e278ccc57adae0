"""Food, targets and exits that cannot be reached, and goals that cannot be met."""

from collections.abc import Iterator

from game.components import Health, Lifetime
from game.ecs.entities import Blueprint
from game.engine.traits import Harms, Makes, Shoots, Supplies
from game.level.model import Spawn
from game.lint.access import Access, supplies_from
from game.lint.issue import LintIssue
from game.lint.things import Things
from game.outlook.harm import Harm


def unmet_objectives(things: Things, reach: Access) -> Iterator[LintIssue]:
    spoilt: dict[Spawn, str] = {}  # the goal that fails for want of each
    for goal in things.level.goal:
        yield from _closed_gates(things, reach, goal)
        if issue := _own_issue(things, goal) or _shortage(things, reach.harm, goal):
            yield issue
        elif lost := _lost_with(things, reach, goal):
            spoilt = dict.fromkeys(lost, goal) | spoilt
    for spawn, obstacle in reach.closed_off.items():
        cause = f"cannot be reached: {obstacle}."
        if spawn in spoilt:
            yield things.issue(spawn, "error", f"{cause} {_so_unmet(spoilt[spawn])}")
        elif not _is_hazard(things, spawn.blueprint):
            yield things.issue(spawn, "warning", cause)


def _so_unmet(goal: str) -> str:
    return f'So the goal "{goal}" cannot be met.'


def _unmet(things: Things, goal: str, cause: str) -> LintIssue | None:
    if not things.changes.are_known or goal in things.changes.goals:
        return None
    return LintIssue(("goal", goal), "error", f'the goal "{goal}" cannot be met: {cause}.')


def _own_issue(things: Things, goal: str) -> LintIssue | None:
    check = things.registry.goal_info[goal].check
    match check(things, things.level.goal[goal]) if check else None:
        case ("error", cause):
            return _unmet(things, goal, cause)
        case (_, doubt):
            return LintIssue(("goal", goal), "warning", f"{doubt}.")
    return None


def _shortage(things: Things, harm: Harm, goal: str) -> LintIssue | None:
    needed, name = things.needed(goal), things.registry.goal_info[goal].things
    if (total := things.total(goal, needed)) < needed:
        has = f"the level has only {total:g}" if total else f"the level has no {name}"
        is_a_number = not isinstance(things.level.goal[goal], str | bool)
        return _unmet(
            things, goal, f"it takes {needed:.0f}, and " * bool(is_a_number or total) + has
        )
    if needed and harm.spares_all(goal):
        return _unmet(things, goal, f"nothing can harm the {name}. Give the player a Gun")
    return None


def _lost_with(things: Things, reach: Access, goal: str) -> list[Spawn]:
    """Those of the things that are closed off without which a goal has too little."""
    needed = things.needed(goal)
    if not (reach.closed_off and needed) or not reach.supply(goal) < needed <= things.total(goal):
        return []
    return [each for each in reach.closed_off if things.supply(each.blueprint, goal)]


def _is_hazard(things: Things, blueprint: Blueprint) -> bool:
    """Whether it may be walled in on purpose: it is dangerous, and no goal calls for its death."""
    supplies, kinds = supplies_from(things, blueprint), things.traits.kinds
    goals = {each.goal for each in supplies} & things.level.goal.keys()
    is_wanted = any(not kinds(Supplies, goal=goal, by="touch") for goal in goals)
    is_foe = all(each.by == "death" for each in supplies)
    return is_foe and not is_wanted and things.has(blueprint, Harms, Shoots, Makes)


def _closed_gates(things: Things, reach: Access, goal: str) -> Iterator[LintIssue]:
    gates: dict[int | None, list[Spawn]] = {}
    unsure: set[int | None] = {None}
    for blueprint, _ in things.roots(*things.traits.kinds(Supplies, goal=goal)):
        for member in things.family(blueprint):
            for step in {each.step for each in things.of(member, Supplies) if each.goal == goal}:
                if member is blueprint:
                    gates.setdefault(step, []).extend(things.groups[blueprint])
                else:
                    unsure.add(step)
    for step, spawns in gates.items():
        if step in unsure or goal in things.changes.goals:
            continue
        may_go = all(spawn.blueprint.components.keys() & {Lifetime, Health} for spawn in spawns)
        if not may_go and all(map(reach.obstacle, spawns)):
            cause = f"cannot be reached: {reach.obstacle(spawns[0])}."
            yield things.issue(spawns[0], "error", f"{cause} {_so_unmet(goal)}")
