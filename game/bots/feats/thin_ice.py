"""Ground that a rule turns harmful once a player has trodden on it, and tours across that."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile
from math import inf

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.view import View
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of
from game.engine.traits import Supplies
from game.engine.world import World
from game.level.rules import PLAYERS
from game.outlook.plot import Step, plot_of, steps_to_come
from game.systems.room import Point
from game.systems.rules import RuleState
from game.util.random import Random

Slab = frozenset[int]  # cells that give way together
_WALKS = 200  # random tours from which it takes the best


def zone_lost_by(world: World, step: Step) -> str:
    """The zone that this rule takes from under a player for good, if any."""
    zones = {it.zone for _, it in step.needs if it.tag == PLAYERS}
    laid = [it for _, it in step.does if it.lays and it.zone and it.zone in zones]
    is_lost = laid and not step.rule.recurs and world.tiles.kinds[laid[-1].lays[0]].damage
    return laid[-1].zone if is_lost else ""


def is_cut_off(view: View) -> bool:
    """Whether broken ground has parted the player from something that a goal needs."""
    world, grid = view.world, view.grid
    if not world.tiles.changed or any(each.flies or each.span for each in view.forms):
        return False
    if not any(zone_lost_by(world, step) for step in plot_of(world.level, world.registry)):
        return False
    cracked = {cell for slab in _slabs(grid, is_cracked=True) for cell in slab} - grid.bridged
    region = _region(grid, view.cell, cracked)
    wanted = [world.registry.traits.mask(world, Supplies, goal=it) for it in world.level.goal]
    return any(cell not in region for rows in wanted for cell in grid.cells_where(rows))


def tours(view: View) -> Iterator[Feat]:
    grid, slabs = view.grid, _slabs(view.grid, is_cracked=False)
    thin = {cell for slab in slabs for cell in slab}
    firm = _region(grid, view.cell, thin) if slabs else set()
    for slab in slabs:
        if not (shore := [it for it in _around(grid, slab) if it in firm and it in view.reach]):
            continue
        start = min((_off_line(grid, slab, it), it) for it in shore)[1]
        near = nearness(view, start) ** 0.5
        yield Feat(("tour", min(slab)), 10.0 * near, partial(_tour, first=slab, start=start))
        side = next(each for each in grid.sides if start + each in slab)
        for form in view.available.with_skin if view.changes else ():
            lane = grid.lane(start, side, int(form.skin / grid.size) + 1)
            dry = list(takewhile(lambda it: not grid.harms[it], lane))
            for end in (it for it in dry if it not in thin and it - side in thin):
                lay = partial(_lay, form=form, start=start, end=end)
                yield Feat(("lay", start, end), 14.0 * near, lay, is_sure=True)


def _slabs(grid: NavGrid, is_cracked: bool) -> list[Slab]:
    world = grid.world
    steps = steps_to_come(world) if world.level.rules else ()
    zones = [
        zone_lost_by(world, step)
        for step in steps
        if (step.number in world.resource(RuleState).fired) == is_cracked
    ]
    return [frozenset(grid.zone(z)) for z in zones if z]


def _around(grid: NavGrid, slab: Slab) -> list[int]:
    return sorted({cell + side for cell in slab for side in grid.sides} - slab)


def _region(grid: NavGrid, start: int, shunned: set[int]) -> set[int]:
    """Of cells with footing, as if all but walls gave way."""
    region, edge = {start}, [start] * (start not in shunned)
    while edge:
        cell = edge.pop()
        for to in (cell + side for side in grid.sides):
            if not (
                to in region
                or to in shunned
                or grid.harms[to]
                or grid.obstacles[to] == Obstacle.WALL
            ):
                region.add(to)
                edge.append(to)
    return region


def _best_walk(view: View, first: Slab, chance: Random) -> tuple[list[Slab], int]:
    """Over each slab at most once and past the most prizes, with the firm cell where it ends."""
    grid, slabs = view.grid, _slabs(view.grid, is_cracked=False)
    slab_at = {cell: slab for slab in slabs for cell in slab}
    around = {slab: _around(grid, slab) for slab in (first, *slabs)}  # it may be cracked by now
    home = _region(grid, view.cell, set(slab_at))
    prizes, best = set(map(grid.cell_of, view.sites.prizes)), (-inf, [first], view.cell)
    for _ in range(_WALKS):
        walk, onward = list[Slab](), [first]
        while onward:
            walk.append(chance.choice(onward))
            gain = sum(len(prizes & it) for it in walk)
            ends = [it for it in around[walk[-1]] if grid.is_footing(it) and it not in slab_at]
            for end in (it for it in ends if gain or it not in home):
                merit = gain - 0.03 * len(walk) - 1e-4 * _off_line(grid, walk[-1], end)
                best = (merit, walk.copy(), end) if merit > best[0] else best
            onward = [slab_at[it] for it in around[walk[-1]] if slab_at.get(it, first) not in walk]
    return best[1:]


def _off_line(grid: NavGrid, slab: Slab, cell: int) -> float:
    return distance(_middle(grid, slab), grid.centre(cell))


def _middle(grid: NavGrid, slab: Slab) -> Point:
    xs, ys = zip(*map(grid.centre, slab), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _tour(hands: Hands, first: Slab, start: int) -> Routine:
    view = hands.look()
    grid, (walk, end) = view.grid, _best_walk(view, first, hands.chance)
    points = [grid.centre(start)]
    for slab in walk:
        prizes = [point_of(hands.world, e) for e in view.sites.prizes if grid.cell_of(e) in slab]
        points += prizes or [_middle(grid, slab)]
    yield from hands.go([start])
    for leg in pairwise([*points, grid.centre(end)]):
        yield from hands.line(*leg, short=6.0)


def _lay(hands: Hands, form: Form, start: int, end: int) -> Routine:
    """Cross as a snake, and leave the skin as a way back."""
    grid = hands.look().grid
    yield from hands.go([start], form)
    yield from hands.line(grid.centre(start), grid.centre(end))
    yield from hands.shed()
