"""A pilot with a person's eyes and hands.

It knows where its own body is, but sees whatever else moves 200 ms late, and guesses the rest. It
pictures a tap and a press of each direction, and takes the one that looks best. Its keys land
late, and its aim and its sense of time are off. It never runs the game ahead or takes a move back.
"""

from collections import deque
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from benchmarks.fairness.picturing import weigh
from game.bots.following.pilot import Objective, Pilot
from game.bots.keys import KEYS_OF_MOVE
from game.bots.measures import distance, point_of
from game.bots.perception import Perception
from game.bots.planner_types import RUDDER, THROTTLE, Situation
from game.bots.situation import stride_of
from game.bots.tactics import THOROUGH
from game.components import Position, Velocity
from game.engine.controls import nearest_way
from game.engine.world import World
from game.systems.room import Point
from game.systems.seats import body_of
from game.util.kernel_types import Ints, Records
from game.util.random import Random

LAG = 0.2  # s by which it sees the world late
PRESS = 1 / 7  # s from one choice of keys to the next, at least
JITTER = 0.066  # s; each change of keys comes late by a random share of this
_TAP = 0.07  # s
_TIME_ERROR = 0.05  # the spread of a time that it counts out, as a share of that
_AIM_ERROR, _AIM_LASTS = 0.04, 0.3  # the spread of its aim, as a share of the distance; and s
_GLANCE, _SLIPPERY_GLANCE = 0.53, 0.93  # s that it pictures
_FIDGET = 9.0  # px of route, summed over a glance, that a change of keys must gain
_CRAWL = 60.0  # px/s
_NO_KEYS = KEYS_OF_MOVE.index(())
_STEERING = {key for keys in KEYS_OF_MOVE for key in keys}


class Sight(NamedTuple):
    tick: int
    entities: Ints  # these three are by row
    positions: Records
    velocities: Records


class Gesture(NamedTuple):
    move: int
    ticks: int
    then: int  # the move after those


class Person(Pilot):
    def __init__(self, player_number: int, seed: int) -> None:
        super().__init__(player_number, replace(THOROUGH, changes_form=False, width=1, depth=32))
        self._hand = Random(seed * 8 + player_number)
        self._sights: deque[Sight] = deque()
        self._move = _NO_KEYS  # that it is holding
        self._coming: list[tuple[int, int]] = []  # changes that its hand is set on: tick and move
        self._free_at = 0  # tick
        self._miss, self._aims_again_at = (0.0, 0.0), 0

    def run(self, world: World, objective: Objective) -> tuple[str, ...]:
        self._world, words = world, tuple[str, ...]()
        if world.tick < self._free_at and not objective.may_fire:
            self.objective = objective  # it has nothing to decide
        else:
            if world.tick == self._free_at or (objective.line and world.tick % 2 == 0):
                self.memory.decides_at = 0
            words = super().run(world, objective)
        while self._coming and self._coming[0][0] <= world.tick:
            self._move = self._coming.pop(0)[1]
        return KEYS_OF_MOVE[self._move] + tuple(word for word in words if word not in _STEERING)

    def note_keys(self, words: tuple[str, ...]) -> None:
        keys = tuple(sorted(_STEERING.intersection(words)))
        self._move = KEYS_OF_MOVE.index(keys) if keys in KEYS_OF_MOVE else _NO_KEYS
        self._coming, self._free_at = [], 0

    def perceive(self, world: World, entity: int) -> Perception:
        perception, sights = super().perceive(world, entity), self._sights
        at, velocities = world.table(Position).records, world.table(Velocity)
        sights.append(
            Sight(world.tick, world.entity_at.copy(), at.copy(), velocities.records.copy())
        )
        while len(sights) > 1 and world.tick - sights[1].tick >= world.ticks(LAG):
            sights.popleft()
        if world.tick - sights[0].tick > 3 * world.ticks(
            LAG
        ):  # from before a step with no steering
            sights.popleft()
        old, things, rows = sights[0], perception.things, np.flatnonzero(velocities.present)
        is_known = rows < len(old.entities)
        is_known[is_known] = old.entities[rows[is_known]] == world.entity_at[rows[is_known]]
        things["roles"][rows[~is_known]] = 0
        rows, age = rows[is_known], (world.tick - old.tick) * world.dt
        for axis in "xy":
            things[f"speed_{axis}"][rows] = speed = old.velocities[axis][rows]
            things[axis][rows] += old.positions[axis][rows] + speed * age - at[axis][rows]
        return perception

    def choose(self, situation: Situation, depth: int) -> tuple[int, bool]:
        world, now = self._world, situation.kept[0]
        if world.tick < self._free_at:
            return self._move, False
        under_foot = world.tiles.at(now["at_x"], now["at_y"])
        slips = under_foot is not None and world.tiles.kinds[under_foot].friction > 0.0
        stride, most_late = stride_of(world), world.ticks(JITTER)
        glance = max(world.ticks(_SLIPPERY_GLANCE if slips else _GLANCE), stride)
        gestures = _gestures(
            self._move,
            (stride, world.ticks(_TAP), world.ticks(PRESS)),
            has_pedals=bool(situation.bodies["steering"][0] == THROTTLE),
            is_advancing=now["x"] * now["ahead_x"] + now["y"] * now["ahead_y"] > _CRAWL
            or self.objective.stays,
        )
        if self.objective.line and situation.bodies["steering"][0] not in (THROTTLE, RUDDER):
            gestures += _rehearsed(tuple(map(_move_along, pairwise(self.objective.line))), stride)
        dangers = np.array([_FIDGET * (each.move != self._move) for each in gestures])
        weigh(situation, _lines(self._move, gestures, glance, most_late), dangers)
        move, ticks, then = gestures[dangers.argmin()]
        if move != self._move:
            lands_at = world.tick + self._hand.randint(0, most_late)
            self._coming, self._free_at = [(lands_at, move)], world.tick + world.ticks(PRESS)
            if ticks < world.ticks(PRESS):
                self._coming.append((lands_at + max(ticks + self._hand.randint(-1, 1), 1), then))
        return move, False

    def pointing(self, world: World, at: Point) -> str:
        if world.tick >= self._aims_again_at:
            self._miss = self._hand.gauss(0.0, _AIM_ERROR), self._hand.gauss(0.0, _AIM_ERROR)
            self._aims_again_at = world.tick + world.ticks(_AIM_LASTS)
        far = distance(at, point_of(world, body_of(world, self.player_number) or 0))
        return super().pointing(world, (at[0] + self._miss[0] * far, at[1] + self._miss[1] * far))

    def lateness(self, world: World, is_sudden: bool) -> int:
        return world.ticks(LAG * is_sudden) + self._hand.randint(0, world.ticks(JITTER))

    def duration(self, world: World, seconds: float) -> int:
        """Less the lateness that it can expect, since it knows its hand."""
        counted = seconds * self._hand.gauss(1.0, _TIME_ERROR) - JITTER / 2
        return max(world.ticks(counted), int(seconds > 0))


