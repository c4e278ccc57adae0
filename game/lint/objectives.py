"""Food, targets and exits that cannot be reached, and goals that cannot be met."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from game.components import Health, Lifetime
from game.ecs.entities import Blueprint
from game.engine.traits import Harms, Makes, Shoots, Supplies, Teleports
from game.level.model import Spawn
from game.lint.exploring import Exploration
from game.lint.issue import LintIssue
from game.lint.things import Things, shape_of
from game.outlook.harm import Harm
from game.outlook.passage import may_appear_anywhere
from game.outlook.stock import moves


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
        if any(may_appear_anywhere(things, each) for each, _ in things.roots()):
            return True
        by_mods = (each for root in things.spawned_by_mods for each in things.family(root))
        if things.changes.ways or any(things.has(e, Teleports) or moves(e) for e in by_mods):
            return True
        cells = (things.cell_of(spawn) for spawn in things.players)
        return not any(things.is_on_map(cell) and not things.walls[cell[::-1]] for cell in cells)

    def obstacle(self, spawn: Spawn, is_victim: bool = False) -> str:
        """Why no player can get at it, or ""."""
        if self._is_unknown or self._by_body.reaches(spawn):
            return ""
        if is_victim and self.harm.passes_walls:
            return ""
        if not self._by_point.reaches(spawn):
            return "walls, shut doors or solid things close it off"
        if is_victim or any(map(moves, self._things.family(spawn.blueprint))):
            return ""  # a shot may get in, or it may come out
        width = 2 * min(min(shape_of(each.blueprint).reach) for each in self._things.players)
        return f"every way to it has a gap narrower than the body, which is {width:g} px wide"


def unmet_objectives(things: Things) -> Iterator[LintIssue]:
    reach = _Reach(things)
    closed_off = _closed_off(things, reach)
    spoilt: dict[Spawn, str] = {}  # the goal that fails for want of each
    for goal in things.level.goal:
        yield from _closed_gates(things, reach, goal)
        if issue := _own_issue(things, goal) or _shortage(things, reach.harm, goal):
            yield issue
        elif lost := _lost_with(things, reach.harm, goal, closed_off):
            spoilt = dict.fromkeys(lost, goal) | spoilt
    for spawn, obstacle in closed_off.items():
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
        has = f"only {total:g}" if total else f"no {name}"
        return _unmet(things, goal, f"it takes {needed:.0f}, and the level has {has}")
    if needed and harm.spares_all(goal):
        return _unmet(things, goal, f"nothing can harm the {name}. Give the player a Gun")
    return None


def _supplies(things: Things, blueprint: Blueprint) -> list[Supplies]:
    return [each for member in things.family(blueprint) for each in things.of(member, Supplies)]


def _closed_off(things: Things, reach: _Reach) -> dict[Spawn, str]:
    """What supplies any goal, and why no player can get at it. Gates are judged as a whole."""
    found: dict[Spawn, str] = {}
    for blueprint, spawns in things.groups.items():
        supplies = _supplies(things, blueprint)
        ways = {each.by for each in supplies}
        if ways and "knockout" not in ways and all(each.step is None for each in supplies):
            obstacles = ((each, reach.obstacle(each, "death" in ways)) for each in spawns)
            found |= {spawn: obstacle for spawn, obstacle in obstacles if obstacle}
    return found


def _lost_with(things: Things, harm: Harm, goal: str, closed_off: dict[Spawn, str]) -> list[Spawn]:
    """Those of the things that are closed off without which a goal has too little."""
    needed, lost = things.needed(goal), Counter(spawn.blueprint for spawn in closed_off)
    if not (lost and needed) or things.total(goal, needed) < needed:
        return []
    in_reach = 0.0
    for blueprint, count in things.roots(*things.traits.kinds(Supplies, goal=goal)):
        family = things.family(blueprint)
        victims = (each for each in family if things.has(each, Supplies, goal=goal, by="death"))
        count -= 0 if any(map(harm.can_kill_unaided, victims)) else lost[blueprint]
        in_reach += count and count * things.supply(blueprint, goal)  # 0 × inf is not a number
    return [
        each for each in closed_off if in_reach < needed and things.supply(each.blueprint, goal)
    ]


def _is_hazard(things: Things, blueprint: Blueprint) -> bool:
    """Whether it may be walled in on purpose: it is dangerous, and no goal calls for its death."""
    supplies, kinds = _supplies(things, blueprint), things.traits.kinds
    goals = {each.goal for each in supplies} & things.level.goal.keys()
    is_wanted = any(not kinds(Supplies, goal=goal, by="touch") for goal in goals)
    is_foe = all(each.by == "death" for each in supplies)
    return is_foe and not is_wanted and things.has(blueprint, Harms, Shoots, Makes)


def _closed_gates(things: Things, reach: _Reach, goal: str) -> Iterator[LintIssue]:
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
