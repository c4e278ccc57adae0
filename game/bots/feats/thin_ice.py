"""Ground that a rule turns harmful once a player has trodden on it, and tours across that."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile
from math import inf

from game.bots.feats.chart import Bar, Chart
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.view import View
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.engine.traits import Supplies
from game.engine.world import World
from game.level.rules import PLAYERS
from game.outlook.plot import Step, plot_of, steps_to_come
from game.systems.room import Point
from game.systems.rules import RuleState
from game.systems.zones import cells_of
from game.util.random import Random

Slab = frozenset[int]  # cells that give way together
_WALKS = 200  # random tours from which it takes the best


def gives_way(world: World, step: Step) -> str:
    """The zone that this rule takes from under a player for good, if any."""
    zones = {it.zone for _, it in step.needs if it.tag == PLAYERS}
    laid = [it for _, it in step.does if it.lays and it.zone and it.zone in zones]
    is_lost = laid and not step.rule.recurs and world.tiles.kinds[laid[-1].lays[0]].damage
    return laid[-1].zone if is_lost else ""


def is_cut_off(view: View) -> bool:
    """Whether broken ground has parted the player from something that a goal needs."""
    world, chart = view.world, view.chart
    if not world.tiles.changed or any(each.flies or each.span for each in view.forms):
        return False
    if not any(gives_way(world, step) for step in plot_of(world.level, world.registry)):
        return False
    cracked = {cell for slab in _slabs(chart, is_cracked=True) for cell in slab} - chart.bridged
    region = _region(chart, view.cell, cracked)
    wanted = [world.registry.traits.mask(world, Supplies, goal=it) for it in world.level.goal]
    return any(cell not in region for rows in wanted for cell in chart.cells_where(rows))


def tours(view: View) -> Iterator[Feat]:
    chart, slabs = view.chart, _slabs(view.chart, is_cracked=False)
    thin = {cell for slab in slabs for cell in slab}
    firm = _region(chart, view.cell, thin) if slabs else set()
    for slab in slabs:
        if not (shore := [it for it in _around(chart, slab) if it in firm and it in view.reach]):
            continue
        start = min((_off_line(chart, slab, it), it) for it in shore)[1]
        near = nearness(view, start) ** 0.5
        yield Feat(("tour", min(slab)), 10.0 * near, partial(_tour, first=slab, start=start))
        side = next(each for each in chart.sides if start + each in slab)
        for form in view.able(lambda each: each.skin) if view.changes else ():
            lane = chart.lane(start, side, int(form.skin / chart.size) + 1)
            dry = list(takewhile(lambda it: not chart.harms[it], lane))
            for end in (it for it in dry if it not in thin and it - side in thin):
                lay = partial(_lay, form=form, start=start, end=end)
                yield Feat(("lay", start, end), 14.0 * near, lay, is_sure=True)


def _slabs(chart: Chart, is_cracked: bool) -> list[Slab]:
    world = chart.world
    steps = steps_to_come(world) if world.level.rules else ()
    zones = [
        gives_way(world, step)
        for step in steps
        if (step.number in world.resource(RuleState).fired) == is_cracked
    ]
    return [frozenset(chart.cell(*it) for it in cells_of(world.level, z)) for z in zones if z]


def _around(chart: Chart, slab: Slab) -> list[int]:
    return sorted({cell + side for cell in slab for side in chart.sides} - slab)


def _region(chart: Chart, start: int, shunned: set[int]) -> set[int]:
    """Of cells with footing, as if all but walls gave way."""
    region, edge = {start}, [start] * (start not in shunned)
    while edge:
        cell = edge.pop()
        for to in (cell + side for side in chart.sides):
            if not (to in region or to in shunned or chart.harms[to] or chart.bars[to] == Bar.WALL):
                region.add(to)
                edge.append(to)
    return region


def _best_walk(view: View, first: Slab, chance: Random) -> tuple[list[Slab], int]:
    """Over each slab at most once and past the most prizes, with the firm cell where it ends."""
    chart, slabs = view.chart, _slabs(view.chart, is_cracked=False)
    slab_at = {cell: slab for slab in slabs for cell in slab}
    around = {slab: _around(chart, slab) for slab in slabs}
    home = _region(chart, view.cell, set(slab_at))
    prizes, best = set(map(chart.cell_of, view.sites.prizes)), (-inf, [first], view.cell)
    for _ in range(_WALKS):
        walk, onward = list[Slab](), [first]
        while onward:
            walk.append(chance.choice(onward))
            gain = sum(len(prizes & it) for it in walk)
            ends = [it for it in around[walk[-1]] if chart.is_footing(it) and it not in slab_at]
            for end in (it for it in ends if gain or it not in home):
                merit = gain - 0.03 * len(walk) - 1e-4 * _off_line(chart, walk[-1], end)
                best = (merit, walk.copy(), end) if merit > best[0] else best
            onward = [slab_at[it] for it in around[walk[-1]] if slab_at.get(it, first) not in walk]
    return best[1:]


def _off_line(chart: Chart, slab: Slab, cell: int) -> float:
    return gap(_middle(chart, slab), chart.centre(cell))


def _middle(chart: Chart, slab: Slab) -> Point:
    xs, ys = zip(*map(chart.centre, slab), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _tour(hands: Hands, first: Slab, start: int) -> Deed:
    view = hands.look()
    chart, (walk, end) = view.chart, _best_walk(view, first, hands.chance)
    points = [chart.centre(start)]
    for slab in walk:
        prizes = [point_of(hands.world, e) for e in view.sites.prizes if chart.cell_of(e) in slab]
        points += prizes or [_middle(chart, slab)]
    yield from hands.go([start])
    for leg in pairwise([*points, chart.centre(end)]):
        yield from hands.line(*leg, short=6.0)


def _lay(hands: Hands, form: Form, start: int, end: int) -> Deed:
    """Cross as a snake, and leave the skin as a way back."""
    chart = hands.look().chart
    yield from hands.go([start], form)
    yield from hands.line(chart.centre(start), chart.centre(end))
    yield from hands.shed()
