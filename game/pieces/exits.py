"""Exits, and the `reach` goal."""

from dataclasses import dataclass
from math import inf

from game.components import Player, Sprite
from game.ecs.fields import bookkeeping
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.traits import Supplies
from game.engine.world import World
from game.pieces.goals import is_met_for_people, judge_early, latest_advance
from game.pieces.players import counts_for_people
from game.systems.interruption import are_touching

_OPEN = 0x9CFF7A


@dataclass
class Exit:
    """A player who touches it meets the `reach` goal."""


@dataclass
class Reached:
    at_exit: bool = bookkeeping(False)  # in this tick


def count_progress(world: World) -> None:
    if world.status == "playing":
        world.resource(Reached).at_exit = _is_at_exit(world, until=inf)


def leave_early(world: World, _body: int, time: float) -> None:
    """A player who is at an exit before this harm has won, and is spared it."""
    reached = world.resource(Reached)
    reached.at_exit = _is_at_exit(world, until=time)
    if reached.at_exit:
        judge_early(world, time)


def _is_at_exit(world: World, until: float) -> bool:
    """An exit that was passed before the other goals were met does not count."""
    for time, body, way_out in world.timed_contacts(Player, Exit, until):
        if counts_for_people(world, body):
            opened_at = latest_advance(world)
            # One that was entered too early counts for a body that stays in it.
            stays_until = opened_at if time == 0.0 else min(until, 1.0)
            if time >= opened_at or are_touching(world, body, way_out, stays_until):
                return True
    return False


def judge_reach(world: World, _: bool) -> Standing:
    """Touch an Exit, once the other goals are met."""
    return Standing(world.resource(Reached).at_exit, "Reach the exit", icon="exit")


def draw_exits(world: World, draw: Draw) -> None:
    """An exit is shut until reaching it would win. Then it beckons."""
    if "reach" not in world.level.goal or not (exits := draw.visible(Exit)):
        return
    others = (standing for name, standing in world.standings().items() if name != "reach")
    if not all(is_met_for_people(world, standing) for standing in others):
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
        "reach", judge_reach, bool, is_last=True, things="exits", runs_out="There is no exit."
    )
    mod.add_drawing(draw_exits, layer=1)
