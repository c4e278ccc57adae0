"""A copy of a world in which one player's keys can be tried."""

from typing import NamedTuple

from game.bots.keys import Keys
from game.bots.measures import velocity_of
from game.components import Heading, Health, Position
from game.engine.commands import as_command
from game.engine.world import World
from game.engine.world_state import SavedWorld
from game.systems.seats import body_of
from game.util.errors import GameError


class Pose(NamedTuple):
    x: float  # px
    y: float
    speed_x: float  # px/s
    speed_y: float
    heading: float  # °
    health: int


class Twin:
    """Nothing done here reaches the real world. Other players hold no keys in it."""

    def __init__(self, real: World, player: int) -> None:
        self.real, self.world, self._player = real, real.copy(), player
        self.ticks = 0  # run so far

    def play(self, start: SavedWorld, keys: Keys, ticks: int) -> Pose | None:
        """Where holding those leaves the body. None if it dies, or the level is lost."""
        world, commands = self.world, {self._player: as_command(keys)}
        try:
            world.restore(start)
            for _ in range(ticks):
                if world.status == "playing":
                    world.step(commands)
        except GameError:
            return None
        finally:
            self.ticks += ticks
            self.real.make_current()
        return None if world.status == "lost" else pose_of(world, self._player)

    def progress(self) -> float:
        share = progress_of(self.world)
        self.real.make_current()
        return share


def pose_of(world: World, player: int) -> Pose | None:
    body = body_of(world, player)
    if body is None or not (at := world.find(body, Position)):
        return None
    heading, health = world.find(body, Heading), world.find(body, Health)
    return Pose(
        at.x,
        at.y,
        *velocity_of(world, body),
        heading.degrees if heading else 0.0,
        health.points if health else 1,
    )


def progress_of(world: World) -> float:
    """Of the goals that things count towards."""
    return sum(each.counted for each in world.standings().values()) + (world.status == "won")
