"""Exits, and the `reach` goal."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Literal

from game.components import Player, Sprite
from game.ecs.fields import bookkeeping, state
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.traits import Supplies
from game.engine.world import World
from game.pieces.goals import is_met_for_people, judge_early, latest_advance
from game.pieces.players import counts_for_people
from game.pieces.respawning import players_left
from game.systems.interruption import are_touching
from game.systems.looks import sparkle
from game.systems.seats import Seats

_OPEN = 0x9CFF7A


@dataclass
class Exit:
    """A player who touches it meets the `reach` goal."""


@dataclass
class Reached:
    at_exit: bool = bookkeeping(False)  # in this tick
    home: tuple[int, ...] = state(())  # the players who have got there, where all must


def count_progress(world: World) -> None:
    if world.status == "playing" and (world.count(Exit) or world.resource(Reached).at_exit):
        _note_arrivals(world, until=inf)


def leave_early(world: World, _body: int, time: float) -> None:
    """A player who is at an exit before this harm has won, and is spared it."""
    if _note_arrivals(world, until=time):
        judge_early(world, time)


def _note_arrivals(world: World, until: float) -> bool:
    reached, bodies = world.resource(Reached), list(_at_exits(world, until))
    reached.at_exit = bool(bodies)
    if bodies and world.level.goal.get("reach") == "all" and _are_others_met(world):
        for body in bodies:
            if (number := world.get(body, Player).number) not in reached.home:
                reached.home = tuple(sorted((*reached.home, number)))
                sparkle(world, body, "checkpoint")
    return reached.at_exit


def _at_exits(world: World, until: float) -> Iterator[int]:
    """An exit that was passed before the other goals were met does not count."""
    for time, body, way_out in world.timed_contacts(Player, Exit, until):
        if counts_for_people(world, body):
            opened_at = latest_advance(world)
            # One that was entered too early counts for a body that stays in it.
            stays_until = opened_at if time == 0.0 else min(until, 1.0)
            if time >= opened_at or are_touching(world, body, way_out, stays_until):
                yield body


def _are_others_met(world: World) -> bool:
    others = (standing for name, standing in world.standings().items() if name != "reach")
    return all(is_met_for_people(world, standing) for standing in others)


def judge_reach(world: World, who: bool | Literal["all"]) -> Standing:
    """Touch an Exit, once the other goals are met. With "all", every person must, in any order."""
    reached = world.resource(Reached)
    people = world.resource(Seats).people if who == "all" else []
    if len(people) < 2:
        return Standing(reached.at_exit, "Reach the exit", icon="exit")
    out = tuple(number for number in people if number not in reached.home)
    fallen = [number for number in out if number not in players_left(world)]
    return Standing(
        not out,
        f"Reach the exit {len(people) - len(out)} / {len(people)}",
        lost=f"Player {fallen[0]} did not get out." if fallen else "",
        share=1 - len(out) / len(people),
        icon="exit",
        awaits=out,
    )


def draw_exits(world: World, draw: Draw) -> None:
    """An exit is shut until reaching it would win. Then it beckons."""
    if "reach" not in world.level.goal or not (exits := draw.visible(Exit)):
        return
    if not _are_others_met(world):
        hatches = [each for each in exits if (world.find(each, Sprite) or Sprite()).image == "exit"]
        draw.restyle(hatches, image="exit_closed")
        return
    wave = 0.4 if draw.is_calm else draw.time * 0.8 % 1
    for entity in exits:
        (x, y), size = draw.place(entity), draw.size(entity)
        draw.glow(x, y, size * 1.5, colour=_OPEN, opacity=0.6)
        draw.circle(x, y, size * (0.5 + 0.5 * wave), outline=2, colour=_OPEN, opacity=1 - wave)


def setup(mod: Mod) -> None:
    mod.add_component(Exit)
    mod.add_trait(Exit, Supplies, goal="reach")
    mod.add_system(count_progress, Phase.RULES)
    mod.before_harm(leave_early, Phase.SPAWN, part_of="end_level")
    mod.add_goal(
        "reach",
        judge_reach,
        bool,
        words=["all"],
        is_last=True,
        things="exits",
        runs_out="There is no exit.",
        needs=lambda _stock, _who: 1,
    )
    mod.add_drawing(draw_exits, layer=1, needs=Exit)
