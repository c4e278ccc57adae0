"""Feats of speed: a ram, a leap, and a car that is sent on without its driver."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from game.bots.feats.chart import Bar, Chart
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.view import View
from game.bots.feats.ways import descent
from game.bots.following.doing import Stuck
from game.bots.following.places import gap
from game.bots.forms.abilities import Form
from game.engine.commands import BUILT_IN_SPECIAL
from game.util.trig import hypot

_LONGEST_RUN, _LONGEST_ROLL = 14, 40  # tiles
_AREA = 120.0  # px a side, within which hurdles count as one
_RUN_UP = 5  # tiles
_RACE, _HELD_UP, _COOLDOWN = 6.0, 0.7, 0.5  # s


def runs(view: View) -> Iterator[Feat]:
    chart, sites, course = view.chart, view.sites, view.course
    if not view.able(lambda each: each.rams):
        return
    barred = next((n for n, c in enumerate(course) if c not in view.reach), 0)
    hurdle = barred if barred and _is_a_hurdle(view, course[barred]) else 0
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
        if view.changes and view.able(_dashes):
            yield Feat(("lunge", name), 4.0 * near, partial(_lunge, course=course[hurdle - 1 :]))
    if len(course) > 3:
        appeal = 30.0 if view.is_a_race else 4.0 if view.form.rams else 0.7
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
    targets += [(cell, 12.0) for cell in view.backstops if cell not in view.reach]
    targets += [(cell, 3.0) for cell in course if chart.bars[cell] == Bar.DANGER]
    targets += [(chart.cell_of(each), 0.7) for each in sites.quarry]
    targets += [(cell, 1.0) for cell in chart.jumps]
    for it in sites.switches:
        if not (it.is_on or it.is_for_shots):
            targets.append((it.cell, view.need(it) * (1.5 if it.cell in view.reach else 10.0)))
    for cell, appeal in targets if view.changes else ():
        near = max((nearness(view, c) for lane in _lanes_to(view, cell) for c in lane), default=0.0)
        yield Feat(("launch", cell), appeal * near, partial(launch, target=cell))


def launch(hands: Hands, target: int, stays_in: bool = False) -> Deed:
    """Drive straight at something, and get out on the way unless it `stays_in`."""
    view, chance = hands.look(), hands.chance
    chart, lanes = view.chart, _lanes_to(view, target)
    if not lanes:
        raise Stuck("no lane leads to that")
    lane = max(lanes, key=lambda each: len(each) * chance.uniform(0.3, 1.0))
    starts = [n for n, cell in enumerate(lane) if cell in view.reach and chart.is_footing(cell)]
    start = starts[-1] if chance.random() < 0.6 else chance.choice(starts)
    barred = (n + 1 for n in range(start) if not chart.is_footing(lane[n]))
    edge = max(barred, default=0)
    edge = max((n + 1 for n in range(start) if lane[n] in chart.settling), default=edge)
    (x, y), end = chart.centre(lane[start]), chart.centre(target)
    dashes = start < _RUN_UP + edge and chance.random() < 0.6
    yield from line_up(hands, lane[start], target, dashes)
    if stays_in:
        yield from hands.line((x, y), end, short=chart.size / 2)
        yield from hands.hold(hands.tilt(end[0] - x, end[1] - y), 0.15)
        return
    early = chance.uniform(0.1, 1.0) if edge and chance.random() < 0.6 else start * chance.random()
    short = min(edge + 0.5 + early, start + 0.7) * chart.size
    share = 1 - short / gap((x, y), end)
    yield from hands.line((x, y), (x + (end[0] - x) * share, y + (end[1] - y) * share))
    yield from hands.shed()
    yield from hands.hold(hands.tilt(x - end[0], y - end[1]), 0.2)
    yield from hands.wait(chance.choice((0.8, 1.5, 1.5)) + max(edge - 10, 0) / 15)


def _lanes_to(view: View, target: int) -> list[list[int]]:
    chart = view.chart
    rays = (chart.lane(target, side, _LONGEST_ROLL, Bar.BREAKABLE) for side in chart.sides)
    lanes = (list(takewhile(lambda cell: chart.bars[cell] != Bar.GRATE, it)) for it in rays)
    return [lane for lane in lanes if any(c in view.reach and chart.is_footing(c) for c in lane)]


def _is_a_hurdle(view: View, cell: int) -> bool:
    return view.chart.bars[cell] == Bar.BRITTLE or (
        view.chart.harms[cell] and not view.chart.bars[cell]
    )


def line_up(hands: Hands, start: int, target: int, dashes: bool = False) -> Deed:
    """As a car, on one cell and facing another."""
    view = hands.look()
    chart, cars = view.chart, view.able(lambda each: each.rams)
    if not cars:
        raise Stuck("it has no car")
    (x, y), (to_x, to_y) = chart.centre(start), chart.centre(target)
    nimble = view.able(_is_nimble) if view.changes < 0 and start not in chart.settling else []
    yield from hands.go([start], nimble[0] if nimble else None)
    if hands.has(cars[0]):
        yield from hands.steps(f"stop {hands.named((x, y))} within 0.5")
    elif _is_nimble(hands.look().form):
        yield from hands.settle((x, y))
        yield from hands.wait(_COOLDOWN * dashes)
        keys = hands.tilt(to_x - x, to_y - y) + (BUILT_IN_SPECIAL,) * dashes
        yield from hands.hold(keys, 0.04 if dashes else 0.1)
    yield from hands.become(cars[0])


def _is_nimble(form: Form) -> bool:
    return not (form.rams or form.skin or form.flies)


def _dashes(form: Form) -> bool:
    return _is_nimble(form) and form.has_special


def _take_off(hands: Hands, view: View, course: list[int]) -> tuple[int, int]:
    """A cell just before a hurdle, perhaps a little aside, and the way back from it."""
    chart, chance = view.chart, hands.chance
    beyond = next((cell for cell in course[1:5] if not chart.harms[cell]), course[:5][-1])
    back = max(chart.sides, key=lambda side: chart.gap(course[0] + side, beyond))
    across = chart.width if abs(back) == 1 else 1
    edges = [course[0] + across * aside for aside in (0, 0, 1, -1, 2, -2)]
    edges = [cell for cell in edges if 0 <= cell < len(chart.bars) and cell in view.reach]
    edges = [cell for cell in edges if chart.is_footing(cell)] or course[:1]
    runs = [(len(_run(chart, cell, back)) * chance.uniform(0.6, 1.0), cell) for cell in edges]
    return max(runs)[1], back


def _run(chart: Chart, edge: int, back: int) -> list[int]:
    cells = list(chart.lane(edge, back, _LONGEST_RUN, passes=Bar.GRATE))
    return cells[: next((n for n, cell in enumerate(cells) if chart.harms[cell]), None)]


def _run_up(hands: Hands, course: list[int]) -> Deed:
    view = hands.look()
    edge, back = _take_off(hands, view, course)
    run = _run(view.chart, edge, back)
    if len(run) < _LONGEST_RUN / 2 and hands.chance.random() < 0.6:  # so it begins with a leap
        run = list(view.chart.lane(edge, back, _LONGEST_ROLL, passes=Bar.GRATE))
    starts = [n for n, c in enumerate(run) if c in view.reach and view.chart.is_footing(c)]
    if not starts:
        raise Stuck("there is no room for a run-up")
    start = starts[-1] if hands.chance.random() < 0.6 else hands.chance.choice(starts[-7:])
    yield from line_up(hands, run[start], edge)
    yield from _race(
        hands, [*run[start::-1], edge, *_onward(hands, view, edge, back)], hurdle=start + 1
    )


def _onward(hands: Hands, view: View, edge: int, back: int) -> list[int]:
    """The course beyond an edge. Now and then it goes straight over, whatever seems shorter."""
    chart = view.chart
    lane = list(chart.lane(edge, -back, _LONGEST_ROLL, passes=Bar.BRITTLE))
    over = list(takewhile(chart.harms.__getitem__, lane))
    over = over if len(over) < len(lane) and hands.chance.random() < 0.5 else []
    return over + descent(chart, view.slope, edge - back * (len(over) + 1))


def _lunge(hands: Hands, course: list[int]) -> Deed:
    """With no room for a run-up, another form's special may give the speed."""
    view, chance = hands.look(), hands.chance
    chart, (edge, back) = view.chart, _take_off(hands, view, course)
    if not (forms := view.able(_dashes)):
        raise Stuck("it cannot dash")
    start = edge + back * (chart.is_footing(edge + back) and chance.random() < 0.5)
    yield from hands.go([start], forms[0])
    yield from hands.settle(chart.centre(start))
    yield from hands.wait(chance.choice((0.05, 0.8)))
    onward = _onward(hands, view, edge, back)
    landing = next((cell for cell in onward if not chart.harms[cell]), onward[-1])
    keys = (*hands.towards(chart.centre(landing)), BUILT_IN_SPECIAL)
    yield from hands.hold(keys, chance.choice((0.05, 0.08)))
    yield from _race(hands, [edge, *onward], is_leaping=chart.harms[onward[0]])


