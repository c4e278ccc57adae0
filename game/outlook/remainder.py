"""What is left for a goal that asks for "all"."""

from typing import Literal

from game.components import Health, Lifetime, StayNearMap
from game.engine.registry import Standing
from game.engine.traits import Makes, Supplies
from game.engine.world import World
from game.outlook.stock import Stock


def still_to_get(world: World, goal: str) -> int:
    """For a goal of "all": how many things supply it, with those that time alone will bring.

    What comes without end, or only after a death or by a rule, counts once it is there.
    """
    traits, prefabs = world.registry.traits, world.level.prefabs
    kinds = traits.kinds(Supplies, goal=goal)
    left = sum(map(world.count, kinds))
    left -= sum(world.has(entity, kind) for entity in world.pending_removal for kind in kinds)
    for entity, maker in traits.each(world, Makes):
        for thing, count in maker.things if maker.unprompted and world.is_alive(entity) else ():
            made = prefabs.get(thing) if isinstance(thing, str) else thing
            if count > 0 and made and not made.components.keys().isdisjoint(kinds):
                left += count
    return left


def judge_count(
    world: World, goal: str, done: int, count: int | Literal["all"], icon: str
) -> Standing:
    """How a goal stands that asks for so many things, or for "all", when `done` are got."""
    total = max(done + still_to_get(world, goal), 1) if count == "all" else count
    text = f"{goal.capitalize()} {min(done, total)} / {total}"
    counted = 0 if count == "all" else done
    return Standing(done >= total, text, share=done / max(total, 1), icon=icon, counted=counted)


def needed_for_all(stock: Stock, goal: str) -> int:
    """For a goal's `needs`, where it asks for "all": the things that only a player can clear."""
    ways_out = {Lifetime, StayNearMap}
    if stock.traits.kinds(Supplies, goal=goal, by="touch"):
        ways_out.add(Health)
    present = stock.present(*stock.traits.kinds(Supplies, goal=goal))
    return max(sum(count for thing, count in present if ways_out.isdisjoint(thing.components)), 1)
