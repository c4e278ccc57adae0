"""Feats of speed: a ram, a leap, and a car that is sent on without its driver."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import takewhile

from game.bots.feats.chart import Bar
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.racing import Style, course_beyond, dashes, is_nimble, race, take_off
from game.bots.feats.scrambles import scramble
from game.bots.feats.view import View
from game.bots.following.doing import Stuck
from game.bots.following.places import gap
from game.bots.tactics import Keys
from game.components import Velocity
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import Pushes
from game.systems.room import Point
from game.util.trig import hypot

_LONGEST_ROLL = 40  # tiles
_AREA = 120.0  # px a side, within which hurdles count as one
_STEADYING = 16.0  # px
_RUN_UP = 5  # tiles
_COOLDOWN, _LONGEST_WAIT = 0.5, 4.0  # s


def runs(view: View) -> Iterator[Feat]:
    chart, sites, course = view.chart, view.sites, view.course
    if not view.able(lambda each: each.rams):
        return
    barred = next((n for n, c in enumerate(course) if c not in view.reach), 0)
    hurdle = barred if barred and view.is_a_hurdle(course[barred]) else 0
    while hurdle > 1 and chart.harms[course[hurdle - 1]]:
        hurdle -= 1
    can_leap = view.changes not in (0, 1) or (view.changes and view.form.rams)
    if hurdle and (can_leap or not chart.harms[course[hurdle]]):
        edge, name = (
            course[hurdle - 1],
            (chart.centre(course[hurdle])[0] // _AREA, chart.centre(course[hurdle])[1] // _AREA),
        )
        near = nearness(view, edge, within=3) ** 0.5
        yield Feat(("run up", name), 8.0 * near, partial(_run_up, course=course[hurdle - 1 :]))
        if view.changes and view.able(dashes):
            yield Feat(("lunge", name), 4.0 * near, partial(_lunge, course=course[hurdle - 1 :]))
    if len(course) > 3:
        appeal = 30.0 if view.is_a_race and not view.is_shut_out else 4.0 if view.form.rams else 0.7
        yield Feat(
            ("race", course[-1], view.cell * view.is_a_race), appeal, partial(_race, course=course)
        )
    walls = {
        cell: 1.0 if cell in course else 0.2
        for cell in chart.things
        if chart.bars[cell] in (Bar.BRITTLE, Bar.BREAKABLE)
    }
    for cell, appeal in (walls | {chart.cell_of(each): 3.0 for each in sites.quarry}).items():
        appeal *= nearness(view, cell, within=1)
        yield Feat(("ram", cell), appeal, partial(launch, target=cell, stays_in=True))
    targets = [(cell, 2.5 * appeal) for cell, appeal in walls.items()]
    targets += [(cell, 1.5) for cell in sites.pens]
    for cell in view.backstops:
        is_walled = any(chart.bars[cell + side] > Bar.DANGER for side in chart.sides)
        targets += [(cell, 12.0 if is_walled else 1.0)] * (cell not in view.reach)
    targets += [(cell, 3.0) for cell in course if chart.bars[cell] == Bar.DANGER]
    targets += [(chart.cell_of(each), 0.7) for each in sites.quarry]
    targets += [(cell, 1.0) for cell in chart.jumps]
    for it in sites.switches:
        if not (it.is_on or it.is_for_shots):
            is_handy = it.cell in view.reach and not any(
                chart.harms[it.cell + s] for s in chart.sides
            )
            targets.append((it.cell, view.need(it) * (1.5 if is_handy else 10.0)))
    for cell, appeal in targets if view.changes else ():
        near = max((nearness(view, c) for lane in _lanes_to(view, cell) for c in lane), default=0.0)
        yield Feat(("launch", cell), appeal * near, partial(launch, target=cell))
    if view.changes and (mouth := next((it for it in view.feed if it not in view.reach), None)):
        near = nearness(view, mouth, within=1) ** 0.5
        near *= 0.1 if any(chart.bars[it] == Bar.DOOR for it in view.feed) else 1.0
        yield Feat(("send", view.feed[-1]), 9.0 * near, partial(_send, way=view.feed))


def launch(hands: Hands, target: int, stays_in: bool = False) -> Deed:
    """Drive straight at something, and get out on the way unless it `stays_in`."""
    chart = hands.look().chart
    start = yield from _drive_at(hands, target, stays_in)
    end = chart.centre(target)
    if stays_in:
        yield from hands.hold(hands.tilt(end[0] - start[0], end[1] - start[1]), 0.15)
        return
    yield from hands.shed()
    yield from hands.hold(hands.tilt(start[0] - end[0], start[1] - end[1]), 0.2)
    yield from _until_parked(hands)


def approach(hands: Hands, target: int) -> Deed:
    """To the lane from which a car would best be sent there."""
    view = hands.look()
    if lanes := _lanes_to(view, target):
        lane = max(lanes, key=lambda each: _promise(view, target, each))
        yield from hands.go([cell for cell in lane if view.chart.is_footing(cell)][-4:])


def _promise(view: View, target: int, lane: list[int]) -> float:
    is_stopped = view.chart.bars[2 * target - lane[0]] > Bar.DANGER
    return min(len(lane), 20) + 30 * is_stopped


def _until_parked(hands: Hands) -> Deed:
    rolling, world = hands.look().envoys, hands.world

    def is_still() -> bool:
        speeds = (world.find(each, Velocity) or Velocity() for each in rolling)
        return not any(each.x or each.y for each in speeds)

    yield from hands.wait(_LONGEST_WAIT, until=is_still)
    yield from hands.wait(0.1)


def _send(hands: Hands, way: list[int]) -> Deed:
    """Drive into the way to a switch, get out or take wing, and make for the door at once."""
    view, chance = hands.look(), hands.chance
    beyond = [cell for cell in way if cell not in view.reach]
    targets = [cell for cell in beyond[:12] + beyond[-1:] if _lanes_to(view, cell)]
    if not targets:
        raise Stuck("no lane leads to that")
    boosters = view.chart.cells_where(view.world.registry.traits.mask(view.world, Pushes))
    is_boosted = not set(boosters).isdisjoint(beyond)  # so it will not stay on the switch
    target = targets[-1] if chance.random() < 0.6 else chance.choice(targets)
    start = yield from _drive_at(hands, target, stays_in=False)
    leaps = view.changes < 0 and any(view.chart.harms[each] for each in way[: way.index(target)])
    if not leaps:
        end = view.chart.centre(target)
        yield from hands.shed()
        yield from hands.hold(hands.tilt(start[0] - end[0], start[1] - end[1]), 0.1)
    yield from scramble(hands, is_pressed=True) if leaps or is_boosted else _until_parked(hands)


def _drive_at(hands: Hands, target: int, stays_in: bool) -> Generator[Keys, None, Point]:
    """As far as where to get out. Returns where it set off."""
    view, chance = hands.look(), hands.chance
    chart, lanes = view.chart, _lanes_to(view, target)
    if not lanes:
        raise Stuck("no lane leads to that")

    lane = max(lanes, key=lambda each: _promise(view, target, each) * chance.uniform(0.3, 1.0))
    starts = [n for n, cell in enumerate(lane) if cell in view.reach and chart.is_footing(cell)]
    starts = [n for n in starts if n <= starts[0] + 3 * _RUN_UP]
    start = starts[-1] if chance.random() < 0.6 else chance.choice(starts[-1 - len(starts) // 2 :])
    barred = (n + 1 for n in range(start) if not chart.is_footing(lane[n]))
    edge = max(barred, default=int(not chart.is_footing(target)) - 1)
    is_walled = edge > 0 and chart.bars[lane[edge - 1]]
    while is_walled and edge < start - 3 and chart.frictions[lane[edge]]:
        edge += 1  # it could not stop on ice
    edge = max((n + 1 for n in range(start) if lane[n] in chart.settling), default=edge)
    (x, y), end = chart.centre(lane[start]), chart.centre(target)
    is_lunge = start < _RUN_UP + edge and chance.random() < 0.6
    yield from line_up(hands, lane[start], target, is_lunge)
    is_late = edge >= 0 and chance.random() < 0.7
    early = chance.uniform(0.6, 1.8) if is_late else 0.6 + (start - edge) * chance.random() * 0.8
    short = 0.5 if stays_in else min(max(edge, 0) + 0.5 + early, start + 0.7)
    share = 1 - short * chart.size / gap((x, y), end)
    stop = x + (end[0] - x) * share, y + (end[1] - y) * share
    yield from hands.line((x, y), stop, short=_STEADYING)
    keys = hands.tilt(end[0] - hands.at[0], end[1] - hands.at[1])  # or it would roll on askew
    yield from hands.hold(keys, min(_STEADYING / (hypot(*hands.velocity) or 1.0), 0.1))
    return x, y


def _lanes_to(view: View, target: int) -> list[list[int]]:
    chart = view.chart
    rays = (chart.lane(target, side, _LONGEST_ROLL, Bar.BREAKABLE) for side in chart.sides)
    lanes = (list(takewhile(lambda cell: chart.bars[cell] != Bar.GRATE, it)) for it in rays)
    return [lane for lane in lanes if any(c in view.reach and chart.is_footing(c) for c in lane)]


def line_up(hands: Hands, start: int, target: int, is_lunge: bool = False) -> Deed:
    """As a car, on one cell and facing another."""
    view = hands.look()
    chart, cars = view.chart, view.able(lambda each: each.rams)
    if not cars:
        raise Stuck("it has no car")
    (x, y), (to_x, to_y) = chart.centre(start), chart.centre(target)
    nimble = view.able(is_nimble) if view.changes < 0 and start not in chart.settling else []
    yield from hands.go([start], nimble[0] if nimble else None)
    if hands.has(cars[0]):
        yield from hands.steps(f"stop {hands.named((x, y))} within 0.5")
    elif is_nimble(hands.look().form):
        yield from hands.settle((x, y))
        yield from hands.wait(_COOLDOWN * is_lunge)
        keys = hands.tilt(to_x - x, to_y - y) + (BUILT_IN_SPECIAL,) * is_lunge
        yield from hands.hold(keys, 0.04 if is_lunge else 0.1)
    yield from hands.become(cars[0])


def _take_off(hands: Hands, view: View, course: list[int]) -> tuple[int, int]:
    is_footing = view.chart.is_footing
    return take_off(view, course, hands.chance, lambda it: it in view.reach and is_footing(it))


def _run_up(hands: Hands, course: list[int]) -> Deed:
    view = hands.look()
    edge, back = _take_off(hands, view, course)
    run = view.chart.run(edge, back)
    if len(run) < _RUN_UP + 2 and hands.chance.random() < 0.6:  # so it begins with a leap
        run = list(view.chart.lane(edge, back, _LONGEST_ROLL, passes=Bar.GRATE))
    starts = [n for n, c in enumerate(run) if c in view.reach and view.chart.is_footing(c)]
    if not starts:
        raise Stuck("there is no room for a run-up")
    start = starts[-1] if hands.chance.random() < 0.6 else hands.chance.choice(starts[-7:])
    yield from line_up(hands, run[start], edge)
    yield from _race(
        hands,
        [*run[start::-1], edge, *course_beyond(view, edge, back, hands.chance)],
        hurdle=start + 1,
    )


def _lunge(hands: Hands, course: list[int]) -> Deed:
    """With no room for a run-up, another form's special may give the speed."""
    view, chance = hands.look(), hands.chance
    chart, (edge, back) = view.chart, _take_off(hands, view, course)
    if not (forms := view.able(dashes)):
        raise Stuck("it cannot dash")
    start = edge + back * (chart.is_footing(edge + back) and chance.random() < 0.5)
    yield from hands.go([start], forms[0])
    yield from hands.settle(chart.centre(start))
    yield from hands.wait(chance.choice((0.05, 0.8)))
    onward = course_beyond(view, edge, back, hands.chance)
    landing = next((cell for cell in onward if not chart.harms[cell]), onward[-1])
    keys = (*hands.towards(chart.centre(landing)), BUILT_IN_SPECIAL)
    yield from hands.hold(keys, chance.choice((0.05, 0.08)))
    yield from _race(hands, [edge, *onward], is_leaping=chart.harms[onward[0]])


def _race(hands: Hands, course: list[int], hurdle: int = 0, is_leaping: bool = False) -> Deed:
    """It may stop on landing, once it is past the cell with the index `hurdle`."""
    view, chance = hands.look(), hands.chance
    car = next(iter(view.able(lambda each: each.rams)), None)
    style = Style(car, sight=chance.choice((2, 3, 4)), hurdle=hurdle, is_leaping=is_leaping)
    goes_on = view.is_a_race or chance.random() < 0.5
    yield from race(hands, view, course, style._replace(goes_on=goes_on))
