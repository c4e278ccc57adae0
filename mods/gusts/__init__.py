"""Gusts that sweep the map. Hide behind a wall, or brace yourself.

Shows an esper processor that keeps state, an action, rays, a readout, an image and a sound.
"""

from dataclasses import dataclass
from math import ceil

import esper

from game.api import (
    Heading,
    Mod,
    Motor,
    Phase,
    Position,
    Sound,
    Velocity,
    World,
    direction,
    drive,
    setting,
)

CALM, WARNING, GUST = 2.0, 0.8, 1.6  # s; the warning is the end of the calm
HEADING = 90.0  # the way that it blows
LEE = 60.0  # px behind a wall in which the air is still
STREAK_SPEED = 520.0  # px/s


@dataclass
class Windblown:
    """Gusts move it."""

    push: float = setting(660.0, "In the open.", "px/s²", low=0)


class Weather(esper.Processor):
    """The game saves, copies and reloads these attributes with the rest of the world."""

    def __init__(self) -> None:
        self.is_blowing = False
        self.seconds_left = CALM

    def process(self, world: World) -> None:
        self.seconds_left -= world.dt
        if self.seconds_left <= 0:
            self.is_blowing = not self.is_blowing
            self.seconds_left = GUST if self.is_blowing else CALM
            if self.is_blowing:
                world.emit(Sound("gust"))
        if self.is_blowing:
            blow(world)
            spawn_streaks(world, per_second=420)
        elif self.seconds_left < WARNING:
            spawn_streaks(world, per_second=50)

    def forecast(self, world: World) -> str:
        return "blowing!" if self.is_blowing else f"in {ceil(self.seconds_left)} s"


def is_sheltered(world: World, x: float, y: float) -> bool:
    along_x, along_y = direction(HEADING)
    return world.ray(x, y, x - along_x * LEE, y - along_y * LEE).blocked


def blow(world: World) -> None:
    along_x, along_y = direction(HEADING)
    for entity, (body, at) in esper.get_components(Windblown, Position):
        if not (world.held(entity, "brace") or is_sheltered(world, at.x, at.y)):
            world.push(entity, along_x * body.push * world.dt, along_y * body.push * world.dt)


def spawn_streaks(world: World, per_second: float) -> None:
    along_x, along_y = direction(HEADING)
    for _ in range(int(per_second * world.dt + world.random.random())):
        x = world.random.uniform(0, world.tiles.width)
        y = world.random.uniform(0, world.tiles.height)
        if not is_sheltered(world, x, y):
            velocity = Velocity(along_x * STREAK_SPEED, along_y * STREAK_SPEED)
            world.spawn("gust_streak", Position(x, y), Heading(HEADING), velocity)


def brace(world: World) -> None:
    """Whoever braces stands still, whatever its steering has just asked for."""
    for entity, (_, motor) in esper.get_components(Windblown, Motor):
        if world.held(entity, "brace"):
            drive(motor, 0, 0, 0, 0)


def setup(mod: Mod) -> None:
    weather = Weather()
    mod.add_component(Windblown)
    mod.change_prefab("playable", Windblown={})
    mod.add_action("brace", key="LSHIFT")
    mod.add_image("gust_streak", "streak.png")
    mod.add_sound("gust", "gust.wav")
    mod.add_prefab(
        "gust_streak",
        Collider={"radius": 1, "on_wall": "die"},
        Lifetime={"seconds": 0.25},
        Sprite={"image": "gust_streak", "width": 44, "layer": 8},
    )
    mod.add_system(weather, Phase.INPUT)
    mod.add_system(brace, Phase.FRICTION, before="apply_ground")
    mod.add_readout("Gust", weather.forecast)
