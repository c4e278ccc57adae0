"""Feats that bring a chaser somewhere: onto a plate, into a rule's zone, or over a trapdoor."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import inf
from typing import NamedTuple

from game.bots.feats.chart import Bar, Chart
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.posts import post_newest, posts_of
from game.bots.feats.prowls import chasers_of, ground_for_chasers, steps_from
from game.bots.feats.sights import spots_for
from game.bots.feats.view import View
from game.bots.feats.watching import halt, press_on, watch
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.engine.traits import Pursues, Shoots, Streams, Travels
from game.level.rules import PLAYERS
from game.outlook.plot import steps_to_come
from game.systems.room import Point
from game.systems.tags import tagged
from game.systems.zones import cells_of

_FURTHEST, _MOST_STANDS, _MOST_LEGS = 32, 150, 5  # steps to lead one, cells weighed, and moves
_ARRIVES = 9.0  # s
_MOST_CHASERS = 80
_LINE_OF_FIRE, _PACK = 12, 10  # tiles


class Trap(NamedTuple):
    cells: tuple[int, ...]
    middle: int
    switches: tuple[int, ...]  # the cells of those that spring it
    prey: tuple[int, ...]


def lures(view: View) -> Iterator[Feat]:
    chart, foes = view.chart, chasers_of(view.chart)
    if not 0 < len(foes) <= _MOST_CHASERS:
        return
    ground, forms = ground_for_chasers(chart), view.able(lambda each: each.leaves_a_lure)
    forms = forms if view.changes else []
    plates = [s for s in view.sites.switches if s.is_held and not s.is_for_shots]
    wanted = {}
    for plate in plates if forms else ():
        steps = steps_from(chart, ground, [plate.cell])
        foe = min(foes, key=lambda each: steps.get(chart.cell_of(each), inf))
        is_near = steps.get(chart.cell_of(foe), inf) < _FURTHEST
        if is_near and view.need(plate) > 0.2 and (near := nearness(view, plate.cell, within=6)):
            wanted[plate.cell] = foe, steps, near * view.need(plate) * (1 - 0.7 * plate.is_kept)
    for cell, (foe, steps, appeal) in wanted.items():
        if cell in view.reach:
            trap = Trap((cell,), cell, (), (foe,))
            appeal *= 8.0 if _would_see(view, foe, cell) else 0.5
            yield Feat(("bait", cell), appeal, partial(_bait, form=forms[0], trap=trap))
            continue
        others = {each: way for each, way, _ in wanted.values()}
        herd = partial(_herd, form=forms[0], ways=others | {foe: steps}, plate=cell)
        yield Feat(("herd", cell), 12.0 * appeal, herd)
    for trap in traps_for(view, foes):
        near = max((nearness(view, cell) for cell in trap.switches), default=1.0)
        near /= max(len(trap.switches), 1) ** 3  # it can stand on only one
        if forms and trap.middle in view.reach:
            appeal = 9.0 * near * nearness(view, trap.middle)
            appeal *= 1.0 if any(_would_see(view, e, trap.middle) for e in trap.prey) else 0.1
            yield Feat(("bait", trap.middle), appeal, partial(_bait, form=forms[0], trap=trap))
        if trap.switches:
            appeal = near * (5.0 if posts_of(view.world) else 0.7)
            yield Feat(("spring", trap.middle), appeal, partial(spring, trap=trap))
    penned = [each for each in view.sites.quarry if each in foes] if posts_of(view.world) else []
    while penned:
        pen = steps_from(chart, ground, [chart.cell_of(foe := min(penned))])
        spots = [it.point for it in spots_for(view, foe) if not it.portal]
        if spots := [it for it in spots if chart.cell_at(*it) not in pen and view.cell not in pen]:
            yield Feat(("tempt", foe), 5.0, partial(_tempt, foe=foe, spots=spots))
        penned = [each for each in penned if pen.get(chart.cell_of(each), inf) > _PACK]


def _would_see(view: View, foe: int, cell: int) -> bool:
    """From where it is, or from a corner of its beat."""
    world, chart, point = view.world, view.chart, view.chart.centre(cell)
    beat = [it for each in world.traits_of(foe, Travels) for it in each.waypoints]
    posts = [point_of(world, foe), *(chart.centre(chart.cell(int(x), int(y))) for x, y in beat)]
    sight = sum(each.sight for each in world.traits_of(foe, Pursues))
    return any(gap(each, point) <= sight and world.is_clear(*each, *point) for each in posts)


def draws(view: View) -> Iterator[Feat]:
    """A gun that fires at a decoy hits the switch that lies between them."""
    world, chart = view.world, view.chart
    guns = [
        e for e in view.sites.foes if world.traits_of(e, Shoots) and not world.traits_of(e, Streams)
    ]
    for switch in view.sites.switches if view.changes else ():
        if not switch.is_for_shots or switch.is_kept:
            continue
        for gun, side in product(guns, chart.sides):
            if chart.cell_of(gun) - side in (
                switch.cell,
                *chart.lane(switch.cell, side, _LINE_OF_FIRE),
            ):
                lane = chart.lane(switch.cell, -side, _LINE_OF_FIRE, Bar.GRATE)
                cells = [c for c in lane if c in view.reach and chart.is_footing(c)]
                for form in view.able(lambda each: each.leaves_a_lure) if cells else ():
                    draw = partial(_draw, form=form, cells=cells[:3], switch=switch.entity)
                    yield Feat(
                        ("draw", gun),
                        12.0 * view.need(switch) * nearness(view, cells[0]) ** 0.5,
                        draw,
                    )


def _draw(hands: Hands, form: Form, cells: list[int], switch: int) -> Deed:
    yield from hands.go([cell := hands.chance.choice(cells)], form)
    yield from hands.settle(hands.look().chart.centre(cell))
    yield from hands.shed()
    post_newest(hands.world, switch)
    yield from hands.stay(1.5)


def traps_for(view: View, foes: list[int]) -> Iterator[Trap]:
    """Zones in which a rule wants a chaser, or takes away the ground."""
    chart, world, kinds = view.chart, view.world, view.world.tiles.kinds
    for step in steps_to_come(world):
        names = {name for _, needs in step.needs for _, name in needs.worked}
        switches = [s for s in view.sites.switches if any(it[1] in names for it in s.links)]
        zones = [
            (it.zone, [each for each in tagged(world, it.tag) if each in foes])
            for _, it in step.needs
            if it.zone and it.tag != PLAYERS and not step.loses
        ]
        zones += [
            (it.zone, foes)
            for _, it in step.does
            if it.zone and switches and any(n in kinds and kinds[n].damage for n in it.lays)
        ]
        for zone, prey in zones:
            cells = tuple(chart.cell(*each) for each in cells_of(world.level, zone))
            middle = min(
                cells, key=lambda it: chart.gap(it, cells[0]) ** 2 + chart.gap(it, cells[-1]) ** 2
            )
            prey = [e for e in prey if chart.gap(chart.cell_of(e), middle) < _FURTHEST]
            idle = tuple(s.cell for s in switches if not (s.is_kept or s.is_for_shots))
            if prey and (switches or not names):
                yield Trap(cells, middle, idle, tuple(prey))


def _bait(hands: Hands, form: Form, trap: Trap) -> Deed:
    """Leave a decoy in the trap, perhaps once the prey is on its way."""
    world, chart = hands.world, hands.look().chart
    yield from hands.go([trap.middle], form)
    yield from hands.settle(point := chart.centre(trap.middle))
    near = hands.chance.choice((4, 6, 10, inf)) * chart.size
    yield from hands.stay(
        _ARRIVES / 2,
        lambda: any(world.is_alive(e) and gap(point_of(world, e), point) < near for e in trap.prey),
    )
    yield from hands.shed()
    post_newest(world, ("bait", trap.middle))
    yield from spring(hands, trap) if trap.switches else press_on(hands)


def spring(hands: Hands, trap: Trap) -> Deed:
    """Wait beside the switch until the prey is in the trap."""
    world, view = hands.world, hands.look()
    chart, switch = view.chart, hands.chance.choice(trap.switches)
    if switch not in view.reach:
        raise Stuck("no way leads to its switch")
    yield from halt(hands, (view.reach[switch].before or view.reach[switch]).cell)

    def is_caught() -> bool:
        return any(world.is_alive(e) and chart.cell_of(e) in trap.cells for e in trap.prey)

    yield from hands.stay(_ARRIVES / 3, is_caught)  # a guard may not have seen the bait yet
    yield from watch(hands, until=is_caught)
    if not is_caught():
        raise Stuck("nothing came")
    yield from hands.wait(hands.chance.choice((0.0, 0.1, 0.3)))
    yield from hands.line(hands.at, chart.centre(switch))
    yield from hands.stay(1.2)


def _tempt(hands: Hands, foe: int, spots: list[Point]) -> Deed:
    """Be seen by one that cannot get out, so that it comes as near as it can."""
    there, chart = hands.where(foe), hands.look().chart
    cell = chart.cell_at(*min(spots, key=lambda it: gap(it, there) + 60 * hands.chance.random()))
    yield from halt(hands, cell)
    yield from watch(hands, longest=_ARRIVES)


def _herd(hands: Hands, form: Form, ways: dict[int, dict[int, int]], plate: int) -> Deed:
    """Stand where chasers behind a fence come to rest on their plates, and leave a decoy there.

    `ways` has the steps to its plate for each.
    """
    world, stands = hands.world, list[int]()
    for _ in range(_MOST_LEGS):
        view = hands.look()
        ways = {foe: steps for foe, steps in ways.items() if world.is_alive(foe)}
        stands.append(_best_stand(hands, view, ways, stands[-1:]))
        yield from hands.go(stands[-1:], form)
        yield from hands.settle(view.chart.centre(stands[-1]))
        yield from _until_still(hands, list(ways))
        if any(each.cell == plate and each.is_kept for each in hands.look().sites.switches):
            yield from hands.shed()
            post_newest(world, ("bait", plate))
            return
    raise Stuck("it would not be led there")


def _until_still(hands: Hands, foes: list[int]) -> Deed:
    world = hands.world
    for _ in range(20):
        before = {each: point_of(world, each) for each in foes if world.is_alive(each)}
        yield from hands.wait(0.25)
        if all(
            not world.is_alive(e) or gap(point_of(world, e), at) < 3 for e, at in before.items()
        ):
            return


def _best_stand(hands: Hands, view: View, ways: dict[int, dict[int, int]], but: list[int]) -> int:
    world, chart, chance = hands.world, view.chart, hands.chance
    goals = [next(iter(steps)) for steps in ways.values()]
    cells = [c for c in view.reach if c not in but and any(chart.gap(c, g) < 22 for g in goals)]
    in_line = [c for c in cells if any(0 in _offset(chart, c, goal) for goal in goals)]
    sights = {e: sum(it.sight for it in world.traits_of(e, Pursues)) for e in ways}

    def steps_left(cell: int) -> float:
        left, point = view.reach[cell].cost / 100 + chance.random() / 2, chart.centre(cell)
        for foe, steps in ways.items():
            there, at = point_of(world, foe), chart.cell_of(foe)
            if gap(there, point) < sights[foe] and world.is_clear(*there, *point):
                at = _rest(chart, steps, at, cell)
            left += steps.get(at, _FURTHEST)
        return left

    if not cells:
        raise Stuck("there is nowhere to stand")
    return min(in_line + chance.sample(cells, min(len(cells), _MOST_STANDS)), key=steps_left)


def _offset(chart: Chart, one: int, other: int) -> tuple[int, int]:
    return other % chart.width - one % chart.width, other // chart.width - one // chart.width


def _rest(chart: Chart, ground: dict[int, int], cell: int, bait: int) -> int:
    """Where one that runs straight at the bait, and slides along what it meets, comes to rest."""
    while True:
        x, y = _offset(chart, cell, bait)
        across, down = (x > 0) - (x < 0), ((y > 0) - (y < 0)) * chart.width
        sides = (across, down) if abs(x) > abs(y) else (down, across)
        if not (side := next((s for s in sides if s and cell + s in ground), 0)):
            return cell
        cell += side
