"""Keeping the members of a crowd apart."""

from game.physics.arrays import Colliders, Motors, Positions, Touches, unsigned
from game.systems.room import reach_of
from game.util.kernel_types import Flags, Record, Records
from game.util.trig import direction, hypot

_HAIR = 1e-6  # px; two points have no reach to divide by
_GOLDEN_ANGLE = 137.5  # °; scatters evenly those that stand on the very same spot


def jostle(
    touches: Touches,
    positions: Positions,
    colliders: Colliders,
    crowd: Records,
    is_member: Flags,
    motors: Motors,
    is_steered: Flags,
) -> None:
    """In a kernel: have the members of a crowd that touch make room, each at its `jostle` px/s.

    A swarm heaped on one spot would make a contact of every pair of its members. Only those whose
    motors have been steered in this tick give way.
    """
    # Holding back comes first for all, or it would cancel the room that others have made.
    for touch in touches:
        one, other = unsigned(touch.first), unsigned(touch.second)
        if (is_steered[one] | is_steered[other]) and is_member[one] and is_member[other]:
            x, y, _ = _way_between(positions, one, other)
            if is_steered[one] and crowd[one].jostle > 0.0:
                _hold_back(motors[one], x, y)
            if is_steered[other] and crowd[other].jostle > 0.0:
                _hold_back(motors[other], -x, -y)
    for touch in touches:
        one, other = unsigned(touch.first), unsigned(touch.second)
        if (is_steered[one] | is_steered[other]) and is_member[one] and is_member[other]:
            x, y, distance = _way_between(positions, one, other)
            reach = reach_of(colliders[one]) + reach_of(colliders[other]) + _HAIR
            overlap = max(1.0 - distance / reach, 0.0)
            if is_steered[one]:
                _make_room(motors[one], crowd[one].jostle * overlap, x, y)
            if is_steered[other]:
                _make_room(motors[other], crowd[other].jostle * overlap, -x, -y)


def _way_between(positions: Positions, one: int, other: int) -> tuple[float, float, float]:
    """A unit vector, and the distance."""
    dx, dy = positions[other].x - positions[one].x, positions[other].y - positions[one].y
    distance = hypot(dx, dy)
    if distance > 0.0:
        return dx / distance, dy / distance, distance
    x, y = direction((one + other) * _GOLDEN_ANGLE)
    return x, y, distance


def _hold_back(motor: Record, x: float, y: float) -> None:
    """Give up what it wants along the unit vector (x, y), and so go round what is there."""
    into = max(motor.wanted_x * x + motor.wanted_y * y, 0.0)
    motor.wanted_x -= into * x
    motor.wanted_y -= into * y


def _make_room(motor: Record, speed: float, x: float, y: float) -> None:
    motor.wanted_x -= speed * x
    motor.wanted_y -= speed * y
