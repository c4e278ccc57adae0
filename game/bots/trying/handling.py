"""What a bot has found out about a steering that it does not know."""

from dataclasses import dataclass, field
from itertools import product

from game.bots.keys import Keys
from game.bots.trying.twin import Pose
from game.util.trig import heading_of, hypot, turn_between

_EAGER = 10  # moments in which it tries every key; after those, one idle key now and then
_SETTLES_IN = 0.35  # s in which it would like to have the velocity that it wants
_FACING_AWAY = 80.0  # px of route that facing quite the wrong way is worth
_MOST_BUTTONS = 2
_AXES = ("left", "right"), ("up", "down")


@dataclass
class Handling:
    idle: list[str]  # the keys that have yet to do anything
    live: list[str] = field(default_factory=list)
    turns: bool = False  # left and right turn it, so it must face the way that it is to go
    thrust: float = 1.0  # px/s², the most that a key has added
    _moments: int = 0

    def choices(self) -> list[Keys]:
        """What to try from one moment. No keys come first, to compare the others with."""
        self._moments += 1
        across, down = ([key for key in axis if key in self.live] for axis in _AXES)
        buttons = [key for key in self.live if key not in across + down][:_MOST_BUTTONS]
        mixes = product(["", *buttons], ["", *down], ["", *across])
        probes = self.idle
        if self._moments > _EAGER and probes:
            probes = [probes[self._moments // 3 % len(probes)]] * (self._moments % 3 == 0)
        return [tuple(filter(None, mix)) for mix in mixes] + [(key,) for key in probes]

    def learn(self, before: Pose, outcomes: dict[Keys, Pose], seconds: float) -> None:
        if (coasted := outcomes.get(())) is None:
            return
        for keys, pose in outcomes.items():
            if len(keys) == 1 and keys[0] in self.idle and pose != coasted:
                self.idle.remove(keys[0])
                self.live.append(keys[0])
            gain = hypot(pose.speed_x - coasted.speed_x, pose.speed_y - coasted.speed_y)
            self.thrust = max(self.thrust, gain / seconds)
        if (left := outcomes.get(("left",))) and (right := outcomes.get(("right",))):
            one, other = (turn_between(before.heading, each.heading) for each in (left, right))
            self.turns |= 0.0 < abs(one) < 89.0 and abs(one + other) < 1e-6

    def awkwardness(
        self, pose: Pose, wanted: tuple[float, float], drift: tuple[float, float]
    ) -> float:
        """In px of route, for a body that should have the `wanted` velocity.

        `drift` is how it speeds up with no key held, by gravity and drag, in px/s².
        """
        lack_x, lack_y = wanted[0] - pose.speed_x, wanted[1] - pose.speed_y
        cost = hypot(lack_x, lack_y) * _SETTLES_IN
        if self.turns:
            x, y = lack_x / _SETTLES_IN - drift[0], lack_y / _SETTLES_IN - drift[1]
            turn = abs(turn_between(pose.heading, heading_of(x, y))) / 180
            cost += _FACING_AWAY * turn * min(4 * hypot(x, y) / self.thrust, 1.0)
        return cost
