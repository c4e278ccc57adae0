"""How far a gamepad's sticks and triggers are moved, as a command gives it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import hypot

from game.engine.commands import Vector

_DEAD_ZONE, _TRIGGER_DEAD_ZONE = 0.25, 0.08  # of the travel; worn ones never quite come to rest
_FULL = 0.95  # nor do they reach the end
_STEPS = 20  # from rest to the end; any finer, and a steady thumb would still tremble
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def along(vector: Vector) -> dict[str, float]:
    """How far a stick leans in each of the four directions."""
    return {name: max(x * vector[0] + y * vector[1], 0.0) for name, (x, y) in _WAYS.items()}


def _live_part(travel: float, dead_zone: float) -> float:
    return min(max((travel - dead_zone) / (_FULL - dead_zone), 0.0), 1.0)


def _live_tilt(stick: Vector) -> Vector:
    length = hypot(*stick) or 1.0
    share = _live_part(length, _DEAD_ZONE) / length
    return stick[0] * share, stick[1] * share


@dataclass
class Sticks:
    """One pad's, as it last told of them. y points down."""

    left: Vector = (0.0, 0.0)
    right: Vector = (0.0, 0.0)
    triggers: dict[str, float] = field(default_factory=dict)

    @property
    def aim(self) -> Vector:
        return _live_tilt(self.right)

    def steering(self, actions_of: Callable[[str], Iterable[str]]) -> Vector:
        """On each axis the left stick or the triggers, whichever is moved further."""

        def steered_by(travels: Mapping[str, float]) -> Vector:
            pulls = [
                (_WAYS[action], travel)
                for button, travel in travels.items()
                for action in actions_of(button)
                if action in _WAYS
            ]
            return sum(x * far for (x, _), far in pulls), sum(y * far for (_, y), far in pulls)

        pulled = {name: _live_part(far, _TRIGGER_DEAD_ZONE) for name, far in self.triggers.items()}
        axes = zip(steered_by(along(_live_tilt(self.left))), steered_by(pulled), strict=True)
        x, y = (min(max(max(pair, key=abs), -1.0), 1.0) for pair in axes)
        return round(x * _STEPS) / _STEPS, round(y * _STEPS) / _STEPS
