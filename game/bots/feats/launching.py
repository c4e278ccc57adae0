"""Driving a car straight at something, and getting out so that it rolls on alone."""

from collections.abc import Generator
from itertools import takewhile

from game.bots.feats.controller import Routine
from game.bots.feats.grid import Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.bots.keys import Keys
from game.bots.measures import distance, is_moving
from game.engine.commands import BUILT_IN_SPECIAL
from game.systems.room import Point
from game.util.trig import hypot

LONGEST_ROLL, RUN_UP = 40, 5  # tiles
_STEADYING = 16.0  # px
_COOLDOWN, _LONGEST_WAIT = 0.5, 4.0  # s


def launch(hands: Hands, target: int, stays_in: bool = False) -> Routine:
    """Drive straight at something, and get out on the way unless it `stays_in`."""
    grid = hands.look().grid
    start = yield from drive_at(hands, target, stays_in)
    end = grid.centre(target)
    if stays_in:
        yield from hands.hold(hands.tilt(end[0] - start[0], end[1] - start[1]), 0.15)
        return
    yield from hands.shed()
    yield from hands.hold(hands.tilt(start[0] - end[0], start[1] - end[1]), 0.2)
    yield from until_parked(hands)


def approach(hands: Hands, target: int) -> Routine:
    """To the lane from which a car would best be sent there."""
    view = hands.look()
    if lanes := lanes_to(view, target):
        lane = max(lanes, key=lambda each: _promise(view, target, each))
        yield from hands.go([cell for cell in lane if view.grid.is_footing(cell)][-4:])


def line_up(hands: Hands, start: int, target: int, is_lunge: bool = False) -> Routine:
    """As a car, on one cell and facing another."""
    view = hands.look()
    grid, cars = view.grid, view.available.ramming
    if not cars:
        raise Stuck("it has no car")
    (x, y), (to_x, to_y) = grid.centre(start), grid.centre(target)
    nimble = view.available.nimble if view.changes_freely and start not in grid.settling else []
    yield from hands.go([start], nimble[0] if nimble else None)
    if hands.has(cars[0]):
        yield from hands.steps(f"stop {hands.place_name((x, y))} within 0.5")
    elif hands.look().form.is_nimble:
        yield from hands.settle((x, y))
        yield from hands.wait(_COOLDOWN * is_lunge)
        keys = hands.tilt(to_x - x, to_y - y) + (BUILT_IN_SPECIAL,) * is_lunge
        yield from hands.hold(keys, 0.04 if is_lunge else 0.1)
    yield from hands.become(cars[0])


def drive_at(hands: Hands, target: int, stays_in: bool) -> Generator[Keys, None, Point]:
    """As far as where to get out. Returns where it set off."""
    view, chance = hands.look(), hands.chance
    grid, lanes = view.grid, lanes_to(view, target)
    if not lanes:
        raise Stuck("no lane leads to that")

    lane = max(lanes, key=lambda each: _promise(view, target, each) * chance.uniform(0.3, 1.0))
    starts = [n for n, cell in enumerate(lane) if cell in view.reach and grid.is_footing(cell)]
    starts = [n for n in starts if n <= starts[0] + 3 * RUN_UP]
    start = starts[-1] if chance.random() < 0.6 else chance.choice(starts[-1 - len(starts) // 2 :])
    barred = (n + 1 for n in range(start) if not grid.is_footing(lane[n]))
    edge = max(barred, default=int(not grid.is_footing(target)) - 1)
    is_walled = edge > 0 and grid.obstacles[lane[edge - 1]]
    while is_walled and edge < start - 3 and grid.frictions[lane[edge]]:
        edge += 1  # it could not stop on ice
    edge = max((n + 1 for n in range(start) if lane[n] in grid.settling), default=edge)
    (x, y), end = grid.centre(lane[start]), grid.centre(target)
    is_lunge = start < RUN_UP + edge and chance.random() < 0.6
    yield from line_up(hands, lane[start], target, is_lunge)
    is_late = edge >= 0 and chance.random() < 0.7
    early = chance.uniform(0.6, 1.8) if is_late else 0.6 + (start - edge) * chance.random() * 0.8
    short = 0.5 if stays_in else min(max(edge, 0) + 0.5 + early, start + 0.7)
    share = 1 - short * grid.size / distance((x, y), end)
    stop = x + (end[0] - x) * share, y + (end[1] - y) * share
    yield from hands.line((x, y), stop, short=_STEADYING)
    keys = hands.tilt(end[0] - hands.at[0], end[1] - hands.at[1])  # or it would roll on askew
    yield from hands.hold(keys, min(_STEADYING / (hypot(*hands.velocity) or 1.0), 0.1))
    return x, y


def until_parked(hands: Hands) -> Routine:
    rolling, world = hands.look().sites.moving_husks, hands.world
    yield from hands.wait(
        _LONGEST_WAIT, until=lambda: not any(is_moving(world, it) for it in rolling)
    )
    yield from hands.wait(0.1)


def lanes_to(view: View, target: int) -> list[list[int]]:
    grid = view.grid
    rays = (grid.lane(target, side, LONGEST_ROLL, Obstacle.BREAKABLE) for side in grid.sides)
    lanes = (
        list(takewhile(lambda cell: grid.obstacles[cell] != Obstacle.GRATE, it)) for it in rays
    )
    return [lane for lane in lanes if any(c in view.reach and grid.is_footing(c) for c in lane)]


def _promise(view: View, target: int, lane: list[int]) -> float:
    is_stopped = view.grid.obstacles[2 * target - lane[0]] > Obstacle.DANGER
    return min(len(lane), 20) + 30 * is_stopped
