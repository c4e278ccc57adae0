"""How a command reaches a body's Controls, and how they are read.

A stick and the direction keys stand in for each other, so a system may read either.
"""

from collections.abc import Container
from math import copysign

from game.components import Controls, Heading, Position
from game.engine.commands import BUILT_IN_SPECIAL, SPECIAL, Command, Vector
from game.util.trig import direction, heading_of

DIRECTIONS = ("left", "right", "up", "down")
_EIGHTH_X, _EIGHTH_Y = direction(22.5)  # halfway between a straight way and a diagonal


def give_command(controls: Controls, command: Command, actions: Container[str]) -> None:
    """`actions` are those that the game and the mods have declared."""
    held, controls.tilt = command.buttons, None
    if any(command.stick):
        sums = (key + axis for key, axis in zip(_axes(held), command.stick, strict=True))
        x, y = (min(max(axis, -1.0), 1.0) for axis in sums)
        others = (action for action in held if action not in DIRECTIONS)
        held, controls.tilt = tuple(sorted([*others, *nearest_keys(x, y)])), (x, y)
    controls.before, controls.held = controls.held, held
    controls.pointer, controls.morph = command.pointer, command.morph
    controls.special = BUILT_IN_SPECIAL in held or (SPECIAL in held and SPECIAL not in actions)


def stick_of(controls: Controls) -> Vector:
    """From −1 to 1 on each axis. Opposite keys cancel."""
    return _tilt(controls) or _axes(controls.held)


def pedals_of(controls: Controls) -> tuple[float, float]:
    """How far up and down are held, from 0 to 1. Keys can hold both."""
    if tilt := _tilt(controls):
        return max(0.0, -tilt[1]), max(0.0, tilt[1])
    return float("up" in controls.held), float("down" in controls.held)


def aim_of(controls: Controls, position: Position | None, heading: Heading) -> float:
    """The heading towards a body's pointer, never round a map's edge; or else its own."""
    if not (controls.pointer and position):
        return heading.degrees
    x, y = controls.pointer[0] - position.x, controls.pointer[1] - position.y
    return heading_of(x, y) if x or y else heading.degrees


def nearest_way(x: float, y: float) -> Vector:
    """The nearest of the eight ways that keys can give."""
    across = copysign(1.0, x) if abs(x) * _EIGHTH_X > abs(y) * _EIGHTH_Y else 0.0
    down = copysign(1.0, y) if abs(y) * _EIGHTH_X > abs(x) * _EIGHTH_Y else 0.0
    return across, down


def _tilt(controls: Controls) -> Vector | None:
    """A system that rewrites the directions held, to stun or confuse a body, overrules a stick."""
    tilt = controls.tilt
    return tilt if tilt and nearest_way(*tilt) == _axes(controls.held) else None


def _axes(held: Container[str]) -> Vector:
    return float(("right" in held) - ("left" in held)), float(("down" in held) - ("up" in held))


def nearest_keys(x: float, y: float) -> list[str]:
    x, y = nearest_way(x, y)
    return [key for key, travel in zip(DIRECTIONS, (-x, x, -y, y), strict=True) if travel > 0]
