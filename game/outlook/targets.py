"""Where a body should go next, as the goals and their supplies tell."""

from collections.abc import Iterable

from game.components import Position
from game.engine.registry import Targets
from game.engine.traits import Supplies
from game.engine.world import World
from game.util.kernel_types import Flags


def next_goals(world: World, unmet: Iterable[str]) -> list[str]:
    """Those of the unmet goals that are worth working on now."""
    info = world.registry.goal_info
    goals = [name for name in unmet if not (info[name].is_limit or info[name].is_timed)]
    return [name for name in goals if not info[name].is_last] or goals


def own_targets(world: World, body: int) -> dict[str, Targets]:
    """By goal, for those that name their own. They do so in a level without that goal too."""
    return {
        name: world.guard.call(world, info.targets, body, returns=Targets) or Targets()
        for name, info in world.registry.goal_info.items()
        if info.targets and (name in world.level.goal or _is_supplied(world, name))
    }


def _is_supplied(world: World, goal: str) -> bool:
    return world.registry.traits.count(world, Supplies, goal=goal) > 0


def supplies_of(world: World, own: dict[str, Targets], **fields: str) -> Flags:
    """For every row, whether it `Supplies` with these fields, and would count for a body now."""
    traits = world.registry.traits
    mask = traits.mask(world, Supplies, **fields)
    for goal, targets in own.items():
        rows = [world.row_of[each] for each in targets.entities if world.has(each, Position)]
        is_own = fields.get("goal") == goal and fields.get("by", "touch") == "touch"
        wanted = is_own or mask[rows]
        mask &= ~traits.mask(world, Supplies, goal=goal)
        mask[rows] = wanted
    mask &= world.table(Position).present
    return mask
