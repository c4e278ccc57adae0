"""Players eat food, which scores, grows a trail and counts towards the `collect` goal."""

from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import Literal

import numpy as np

from game.components import Player, Position, Trail
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Sound, Sparks
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.traits import Supplies
from game.engine.words import Needs
from game.engine.world import World
from game.level.problems import Severity
from game.outlook.remainder import judge_count, needed_for_all
from game.outlook.stock import Stock
from game.pieces.players import add_score, counts_for_people, note_advance
from game.systems.seats import Seats
from game.systems.trail import segments_of

_SWALLOWING, _LUMP_SPEED, _MOST_LUMPS = 3.0, 11.0, 8  # s, segments/s, and how many at once

_RUNS_OUT = "There is not enough food left."


@dataclass
class Food:
    """A player who touches it eats it, which counts towards the `collect` goal."""

    points: int = setting(1, "Added to the score.")
    growth: int = setting(1, "Added to the eater's trail, if it has one.", "segments", low=0)
    sound: str = setting("eat", "Played as it is eaten.", names="sound")


@dataclass(frozen=True)
class Ate:
    """A player ate some Food. Each counts towards `collect`."""

    eater: int
    food: int
    growth: int  # segments
    time: float = field(default=0.0, compare=False)  # a Contact's, if one was the cause


@dataclass
class Collected:
    count: int = bookkeeping(0)


def feed_players(world: World, until: float = inf) -> None:
    """Grow and score whoever touches food."""
    for time, eater, food in world.timed_contacts(Player, Food, until):
        meal, place = world.get(food, Food), world.get(food, Position)
        add_score(world, eater, meal.points, time)
        if trail := world.find(eater, Trail):
            trail.length += meal.growth * trail.growth
        world.emit(Ate(eater, food, meal.growth, time))
        world.emit(Sound(meal.sound, place.x, place.y))
        world.emit(Sparks(place.x, place.y, tint=0xFFC24B))
        world.destroy(food)


def count_meal(world: World, meal: Ate) -> None:
    if counts_for_people(world, meal.eater):
        collected = world.resource(Collected)
        note_advance(world, "collect", collected.count, meal.time)
        collected.count += 1


def judge_collect(world: World, count: int | Literal["all"]) -> Standing:
    """Eat this many things with Food, or "all" of them."""
    return judge_count(world, "collect", world.resource(Collected).count, count, icon="apple")


def has_collected(world: World, count: int) -> bool:
    """Once that many things with Food are eaten."""
    return world.resource(Collected).count >= count


def growth_needed(stock: Stock, length: int) -> float:
    """For the trail that is nearest to this length."""
    lacks = [(length - trail.length, trail.growth) for trail in stock.every(Trail)]
    if stock.may_gain(Trail) or any(lack <= 0 for lack, _ in lacks):
        return 0
    return min((lack / growth for lack, growth in lacks if growth), default=inf)


def check_length(stock: Stock, length: int) -> tuple[Severity, str] | None:
    food, trails, needed = stock.total("length"), stock.every(Trail), growth_needed(stock, length)
    if needed <= food and needed < inf:
        return None
    longest = max(
        (each.length + (each.growth and each.growth * food) for each in trails), default=0
    )
    return (
        "error",
        f"the food makes a trail of only {longest:g}" if trails else "no body has a Trail",
    )


def judge_length(world: World, length: int) -> Standing:
    """Grow a trail of this many segments."""
    lengths = (
        len(segments_of(world, body))
        for body, (player,) in world.query(Player)
        if player.bot == "none"
    )
    seats = world.resource(Seats)
    at_death = (seats.by_number[number].last.length for number in seats.people)
    done = max(lengths, default=max(at_death, default=0))
    text = f"Grow {min(done, length)} / {length}"
    return Standing(done >= length, text, share=done / max(length, 1), icon="apple")


def draw_lumps(world: World, draw: Draw) -> None:
    """What a snake swallows travels down it."""
    for age, meal in [] if draw.is_calm else draw.recent(Ate, _SWALLOWING, _MOST_LUMPS):
        middle = age * _LUMP_SPEED
        first = max(int(middle) - 2, 0)
        if swollen := list(islice(segments_of(world, meal.eater), first, first + 6)):
            away = first + np.arange(len(swollen)) - middle
            bulge = 0.45 * min(_SWALLOWING - age, 1) * np.exp(-(away**2) / 1.5)
            draw.restyle(swollen, scale=1 + bulge)


def setup(mod: Mod) -> None:
    mod.add_component(Food)
    mod.add_trait(Food, Supplies, goal="collect")
    mod.add_trait(Food, Supplies, goal="length", amount=lambda food: food.growth)
    mod.add_trait(Food, Supplies, goal="score", amount=lambda food: food.points)
    mod.add_system(feed_players, Phase.RULES, before="count_progress", needs=Food)
    mod.before_harm(
        lambda world, _body, time: feed_players(world, until=time), part_of="feed_players"
    )
    mod.on_event(Ate, count_meal)
    mod.add_goal(
        "collect",
        judge_collect,
        words=["all"],
        things="food",
        runs_out=_RUNS_OUT,
        needs=lambda stock, count: needed_for_all(stock, "collect") if count == "all" else count,
    )
    mod.add_goal(
        "length",
        judge_length,
        things="food",
        runs_out=_RUNS_OUT,
        needs=growth_needed,
        check=check_length,
    )
    mod.add_condition(
        "collected",
        has_collected,
        int,
        low=0,
        needs=lambda count: Needs(goal="collect", amount=count),
        watches=lambda world: {"": world.resource(Collected).count},
    )
    mod.add_drawing(draw_lumps, needs=Trail)
