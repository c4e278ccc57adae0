"""Going flat out along a course, in whatever form the next few px need."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.bots.aiming import pointer_at
from game.bots.feats.controller import Routine
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.remaining import path_down
from game.bots.feats.view import View
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of, spanned_by, way_to
from game.components import Position
from game.engine.commands import BUILT_IN_SPECIAL
from game.systems.room import Point
from game.util.random import Random
from game.util.trig import hypot

_HELD_UP, _AT_A_DOOR, _DASH, _TAKE_OFF = 0.7, 5.0, 0.05, 0.25  # s
_SPAN_LEFT = 12.0  # px
_LONGEST_LEAP = 40  # tiles
_STRIDE = 20  # px between the points of a line that are looked at
_CLEARANCE, _BERTH = 9.0, 26.0  # px from a wall, and from the middle of a danger


class Style(NamedTuple):
    ground: Form | None  # None stays as it is for as long as it can
    seconds: float = 6.0  # and until it has landed
    sight: int = 3  # tiles along the course that it steers for
    goes_on: bool = True  # after landing
    veer: Point = (0.0, 0.0)  # px by which it aims off in the air
    dashes_at: float = 0.0  # px before a hurdle
    fires: bool = False
    raft: int = 0  # that it makes for
    hurdle: int = 0  # the index in the course, before which a landing does not count
    is_leaping: bool = False  # it takes wing at once


def race(hands: Hands, view: View, course: Sequence[int], style: Style) -> Routine:
    world, grid, index = hands.world, view.grid, 0
    cars, nimble = view.available.ramming, view.available.nimble
    fliers = view.available.that(lambda each: each.flies) or view.available.that(
        lambda each: each.span
    )
    thin, ground = view.available.that(grid.fits_grates), [style.ground] if style.ground else []
    points = [grid.centre(each) for each in course]
    began = since = world.tick
    leaps_until = began + world.ticks(_TAKE_OFF) * style.is_leaping
    dashed_at, has_flown, aim, aimed_from = None, False, 0, -1
    while True:
        (x, y), (speed_x, speed_y) = hands.at, hands.velocity
        ahead = range(index, min(index + 5, len(course)))
        nearest = min(ahead, key=lambda n: distance(points[n], (x, y)))
        index, since = (nearest, world.tick) if nearest > index else (index, since)
        here, speed = grid.cell_at(x, y), hypot(speed_x, speed_y) or 1.0
        if here != aimed_from:
            aim, aimed_from = _aim(grid, (x, y), course, index, style.sight), here
        is_out = not grid.bears(x, y)
        is_spent = world.tick - began > world.ticks(style.seconds) and not is_out
        is_expected = view.sites.moving_husks and any(
            grid.obstacles[course[n]] == Obstacle.DOOR for n in ahead
        )
        patience = _AT_A_DOOR if is_expected else _HELD_UP * (1 + 2 * bool(style.raft))
        if (is_spent and not is_expected) or world.tick - since > world.ticks(patience):
            return
        target = point_of(world, style.raft) if world.has(style.raft, Position) else points[aim]
        if is_out or grid.harms[course[min(index + 2, aim)]]:
            off = min(distance((x, y), target) / (5 * grid.size), 1.0)
            target = target[0] + style.veer[0] * off, target[1] + style.veer[1] * off
        soon, later = (
            (x + speed_x / speed * far, y + speed_y / speed * far)
            for far in (5.0 + speed * 2 * world.dt, grid.size * 1.4)
        )
        has_flown |= is_out and index >= style.hurdle
        if is_out:
            leaps_until = 0
        elif not grid.bears(*soon):
            leaps_until = world.tick + world.ticks(_TAKE_OFF)
        cells = here, grid.cell_at(*soon), grid.cell_at(*later)
        if any(
            grid.obstacles[each] == Obstacle.GRATE or each in view.sites.crossings for each in cells
        ):
            wanted = thin
        elif is_out or world.tick < leaps_until:
            wanted = fliers
        elif has_flown and (not style.goes_on or grid.harms[here]):
            yield from hands.become(nimble[0]) if nimble and view.changes_freely else ()
            yield from hands.settle(target if grid.harms[here] else grid.centre(here), 0.3)
            return
        elif (
            dashed_at is not None and not has_flown and grid.obstacles[cells[2]] == Obstacle.BRITTLE
        ):
            wanted = cars if world.tick - dashed_at >= world.ticks(_DASH) else ground
        else:
            wanted = ground
        form = view.form_of(hands.body)
        out = spanned_by(world, hands.body) if is_out else 0.0
        if nimble and form.skin and out > form.span - _SPAN_LEFT:  # a new snake reaches on from it
            yield from hands.become(nimble[0], keeps_on=False)
            wanted, form = [form], nimble[0]
        keys = hands.glide(target, form.pace) if form.flies else hands.towards(target)
        if wanted and wanted[0].number and wanted[0] is not form:
            keys += (f"morph({wanted[0].number})",)
        elif form.skin:
            keys += (BUILT_IN_SPECIAL,)
        elif style.dashes_at and form.dashes and _is_at_hurdle(grid, (x, y), target, style):
            keys = (*hands.tilt(target[0] - x, target[1] - y), BUILT_IN_SPECIAL)
            dashed_at, has_flown = dashed_at or world.tick, False
        if style.fires and form.shoots:
            keys += "fire", pointer_at(target)
        yield keys
        if index == len(course) - 1 and not style.raft:
            yield from hands.hold(hands.towards(points[-1]), 0.1)
            return


def take_off(
    view: View, course: list[int], chance: Random, suits: Callable[[int], bool]
) -> tuple[int, int]:
    """The first cell of a course over a hurdle, or one a little aside, and the way back."""
    grid = view.grid
    beyond = next((cell for cell in course[1:5] if not grid.harms[cell]), course[:5][-1])
    back = max(
        grid.sides, key=lambda it: grid.distance(course[0] + it, beyond) + chance.random() / 2
    )
    across = grid.across(back)
    edges = [course[0] + across * aside for aside in (0, 0, 1, -1, 2, -2)]
    edges = [cell for cell in edges if 0 <= cell < len(grid.obstacles) and suits(cell)]
    runs = [
        (len(grid.run_up(it, back)) * chance.uniform(0.6, 1.0), it) for it in edges or course[:1]
    ]
    return max(runs)[1], back


def course_beyond(view: View, edge: int, back: int, chance: Random) -> list[int]:
    """The course from an edge. Now and then it goes straight over, whatever seems shorter."""
    grid = view.grid
    lane = list(grid.lane(edge, -back, _LONGEST_LEAP, passes=Obstacle.BRITTLE))
    over = lane[: next((n for n, it in enumerate(lane) if grid.harms[it]), 0)][:2]
    over += takewhile(grid.harms.__getitem__, lane[len(over) :])
    over = over[: chance.choice((0, 4, len(over)) if len(over) < len(lane) else (0, 4))]
    return over + path_down(grid, view.remaining, edge - back * (len(over) + 1))


def _aim(grid: NavGrid, at: Point, course: Sequence[int], index: int, sight: int) -> int:
    """The index of a cell in plain view. Over harmful ground, it looks as far as the other side."""
    aim = min(index + sight, len(course) - 1)
    while grid.harms[course[aim]] and aim < len(course) - 1:
        aim += 1
    while aim > index + 1 and not _is_open(grid, at, grid.centre(course[aim])):
        aim -= 1
    return aim


def _is_open(grid: NavGrid, start: Point, end: Point) -> bool:
    if not grid.world.is_clear(*start, *end, _CLEARANCE):
        return False
    (x, y), length = way_to(start, end), distance(start, end)
    return not any(
        grid.obstacles[grid.cell_at(start[0] + x * on - y * off, start[1] + y * on + x * off)]
        == Obstacle.DANGER
        for on in range(int(grid.size), int(length), _STRIDE)
        for off in (_BERTH - grid.size / 2, grid.size / 2 - _BERTH)
    )


def _is_at_hurdle(grid: NavGrid, at: Point, target: Point, style: Style) -> bool:
    share = style.dashes_at / (distance(at, target) or 1.0)
    x, y = at[0] + (target[0] - at[0]) * share, at[1] + (target[1] - at[1]) * share
    return not grid.bears(x, y) or grid.obstacles[grid.cell_at(x, y)] == Obstacle.BRITTLE
