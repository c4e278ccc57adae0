"""Enemies score for whoever kills them, and count towards the `destroy` goal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from game.ecs.fields import bookkeeping, setting
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.traits import Supplies
from game.engine.words import Needs
from game.engine.world import World
from game.outlook.remainder import judge_count, needed_for_all
from game.pieces.health import Died
from game.pieces.players import add_score, note_advance


@dataclass
class Enemy:
    """Its death counts towards the `destroy` goal, and scores for its killer."""

    points: int = setting(1, "Added to the score.")


@dataclass
class Destroyed:
    count: int = bookkeeping(0)


def count_kills(world: World, deaths: Sequence[Died]) -> None:
    destroyed, first = world.resource(Destroyed), deaths[0]
    time = first.time if first.time < 1.0 else 0.0
    note_advance(world, "destroy", destroyed.count, time)
    destroyed.count += len(deaths)
    if first.killer:
        for death in deaths:
            add_score(world, first.killer, world.get(death.entity, Enemy).points, time)


def judge_destroy(world: World, count: int | Literal["all"]) -> Standing:
    """Kill this many things with Enemy, or "all" of them."""
    return judge_count(world, "destroy", world.resource(Destroyed).count, count, icon="ui/target")


def has_destroyed(world: World, count: int) -> bool:
    """Once that many things with Enemy are killed."""
    return world.resource(Destroyed).count >= count


def setup(mod: Mod) -> None:
    mod.add_component(Enemy)
    mod.add_trait(Enemy, Supplies, goal="destroy", by="death")
    mod.add_trait(Enemy, Supplies, goal="score", by="death", amount=lambda enemy: enemy.points)
    mod.on_events(Died, count_kills, having=Enemy, alike=["time", "killer"])
    mod.add_goal(
        "destroy",
        judge_destroy,
        words=["all"],
        things="enemies",
        needs=lambda stock, count: needed_for_all(stock, "destroy") if count == "all" else count,
    )
    mod.add_condition(
        "destroyed",
        has_destroyed,
        int,
        low=0,
        needs=lambda count: Needs(goal="destroy", amount=count),
        watches=lambda world: {"": world.resource(Destroyed).count},
    )
