"""Feats that wall off chasers or a flood with a skin, at the narrowest place that will do."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from game.bots.feats.controller import Routine
from game.bots.feats.duties import assign_newest_husk
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.pushing import haul_to
from game.bots.feats.searches import narrowest_cut, steps_from
from game.bots.feats.sites import Switch
from game.bots.feats.threats import chasers_of, flooded_cells, ground_for_chasers, ground_for_floods
from game.bots.feats.view import View
from game.bots.feats.watching import halt, press_on, watch
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.measures import distance
from game.engine.traits import Harms, Travels
from game.systems.room import Point

_WIDEST, _TOGETHER = 5, 3.5  # cells of a cut, and tiles between two that one skin can cover
_LEAN = 7.0  # px towards a wall, so that nothing slips by
_OF_SWARM = 8  # chasers that come to a switch whether or not it is pressed


class _Threat(NamedTuple):
    ground: list[bool]
    cells: frozenset[int]
    is_loose: bool
    way_out: frozenset[int] = frozenset()  # that is to stay open, as it ends in a beam


def pens(view: View) -> Iterator[Feat]:
    grid, world, forms = view.grid, view.world, view.available.with_skin
    if not (forms and view.changes):
        return
    switches = [s for s in view.sites.switches if not (s.is_on or s.is_for_shots)]
    switches = [s for s in switches if view.need(s) > 0.2 and s.cell in view.reach]
    if flooded := flooded_cells(grid):
        flood = _Threat(ground_for_floods(grid), flooded, True)
        if work := [each.cell for each in switches if each.is_held]:
            appeal = 12.0 * max(nearness(view, cell) for cell in work)
            yield Feat("dam", appeal, partial(_pen, form=forms[0], threat=flood, safe=work))
    foes = [
        grid.cell_of(each)
        for each in chasers_of(grid)
        if world.traits_of(each, Harms) and not world.traits_of(each, Travels)
    ]
    for switch in switches if foes else ():
        yield from _before_pressing(view, forms[0], switch, foes)


def _before_pressing(view: View, form: Form, switch: Switch, foes: list[int]) -> Iterator[Feat]:
    grid, ground = view.grid, ground_for_chasers(view.grid, switch.links)
    doors = [n for n, cell in enumerate(view.course[:-1]) if grid.doors.get(cell) in switch.links]
    bold = [
        is_open or obstacle == Obstacle.DANGER
        for is_open, obstacle in zip(ground, grid.obstacles, strict=True)
    ]
    steps = steps_from(grid, bold, [switch.cell])
    coming = [cell for cell in foes if cell in steps]
    is_loose = all(cell in view.reach for cell in coming)
    appeal = (
        9.0 * nearness(view, switch.cell) * (0.1 if is_loose and len(coming) < _OF_SWARM else 1)
    )
    threat = _Threat(ground, frozenset(coming), is_loose)
    if not set(coming).isdisjoint(map(grid.cell_of, view.sites.quarry)):
        threat = threat._replace(way_out=_way_to_harm(grid, ground, coming, switch.cell))
    for cell in [switch.cell, *(view.course[n + 1] for n in doors[-1:])] if coming else ():
        pen = partial(_pen, form=form, threat=threat, safe=[cell], switch=switch.cell)
        yield Feat(("pen", switch.cell, cell), appeal, pen)


def _way_to_harm(grid: NavGrid, ground: list[bool], foes: list[int], safe: int) -> frozenset[int]:
    """The cells from the foes to the far side of a danger."""
    steps, further = steps_from(grid, ground, foes), steps_from(grid, ground, [safe])
    dangers = grid.dangers()
    brinks = [cell + side for cell in dangers for side in grid.sides if cell + side in steps]
    way = [max(brinks, key=lambda cell: further.get(cell, 0) - steps[cell])] if brinks else []
    while way and steps[way[-1]]:
        way.append(min((way[-1] + s for s in grid.sides), key=lambda it: steps.get(it, inf)))
    return frozenset(way)


def _pen(hands: Hands, form: Form, threat: _Threat, safe: list[int], switch: int = 0) -> Routine:
    view, chance = hands.look(), hands.chance
    grid, steps = view.grid, steps_from(view.grid, threat.ground, threat.cells)
    pace = threat.is_loose * chance.choice((0.0, 0.4, 0.8) if switch else (0.8, 1.0))
    cuttable = {
        cell
        for cell, node in view.reach.items()
        if grid.is_footing(cell) and steps.get(cell, 0) > pace * (node.cost + 3)
    }
    cuttable -= {*safe, *(cell + side for cell in threat.way_out for side in (0, *grid.sides))}
    lanes = {cell for cell in cuttable if _is_a_lane(grid, cell)}  # where nothing slips round
    both_ways = chance.sample([(threat.cells, safe), (safe, threat.cells)], 2)
    for cells, ends in product([lanes] * bool(threat.way_out) + [cuttable], both_ways):
        cut = narrowest_cut(grid, threat.ground, ends, cells, _WIDEST)
        cut, rest = _first_cluster(grid, chance.sample(cut, len(cut)))
        if cut and len(stoppers := _stoppers(view, rest)) == len(rest):
            break
    else:
        raise Stuck("no skin would hold them")
    for crate, cell in stoppers.items():
        yield from haul_to(hands, crate, (cell,))
        if grid.cell_at(*hands.where(crate)) != cell:
            raise Stuck("the crate would not go there")
    if set(cut) == {safe[0] + side for side in grid.sides}:
        yield from _coil(hands, form, safe[0])
    else:
        yield from _lay(hands, form, cut)
    assign_newest_husk(hands.world, ("pen", min(cut)))
    if switch:
        yield from halt(hands, switch)
        yield from watch(hands) if chance.random() < 0.4 or len(cut) > 3 else ()
        yield from press_on(hands)


def _is_a_lane(grid: NavGrid, cell: int) -> bool:
    walls = [grid.obstacles[cell + side] == Obstacle.WALL for side in grid.sides]
    return (walls[0] and walls[2]) or (walls[1] and walls[3])


def _stoppers(view: View, gaps: list[int]) -> dict[int, int]:
    """By crate, a gap into which it could be pushed."""
    crates = {e: view.grid.cell_of(e) for e in view.sites.crates}
    crates = {e: cell for e, cell in crates.items() if nearness(view, cell, within=1)}
    return {
        crate: cell
        for cell in gaps
        for crate in [e for e, at in crates.items() if at in view.hauls(e, (cell,))][:1]
    }


def _first_cluster(grid: NavGrid, cells: list[int]) -> tuple[list[int], list[int]]:
    """Those that lie together with the first, and the rest."""
    group, rest = cells[:1], cells[1:]
    while near := [c for c in rest if any(grid.distance(c, each) <= _TOGETHER for each in group)]:
        group, rest = group + near, [cell for cell in rest if cell not in near]
    return group, rest


def _lay(hands: Hands, form: Form, cells: list[int]) -> Routine:
    view = hands.look()
    grid = view.grid
    first = max(cells, key=lambda cell: sum(grid.distance(cell, each) for each in cells))
    tour, left = [first], set(cells) - {first}
    while left:
        tour.append(min(sorted(left), key=lambda cell: grid.distance(cell, tour[-1])))
        left.remove(tour[-1])
    tour = min(
        tour, tour[::-1], key=lambda it: view.reach[it[0]].cost if it[0] in view.reach else 0
    )
    if view.changes_freely and hands.chance.random() < 0.6:  # so that no decoy is left in the gap
        yield from hands.become(form)
    yield from hands.go(tour[:1], form)
    for last, cell in pairwise(tour[:1] + tour):
        end = _leaning(grid, cell)
        if hands.world.is_clear(*grid.centre(last), *grid.centre(cell), _LEAN):
            yield from hands.line(hands.at, end, short=4.0)
        else:
            yield from hands.go([cell], may_change=False)
    yield from hands.shed()


def _coil(hands: Hands, form: Form, cell: int) -> Routine:
    yield from hands.go([cell], form)
    view = hands.look()
    middle, radius = view.grid.centre(cell), view.form.skin / 7.2  # so that its ends overlap
    for _ in range(hands.world.ticks(1.4 * view.form.skin / form.pace)):
        x, y = hands.at[0] - middle[0], hands.at[1] - middle[1]
        inwards = (radius - distance(hands.at, middle)) / _LEAN - 0.3
        yield hands.tilt(inwards * x - y, inwards * y + x)
    yield from hands.shed()


def _leaning(grid: NavGrid, cell: int) -> Point:
    x, y = grid.centre(cell)
    east, south, west, north = (grid.is_solid(cell + side) for side in grid.sides)
    return x + _LEAN * (east - west), y + _LEAN * (south - north)
