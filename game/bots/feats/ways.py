"""Where a player can get to by changing form, and how much stands between it and its targets."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.bots.feats.chart import Bar, Chart
from game.bots.feats.dijkstra import DIAGONAL, FORM, STOP, Land, flood_slope, flood_stops
from game.bots.forms.abilities import Form
from game.util.kernel_types import Flags, Ints, Records

_MOST_STOPS = 100_000
_FREE_CHANGE, _COUNTED_CHANGE, _WASTED_HUSK = 4.0, 25.0, 25.0  # tiles of way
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

    def way(self) -> list["Stop"]:
        stops = [self]
        while stops[-1].before:
            stops.append(stops[-1].before)
        return stops[::-1]


class Ways(Mapping[int, Stop]):
    """By cell, the cheapest way there that meets no danger. A Stop is made only when asked for."""

    def __init__(self, found: Records, order: Ints) -> None:
        self._found, self._order, self._made = found, order, dict[int, Stop | None]({-1: None})
        safe = order[found["is_daring"][order] == 0][::-1]
        self._cheapest = dict(zip(found["cell"][safe].tolist(), safe.tolist(), strict=True))

    def __getitem__(self, cell: int) -> Stop:
        return self._stop(self._cheapest[cell])

    def __contains__(self, cell: object) -> bool:
        return cell in self._cheapest

    def __iter__(self) -> Iterator[int]:
        return iter(self._cheapest)

    def __len__(self) -> int:
        return len(self._cheapest)

    def stops(self, cells: Collection[int] | None = None) -> Iterator[Stop]:
        """All of them, or those on some cells; the cheapest first."""
        order = self._order
        if cells is not None:
            order = order[np.isin(self._found["cell"][order], list(cells))]
        return map(self._stop, order.tolist())

    def _stop(self, index: int) -> Stop:
        rows = []
        while index not in self._made:
            rows.append((index, row := self._found.item(index)))
            index = row[-2]
        stop = self._made[index]
        for index, (cost, out, cell, form, changes, is_daring, *_) in reversed(rows):
            stop = self._made[index] = Stop(cost, cell, form, out, changes, is_daring, stop)
        assert stop
        return stop


class Traveller(NamedTuple):
    forms: list[Form]
    form: int  # the index of the one that it has
    cell: int
    out: float  # tiles
    changes: int  # that are left; below 0 is always
    of_use: dict[int, frozenset[int]]  # by form, the doors that its husk holds, if it is of use


def flood(chart: Chart, who: Traveller, shunned: Collection[int], may_change: bool) -> Ways:
    """The cheapest way to each cell in each form.

    A cell over harmful ground may come again, by a way that leaves more of the form's span.
    """
    forms, cells = who.forms, len(chart.bars)
    offered = [n for n, each in enumerate(forms) if each.number and may_change]
    # A car gets nowhere that another form does not, and is harder to steer.
    offered = [n for n in offered if not forms[n].rams] or offered
    rooms, held, table = (
        np.zeros(cells, np.int64),
        np.zeros(cells, np.int64),
        np.zeros(len(forms), FORM),
    )
    for n in {*offered, who.form}:
        rooms |= chart.room_for(forms[n]).astype(np.int64) << n
        held[list(who.of_use.get(n, ()))] |= 1 << n
        span, change = (
            _span_of(forms[n], chart.size),
            _COUNTED_CHANGE if who.changes >= 0 else _FREE_CHANGE,
        )
        is_grounded = forms[n].flies or (span > 0 and not forms[n].skin)
        table[n] = span, change + _WASTED_HUSK * (n in who.of_use), n in offered, is_grounded
    flags = _flags(chart.harms), _array(chart.bars) == Bar.DANGER
    marks = _marked(cells, shunned), _marked(cells, chart.settling)
    land = Land(chart.width, rooms, held, _links(cells, chart.jumps), *flags, *marks)
    found, order = np.empty(_MOST_STOPS, STOP), np.empty(_MOST_STOPS, np.int64)
    found[0] = 0.0, who.out, who.cell, who.form, 0, False, -1, 0
    return Ways(found, order[: flood_stops(land, table, who.changes, found, order)])


def _array(small_numbers: Sequence[int]) -> NDArray[np.uint8]:
    return np.frombuffer(bytearray(small_numbers), np.uint8)


def _flags(flags: list[bool]) -> Flags:
    return _array(flags).view(np.bool_)


def _marked(count: int, cells: Collection[int]) -> Flags:
    flags = np.zeros(count, np.bool_)
    flags[list(cells)] = True
    return flags


def _links(count: int, links: dict[int, int]) -> Ints:
    ends = np.zeros(count, np.int64)
    ends[list(links)] = list(links.values())
    return ends


def _span_of(form: Form, size: float) -> float:
    return max((form.hover if form.flies else form.span) / size - _SLACK, 0.0)


def _steps_of(chart: Chart) -> list[tuple[int, float, int, int]]:
    """Each with its length, and for a diagonal one the two that flank it."""
    sides = chart.sides
    corners = zip(sides, sides[1:] + sides[:1], strict=True)
    return [(side, 1.0, 0, 0) for side in sides] + [(a + b, DIAGONAL, a, b) for a, b in corners]


def slope_to(chart: Chart, bars: list[int], targets: Collection[int], is_bold: bool) -> list[float]:
    """By cell, the points from there to a target, if all but walls gave way at a price.

    One that `is_bold` thinks little of harmful ground.
    """
    kinds, paces = _array(bars), chart.paces
    tolls = np.array(TOLLS)[kinds] + (STEP if is_bold else _HARM) * _flags(chart.is_pit)
    tolls += STEP / np.where((paces > 0) & (paces < 1), paces, 1.0)
    for side in chart.sides:
        tolls[np.flatnonzero(kinds == Bar.DANGER) + side] += _BRUSH
    slope, entrances = np.full(len(bars), inf), {to: cell for cell, to in chart.jumps.items()}
    slope[list(targets)], tolls[list(targets)] = 0.0, STEP
    flood_slope(chart.width, tolls, kinds > 0, _links(len(bars), entrances), STEP, slope)
    return list(slope.tolist())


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
