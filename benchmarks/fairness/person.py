"""A player with a person's eyes and hands.

It reads the map as the bots do, for a target and the way there, but from a world that is 200 ms
old. It works out from its own keys since then where it must be by now. Then it pictures a tap and
a long press of each direction, and takes the one that looks best. It never tries one move after
another, never runs the game ahead, and never takes anything back.
"""

from collections import deque
from dataclasses import replace

import numpy as np

from benchmarks.fairness.picturing import picture
from game.bots.bot import KEYS_OF_MOVE, Bot, stride_of
from game.bots.planner_types import THROTTLE, Bodies, Situation
from game.bots.tactics import THOROUGH
from game.engine.commands import Commands
from game.engine.world import World
from game.util.random import Random

LAG = 0.2  # s by which it sees the world late
KEY_CHANGES = 6  # a second, at most
JITTER = 0.066  # s; each change of keys comes late by a random share of this
_SETTLING = 0.5  # s, at most, before it first looks
_GLANCE, _SLIPPERY_GLANCE = 0.53, 0.93  # s that it pictures
_FIDGET = 6.0  # px of route, summed over a glance, that a change of keys must gain
_CRAWL = 60.0  # px/s
_MOVES, _NO_KEYS = len(KEYS_OF_MOVE), KEYS_OF_MOVE.index(())


class Person(Bot):
    """Call `hold` before each tick, and `witness` after it. It is never given the real world."""

    def __init__(self, start: World, player_number: int, seed: int) -> None:
        self._seen = seen = start.copy()
        strides = seen.ticks(LAG + _SLIPPERY_GLANCE) // stride_of(seen) + 2
        super().__init__(player_number, replace(THOROUGH, width=1, depth=strides))
        self._hand = Random(seed)
        self._unseen: deque[Commands] = deque()
        self._pressed = deque([_NO_KEYS], maxlen=seen.ticks(LAG))  # one item a tick, to the present
        self._now, self._keys, self._lands_at = 0, _NO_KEYS, 0
        self._shortest_press = seen.ticks(1 / KEY_CHANGES)
        self._free_at = seen.ticks(LAG + self._hand.uniform(0.0, _SETTLING))

    def hold(self) -> tuple[str, ...]:
        if self._now >= self._free_at:
            self.memory.decides_at = 0
            self._free_at = self._now + stride_of(self._seen)
            self.act(self._seen)
        keys = self._keys if self._now >= self._lands_at else self._pressed[-1]
        self._pressed.append(keys)
        return tuple(sorted(KEYS_OF_MOVE[keys % _MOVES] + ("fire",) * (keys >= _MOVES)))

    def witness(self, actions: Commands) -> None:
        """Everyone's actions, which serve only to keep the late picture running."""
        self._now += 1
        self._unseen.append(actions)
        if len(self._unseen) > self._seen.ticks(LAG):
            self._seen.step(self._unseen.popleft())

    def choose(self, situation: Situation, depth: int) -> tuple[int, bool]:
        seen, kept, stride = self._seen, situation.kept, situation.stride
        picture(situation, 0, np.array(self._pressed))
        present = len(self._pressed) // stride
        under_foot = seen.tiles.at(kept[present]["at_x"], kept[present]["at_y"])
        slips = under_foot is not None and seen.tiles.kinds[under_foot].friction > 0.0
        glance = max(seen.ticks(_SLIPPERY_GLANCE if slips else _GLANCE), stride)

        def danger(gesture: tuple[int, int]) -> float:
            """It knows that its hand may be prompt or slow, and allows for both."""
            (keys, then), total = gesture, 0.0
            for delay in (0, seen.ticks(JITTER)):
                line = np.full(glance, then)
                line[:delay] = self._keys
                line[delay : delay + (stride if keys == self._keys else self._shortest_press)] = (
                    keys
                )
                total += picture(situation, present, line)
            return total / 2 + _FIDGET * (keys != self._keys)

        now = kept[present]
        is_advancing = now["x"] * now["ahead_x"] + now["y"] * now["ahead_y"] > _CRAWL
        gestures = _gestures(situation.bodies, bool(len(situation.foes)), is_advancing)
        self._reach_for(min(gestures, key=danger)[0])
        return self._keys % _MOVES, self._keys >= _MOVES

    def _reach_for(self, keys: int) -> None:
        if keys != self._keys:
            self._keys = keys
            self._lands_at = self._now + self._hand.randint(0, self._seen.ticks(JITTER))
            self._free_at = self._lands_at + self._shortest_press


def _gestures(body: Bodies, may_fire: bool, may_brake: bool) -> list[tuple[int, int]]:
    """Keys, and what follows them: the same, or letting go.

    A driver lets go only of the wheel, and turns round rather than race in reverse.
    """
    has_pedals = body["steering"][0] == THROTTLE
    return [
        (fire + move, fire + then)
        for fire in (0, _MOVES)[: 1 + may_fire]
        for move in range(_MOVES)
        if may_brake or not has_pedals or "down" not in KEYS_OF_MOVE[move]
        for then in dict.fromkeys((move, move // 3 * 3 + 1 if has_pedals else _NO_KEYS))
    ]