@cache
def _gestures(
    held: int, ticks: tuple[int, int, int], has_pedals: bool, is_advancing: bool
) -> tuple[Gesture, ...]:
    """Each move is kept, or let go after a press or a tap.

    A driver lets go only of the wheel, and turns round rather than race in reverse.
    """
    (stride, tap, press), gestures = ticks, []
    for move, keys in enumerate(KEYS_OF_MOVE):
        if is_advancing or not has_pedals or "down" not in keys:
            rest = move // 3 * 3 + 1 if has_pedals else _NO_KEYS
            lengths = () if move == rest else (stride,) if move == held else (press, tap)
            gestures += [Gesture(move, press, move), *(Gesture(move, n, rest) for n in lengths)]
    return tuple(gestures)


def _move_along(leg: tuple[Point, Point]) -> int:
    (x, y), (to_x, to_y) = leg
    across, down = nearest_way(to_x - x, to_y - y)
    return int(across + 1 + 3 * (down + 1))


@cache
def _rehearsed(legs: tuple[int, ...], stride: int) -> tuple[Gesture, ...]:
    """On a line that it knows, it can plan to veer back to that, and to turn a little later."""
    beside = (
        move
        for move in range(len(KEYS_OF_MOVE))
        if abs(move % 3 - legs[0] % 3) + abs(move // 3 - legs[0] // 3) == 1
    )
    veers = [Gesture(move, n * stride, legs[0]) for move in beside for n in (1, 2, 4)]
    turns = [Gesture(legs[0], n * stride, then) for then in legs[1:] for n in range(1, 7)]
    return (*veers, *turns)


@cache
def _lines(held: int, gestures: tuple[Gesture, ...], glance: int, most_late: int) -> Ints:
    """Each gesture's move in each tick: with a prompt hand, and then with a slow one."""
    lines = np.empty((len(gestures), 2, glance), np.int64)
    for both, (move, ticks, then) in zip(lines, gestures, strict=True):
        for line, delay in zip(both, (0, most_late), strict=True):
            line[:delay], line[delay : delay + ticks], line[delay + ticks :] = held, move, then
    return lines.ravel()
