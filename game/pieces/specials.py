"""A body's own move: a sprint, a handbrake turn, a dash or a roll. Any body can have any one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from game.components import Controls, Heading, Motor, Player, Position, Sprite, Velocity
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import HasSpecial
from game.engine.world import World
from game.pieces.guns import Dodging
from game.systems.looks import paint_of, sound_at
from game.systems.steering import drive
from game.util.limits import DURATION, SPEED
from game.util.trig import cos, direction, heading_of, hypot, turn_between, turn_towards

_SKID, _SKIDS_FROM = 0.15, 60.0  # the share of its speed that slides on, in a turn of more °
_DASH_GRIP = 10.0  # 1/s; on slippery ground it gains its speed this many times a second
_READY_SHOWS = 0.25  # s
_MOST_SHOWN = 24


@dataclass
class Special:
    """What the moves share. `special` starts one, and again as soon as it is ready while held."""

    seconds: float = setting(0.5, "How long it lasts.", "s", low=0, high=DURATION)
    cooldown: float = setting(1.0, "From its end to the next.", "s", low=0, high=DURATION)
    sound: str = setting("whoosh", "Played as it starts.", names="sound")
    left: int = bookkeeping(0)  # ticks of it, the running one included


@dataclass
class Sprint(Special):
    """A burst of speed."""

    factor: float = setting(1.6, "Multiplies its speed.", low=0, high=100)


@dataclass
class Handbrake(Special):
    """It swings round to the direction held, and keeps its speed. With none held, it stops."""

    turn_rate: float = setting(900.0, "While it lasts.", "°/s", low=0, high=SPEED)
    braking: float = setting(1500.0, "With no direction held.", "px/s²", low=0, high=SPEED)


@dataclass
class Dash(Special):
    """It darts in a straight line: the way that is held, or else the way that it faces."""

    speed: float = setting(450.0, "While it lasts.", "px/s", low=0, high=SPEED)
    way: float = bookkeeping(0.0)  # °


@dataclass
class Roll(Special):
    """Shots pass through it."""

    factor: float = setting(1.5, "Multiplies its speed.", low=0, high=100)


@dataclass
class Cooldowns:
    """The tick in which each move is ready again. They run on through a change of body."""

    ready_at: dict[str, int] = bookkeeping(dict)


S = TypeVar("S", bound=Special)
_MOVES = (Sprint, Handbrake, Dash, Roll)


def _wait(world: World, body: int, move: Special) -> int:
    """Ticks until it is ready; below 0 once it has been."""
    ready_at = (world.find(body, Cooldowns) or Cooldowns()).ready_at
    return ready_at.get(type(move).__name__, -1_000_000) - world.tick


def _under_way(world: World, kind: type[S]) -> Iterator[tuple[int, S, bool]]:
    """Start those that are asked for. Each that runs comes with whether it has just begun."""
    for body, (move, controls, cooldowns) in world.query(kind, Controls, Cooldowns):
        move.left = max(move.left - 1, 0)
        if begins := controls.special and _wait(world, body, move) <= 0:
            move.left = world.ticks(move.seconds)
            cooldowns.ready_at[kind.__name__] = world.tick + move.left + world.ticks(move.cooldown)
            sound_at(world, body, move.sound)
        if move.left:
            yield body, move, begins


def sprint(world: World) -> None:
    for body, move, _ in _under_way(world, Sprint):
        world.scale_speed(body, move.factor)


def pull_handbrakes(world: World) -> None:
    for body, move, begins in _under_way(world, Handbrake):
        velocity, heading = world.get(body, Velocity), world.get(body, Heading)
        speed, stick = hypot(velocity.x, velocity.y), world.stick(body)
        if any(stick):
            way = heading_of(*stick)
            if begins and abs(turn_between(heading.degrees, way)) > _SKIDS_FROM:
                world.push(body, velocity.x * _SKID, velocity.y * _SKID)
            heading.degrees = turn_towards(heading.degrees, way, move.turn_rate * world.dt)
        else:
            speed = max(speed - move.braking * world.dt, 0.0)
        velocity.x, velocity.y = (axis * speed for axis in direction(heading.degrees))


def dash(world: World) -> None:
    for body, move, begins in _under_way(world, Dash):
        if begins:
            stick = world.stick(body)
            move.way = heading_of(*stick) if any(stick) else world.get(body, Heading).degrees
        drive(world.get(body, Motor), *direction(move.way), move.speed, move.speed * _DASH_GRIP)


def roll(world: World) -> None:
    for body, move, _ in _under_way(world, Roll):
        world.scale_speed(body, move.factor)
        world.add(body, Dodging(until=world.tick + 1))


def draw_moves(world: World, draw: Draw) -> None:
    """Under a player, a bar fills until its move is ready. A roll shows edge on."""
    for kind in _MOVES:
        for body in draw.visible(kind)[:_MOST_SHOWN] if world.count(kind) else ():
            move, (x, y), size = world.get(body, kind), draw.place(body), draw.size(body)
            if move.left and kind is Roll:
                turned = 360 * move.left / world.ticks(move.seconds)
                draw.restyle(body, opacity=0.55, flash=0.5, scale=0.85 + 0.15 * cos(turned))
                for start in (2 * turned, 2 * turned + 180):
                    draw.arc(x, y, size * 0.55, start, start + 110, outline=2, opacity=0.9)
            since = -_wait(world, body, move) * world.dt
            if world.has(body, Player) and not move.left and since < _READY_SHOWS:
                opacity, share = (
                    1 - max(since, 0) / _READY_SHOWS,
                    min(1 + since / (move.cooldown or 1), 1),
                )
                top, colour = y + size * 0.6 + 2, 0xFFFFFF if since >= 0 else paint_of(world, body)
                draw.rect(x - 11, top - 1, 22, 5, corner=3, colour=0x0B0E18, opacity=opacity * 0.8)
                draw.rect(x - 10, top, 20 * share, 3, corner=2, colour=colour, opacity=opacity)


def draw_afterimages(world: World, draw: Draw) -> None:
    for kind in () if draw.is_calm or world.tick % 2 else _MOVES:
        for body, (move, at, sprite) in world.query(kind, Position, Sprite):
            if move.left:
                angle, paint = world.get(body, Heading).degrees, paint_of(world, body)
                width = draw.size(body)
                draw.image(
                    at.x, at.y, sprite.image, width=width, angle=angle, paint=paint, opacity=0.3
                )


def setup(mod: Mod) -> None:
    mod.add_component(Cooldowns, of_player=True)
    for kind in _MOVES:
        mod.add_component(kind, brings=[Controls, Cooldowns, Heading, Motor], slot="special")
    mod.add_trait(Sprint, HasSpecial, name="sprint", factor=lambda it: it.factor)
    mod.add_trait(Handbrake, HasSpecial, name="handbrake")
    mod.add_trait(Dash, HasSpecial, name="dash", dart=lambda it: it.speed * it.seconds)
    mod.add_trait(Roll, HasSpecial, name="roll", factor=lambda it: it.factor)
    mod.changes_only()
    mod.add_system(sprint, Phase.INPUT, before="steer_by_walk", needs=Sprint)
    mod.add_system(pull_handbrakes, Phase.INPUT, before="steer_by_walk", needs=Handbrake)
    mod.add_system(roll, Phase.INPUT, before="steer_by_walk", needs=Roll)
    mod.add_system(dash, Phase.INPUT, after="steer_by_drive", needs=Dash)
    mod.add_drawing(draw_afterimages, layer=3, lasts=0.22)
    mod.add_drawing(draw_moves, layer=6)