def _race(hands: Hands, course: list[int], hurdle: int = 0, is_leaping: bool = False) -> Deed:
    """Flat out along the course, in whatever form the next few px need.

    It may stop on landing, once it is past the cell with the index `hurdle`.
    """
    world, view, chance = hands.world, hands.look(), hands.chance
    chart, index, since = view.chart, 0, world.tick
    cars = view.able(lambda each: each.rams)
    fliers = view.able(lambda each: each.flies) or view.able(lambda each: each.span)
    thin, nimble = view.able(chart.fits_grates), view.able(_is_nimble)
    sight, goes_on, has_flown = (
        chance.choice((2, 3, 4)),
        view.is_a_race or chance.random() < 0.5,
        False,
    )
    for tick in range(world.ticks(_RACE)):
        (x, y), (speed_x, speed_y) = hands.at, hands.velocity
        ahead = range(index, min(index + 5, len(course)))
        nearest = min(ahead, key=lambda n: gap(chart.centre(course[n]), (x, y)))
        index, since = (nearest, world.tick) if nearest > index else (index, since)
        if world.tick - since > world.ticks(_HELD_UP):
            return
        aim = min(index + sight, len(course) - 1)
        while chart.harms[course[aim]] and aim < len(course) - 1:
            aim += 1
        while aim > index + 1 and not world.is_clear(x, y, *chart.centre(course[aim]), 9.0):
            aim -= 1
        speed = hypot(speed_x, speed_y) or 1.0
        here, soon, later = (
            chart.cell_at(x + speed_x / speed * far, y + speed_y / speed * far)
            for far in (0.0, 5.0 + speed * 2 * world.dt, chart.size * 1.4)
        )
        has_flown |= chart.harms[here] and index >= hurdle
        is_leaping &= tick < world.ticks(0.3) and not has_flown
        if Bar.GRATE in (chart.bars[here], chart.bars[soon], chart.bars[later]):
            wanted = thin
        elif is_leaping or chart.harms[here] or chart.harms[soon]:
            wanted = fliers
        elif has_flown and not goes_on:
            yield from hands.become(nimble[0]) if nimble and view.changes < 0 else ()
            yield from hands.settle(chart.centre(here))
            return
        else:
            wanted = cars
        change = (f"morph({wanted[0].number})",) if wanted and wanted[0].number else ()
        sprints = wanted and wanted[0].skin and hands.has(wanted[0])
        yield (
            hands.towards(chart.centre(course[aim])) + change + (BUILT_IN_SPECIAL,) * bool(sprints)
        )
        if index == len(course) - 1:
            yield from hands.hold(hands.towards(chart.centre(course[-1])), 0.1)
            return
