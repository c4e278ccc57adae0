"""Feats of speed: a ram, a leap, and a car that is sent on without its driver."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.launching import (
    LONGEST_ROLL,
    RUN_UP,
    drive_at,
    lanes_to,
    launch,
    line_up,
    until_parked,
)
from game.bots.feats.racing import Style, course_beyond, race, take_off
from game.bots.feats.scrambles import scramble
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import Pushes

_AREA = 120.0  # px a side, within which hurdles count as one


def feats_of_speed(view: View) -> Iterator[Feat]:
    grid, sites, course = view.grid, view.sites, view.course
    if not view.available.ramming:
        return
    barred = course.index(view.barred[0]) if view.barred else 0
    hurdle = barred if barred and view.grid.is_a_hurdle(course[barred]) else 0
    while hurdle > 1 and grid.harms[course[hurdle - 1]]:
        hurdle -= 1
    can_leap = view.changes not in (0, 1) or (view.changes and view.form.rams)
    if hurdle and (can_leap or not grid.harms[course[hurdle]]):
        edge, (x, y) = course[hurdle - 1], grid.centre(course[hurdle])
        name = x // _AREA, y // _AREA
        near = nearness(view, edge, within=3) ** 0.5
        yield Feat(("run up", name), 8.0 * near, partial(_run_up, course=course[hurdle - 1 :]))
        if view.changes and view.available.dashing:
            yield Feat(("lunge", name), 4.0 * near, partial(_lunge, course=course[hurdle - 1 :]))
    if len(course) > 3:
        appeal = 30.0 if view.is_a_race and not view.is_shut_out else 4.0 if view.form.rams else 0.7
        yield Feat(
            ("race", course[-1], view.cell * view.is_a_race), appeal, partial(_race, course=course)
        )
    walls = {
        cell: 1.0 if cell in course else 0.2
        for cell in grid.things
        if grid.obstacles[cell] in (Obstacle.BRITTLE, Obstacle.BREAKABLE)
    }
    for cell, appeal in (walls | {grid.cell_of(each): 3.0 for each in sites.quarry}).items():
        appeal *= nearness(view, cell, within=1)
        yield Feat(("ram", cell), appeal, partial(launch, target=cell, stays_in=True))
    targets = [(cell, 2.5 * appeal) for cell, appeal in walls.items()]
    targets += [(cell, 1.5) for cell in sites.drop_zones]
    for cell in view.sites.backstops:
        is_walled = any(grid.is_solid(cell + side) for side in grid.sides)
        targets += [(cell, 12.0 if is_walled else 1.0)] * (cell not in view.reach)
    targets += [(cell, 3.0) for cell in course if grid.is_danger(cell)]
    targets += [(grid.cell_of(each), 0.7) for each in sites.quarry]
    targets += [(cell, 1.0) for cell in grid.portals]
    for it in sites.switches:
        if not (it.is_on or it.is_for_shots):
            is_handy = it.cell in view.reach and not any(
                grid.harms[it.cell + s] for s in grid.sides
            )
            targets.append((it.cell, view.need(it) * (1.5 if is_handy else 10.0)))
    for cell, appeal in targets if view.changes else ():
        near = max((nearness(view, c) for lane in lanes_to(view, cell) for c in lane), default=0.0)
        yield Feat(("launch", cell), appeal * near, partial(launch, target=cell))
    if view.changes and (
        mouth := next((it for it in view.path_to_switch if it not in view.reach), None)
    ):
        near = nearness(view, mouth, within=1) ** 0.5
        near *= (
            0.1 if any(grid.obstacles[it] == Obstacle.DOOR for it in view.path_to_switch) else 1.0
        )
        yield Feat(
            ("send", view.path_to_switch[-1]), 9.0 * near, partial(_send, way=view.path_to_switch)
        )


def _send(hands: Hands, way: list[int]) -> Routine:
    """Drive into the way to a switch, get out or take wing, and make for the door at once."""
    view, chance = hands.look(), hands.chance
    beyond = [cell for cell in way if cell not in view.reach]
    targets = [cell for cell in beyond[:12] + beyond[-1:] if lanes_to(view, cell)]
    if not targets:
        raise Stuck("no lane leads to that")
    boosters = view.grid.cells_where(view.world.registry.traits.mask(view.world, Pushes))
    is_boosted = not set(boosters).isdisjoint(beyond)  # so it will not stay on the switch
    target = targets[-1] if chance.random() < 0.6 else chance.choice(targets)
    start = yield from drive_at(hands, target, stays_in=False)
    leaps = view.changes_freely and any(view.grid.harms[each] for each in way[: way.index(target)])
    if not leaps:
        end = view.grid.centre(target)
        yield from hands.shed()
        yield from hands.hold(hands.tilt(start[0] - end[0], start[1] - end[1]), 0.1)
    yield from scramble(hands, is_pressed=True) if leaps or is_boosted else until_parked(hands)


def _take_off(hands: Hands, view: View, course: list[int]) -> tuple[int, int]:
    is_footing = view.grid.is_footing
    return take_off(view, course, hands.chance, lambda it: it in view.reach and is_footing(it))


def _run_up(hands: Hands, course: list[int]) -> Routine:
    view = hands.look()
    edge, back = _take_off(hands, view, course)
    run = view.grid.run_up(edge, back)
    if len(run) < RUN_UP + 2 and hands.chance.random() < 0.6:  # so it begins with a leap
        run = list(view.grid.lane(edge, back, LONGEST_ROLL, passes=Obstacle.GRATE))
    starts = [n for n, c in enumerate(run) if c in view.reach and view.grid.is_footing(c)]
    if not starts:
        raise Stuck("there is no room for a run-up")
    start = starts[-1] if hands.chance.random() < 0.6 else hands.chance.choice(starts[-7:])
    yield from line_up(hands, run[start], edge)
    yield from _race(
        hands,
        [*run[start::-1], edge, *course_beyond(view, edge, back, hands.chance)],
        hurdle=start + 1,
    )


def _lunge(hands: Hands, course: list[int]) -> Routine:
    """With no room for a run-up, another form's special may give the speed."""
    view, chance = hands.look(), hands.chance
    grid, (edge, back) = view.grid, _take_off(hands, view, course)
    if not (forms := view.available.dashing):
        raise Stuck("it cannot dash")
    start = edge + back * (grid.is_footing(edge + back) and chance.random() < 0.5)
    yield from hands.stop_on(start, forms[0])
    yield from hands.wait(chance.choice((0.05, 0.8)))
    onward = course_beyond(view, edge, back, hands.chance)
    landing = next((cell for cell in onward if not grid.harms[cell]), onward[-1])
    keys = (*hands.towards(grid.centre(landing)), BUILT_IN_SPECIAL)
    yield from hands.hold(keys, chance.choice((0.05, 0.08)))
    yield from _race(hands, [edge, *onward], is_leaping=grid.harms[onward[0]])


def _race(hands: Hands, course: list[int], hurdle: int = 0, is_leaping: bool = False) -> Routine:
    """It may stop on landing, once it is past the cell with the index `hurdle`."""
    view, chance = hands.look(), hands.chance
    car = next(iter(view.available.ramming), None)
    style = Style(car, sight=chance.choice((2, 3, 4)), hurdle=hurdle, is_leaping=is_leaping)
    goes_on = view.is_a_race or chance.random() < 0.5
    yield from race(hands, view, course, style._replace(goes_on=goes_on))
