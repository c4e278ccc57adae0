"""Where a player can get to by changing form, and how much stands between it and its targets."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from game.bots.feats.chart import Bar, Chart
from game.bots.forms.abilities import Form

_DIAGONAL = 1.42
# In tiles of way.
_FREE_CHANGE, _COUNTED_CHANGE, _WASTED_HUSK, _DANGER, _FURTHEST = 4.0, 25.0, 25.0, 40.0, 120.0
_SHUNNED = 3.0  # for crossing a switch
_SLACK = 0.3  # tiles of a span that it does not count on
# In the points by which moments are compared.
STEP, _HARM, _BRUSH = 0.1, 0.6, 0.3  # the last for passing close by a danger
_TOLLS = {
    Bar.NONE: 0.0,
    Bar.DANGER: 6.0,
    Bar.GRATE: 0.2,
    Bar.BRITTLE: 4.0,
    Bar.BREAKABLE: 5.0,
    Bar.CRATE: 6.0,
    Bar.DOOR: 12.0,
    Bar.FIXTURE: 60.0,
    Bar.WALL: inf,
}
TOLLS = [_TOLLS[bar] for bar in Bar]


class Stop(NamedTuple):
    """The end of a way."""

    cost: float  # tiles
    cell: int
    form: int  # its index
    out: float  # tiles since it last had footing
    changes: int
    is_daring: bool  # it leads through danger
    before: "Stop | None"
    shut: frozenset[int] = frozenset()  # the doors whose weights it has taken away

    def way(self) -> list["Stop"]:
        stops = [self]
        while stops[-1].before:
            stops.append(stops[-1].before)
        return stops[::-1]


class Traveller(NamedTuple):
    forms: list[Form]
    form: int  # the index of the one that it has
    cell: int
    out: float  # tiles
    changes: int  # that are left; below 0 is always
    of_use: dict[int, frozenset[int]]  # by form, the doors that its husk holds, if it is of use


def flood(
    chart: Chart, who: Traveller, shunned: Collection[int], may_change: bool
) -> Iterator[Stop]:
    """The cheapest way to each cell in each form, nearest first.

    A cell over harmful ground may come again, by a way that leaves more of the form's span.
    """
    forms, bars, harms, steps = who.forms, chart.bars, chart.harms, _steps_of(chart)
    offered = [n for n, each in enumerate(forms) if each.number and may_change]
    # A car gets nowhere that another form does not, and is harder to steer.
    offered = [n for n in offered if not forms[n].rams] or offered
    rooms = {n: chart.room_for(forms[n]) for n in {*offered, who.form}}
    spans = [_span_of(each, chart.size) for each in forms]
    change = _FREE_CHANGE if who.changes < 0 else _COUNTED_CHANGE
    least = [[inf] * len(bars) for _ in forms]  # `out`, of the ways that have come there
    queued = [[inf] * len(bars) for _ in forms]  # cost, of those with footing
    start = Stop(0.0, who.cell, who.form, who.out, 0, False, None)
    heap, count = [(0.0, 0, start)], 0
    while heap:
        stop = heappop(heap)[2]
        cost, cell, form, out, changes, is_daring, before, shut = stop
        seen, room, span, best = least[form], rooms[form], spans[form], queued[form]
        if out > seen[cell] - 0.4 or cost > _FURTHEST:
            continue
        seen[cell] = out
        yield stop
        if cell in chart.jumps and before and 0 < chart.gap(before.cell, cell) < 2:
            onward = stop._replace(cost=cost + 2, cell=chart.jumps[cell], before=stop)
            heappush(heap, (onward.cost, count := count + 1, onward))
            continue
        is_out = harms[cell]
        for step, length, across, along in steps:
            if not room[to := cell + step] or not seen[to] or to in shut:
                continue
            if across and not (room[cell + across] and room[cell + along]):
                continue
            far, price = 0.0, cost + length
            if span < inf:
                if across and not (is_out or harms[to]):
                    if harms[cell + across] or harms[cell + along]:
                        continue
                elif is_out or harms[to]:
                    if (far := out + length * (is_out + harms[to]) / 2) > span:
                        continue
                    far, price = far * harms[to], price + length
            is_dared = bars[to] == Bar.DANGER
            price += _SHUNNED * (cell in shunned and before is not None)
            price += _DANGER * (is_dared and bars[cell] != Bar.DANGER)
            if price < best[to] or far:
                best[to] = best[to] if far else price
                onward = Stop(price, to, form, far, changes, is_daring or is_dared, stop, shut)
                heappush(heap, (price, count := count + 1, onward))
        if changes == who.changes or cell in chart.settling:
            continue
        if is_out and (forms[form].flies or (span > 0 and not forms[form].skin)):
            continue
        price = cost + change + _WASTED_HUSK * (form in who.of_use) + 2 * is_out
        shut |= who.of_use.get(form, shut)
        for other in offered:
            if other != form and rooms[other][cell] and price < queued[other][cell]:
                queued[other][cell] = price
                onward = Stop(price, cell, other, 0.0, changes + 1, is_daring, stop, shut)
                heappush(heap, (price, count := count + 1, onward))


def _span_of(form: Form, size: float) -> float:
    return max((form.hover if form.flies else form.span) / size - _SLACK, 0.0)


def _steps_of(chart: Chart) -> list[tuple[int, float, int, int]]:
    """Each with its length, and for a diagonal one the two that flank it."""
    sides = chart.sides
    corners = zip(sides, sides[1:] + sides[:1], strict=True)
    return [(side, 1.0, 0, 0) for side in sides] + [(a + b, _DIAGONAL, a, b) for a, b in corners]


def slope_to(chart: Chart, bars: list[int], targets: Collection[int], is_bold: bool) -> list[float]:
    """By cell, the points from there to a target, if all but walls gave way at a price.

    One that `is_bold` thinks little of harmful ground.
    """
    harm = STEP if is_bold else _HARM
    tolls = [
        TOLLS[bar] + harm * is_pit + STEP * (1 / pace - 1 if 0 < pace < 1 else 0)
        for bar, is_pit, pace in zip(bars, chart.is_pit, chart.paces, strict=True)
    ]
    for cell in (cell for cell, bar in enumerate(bars) if bar == Bar.DANGER):
        for side in chart.sides:
            tolls[cell + side] += _BRUSH
    slope, steps = [inf] * len(bars), _steps_of(chart)
    entrances = {to: cell for cell, to in chart.jumps.items()}
    heap = sorted((0.0, cell) for cell in targets)
    for cell in targets:
        slope[cell], tolls[cell] = 0.0, 0.0
    while heap:
        points, cell = heappop(heap)
        if points > slope[cell]:
            continue
        if cell in entrances and points + STEP < slope[entrances[cell]]:
            slope[entrances[cell]] = points + STEP
            heappush(heap, (points + STEP, entrances[cell]))
        for step, length, across, along in steps:
            far = points + (STEP + tolls[cell]) * length
            is_open = not (across and (bars[cell + across] or bars[cell + along]))
            if far < slope[to := cell + step] and tolls[to] < inf and is_open:
                slope[to] = far
                heappush(heap, (far, to))
    return slope


def descent(chart: Chart, slope: list[float], cell: int, most: float = inf) -> list[int]:
    """The cells from one down to a target."""
    cells, bars, steps = [cell], chart.bars, _steps_of(chart)
    while 0.0 < slope[cell] < inf and len(cells) <= most:
        options = [
            (
                slope[to]
                + length * (STEP + TOLLS[bars[to]] * bool(slope[to]) + STEP * chart.is_pit[to]),
                to,
            )
            for step, length, across, along in steps
            if slope[to := cell + step] < slope[cell]
            if not (across and (bars[cell + across] or bars[cell + along]))
        ]
        if slope[to := chart.jumps.get(cell, cell)] < slope[cell]:
            options.append((slope[to], to))
        if not options:
            break
        cells.append(cell := min(options)[1])
    return cells
