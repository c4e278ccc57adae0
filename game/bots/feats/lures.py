"""Feats that bring a chaser somewhere: onto a plate, into a rule's zone, or over a trapdoor."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import inf

from game.bots.feats.controller import Routine
from game.bots.feats.duties import assign_newest_husk, duties_of
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.firing_spots import spots_for
from game.bots.feats.grid import Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.herding import FURTHEST_LEAD, herd_onto
from game.bots.feats.searches import steps_from
from game.bots.feats.threats import chasers_of, ground_for_chasers
from game.bots.feats.traps import ARRIVES, Trap, bait, spring, traps_for
from game.bots.feats.view import View
from game.bots.feats.watching import halt, watch
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of
from game.engine.traits import Pursues, Shoots, Streams
from game.systems.room import Point

_MOST_CHASERS = 80
_LINE_OF_FIRE, _PACK = 12, 10  # tiles


def lures(view: View) -> Iterator[Feat]:
    grid, foes = view.grid, chasers_of(view.grid)
    if not 0 < len(foes) <= _MOST_CHASERS:
        return
    ground, forms = ground_for_chasers(grid), view.available.with_decoy
    forms = forms if view.changes else []
    wanted = {}
    for plate in view.sites.plates if forms else ():
        steps = steps_from(grid, ground, [plate.cell])
        foe = min(foes, key=lambda each: steps.get(grid.cell_of(each), inf))
        is_near = steps.get(grid.cell_of(foe), inf) < FURTHEST_LEAD
        if is_near and view.need(plate) > 0.2 and (near := nearness(view, plate.cell, within=6)):
            wanted[plate.cell] = foe, steps, near * view.need(plate) * (1 - 0.7 * plate.is_kept)
    for cell, (foe, steps, appeal) in wanted.items():
        if cell in view.reach:
            trap = Trap((cell,), cell, (), (foe,))
            appeal *= 8.0 if _would_see(view, foe, cell) else 0.5
            yield Feat(("bait", cell), appeal, partial(bait, form=forms[0], trap=trap))
            continue
        others = {each: way for each, way, _ in wanted.values()}
        herd = partial(herd_onto, form=forms[0], ways=others | {foe: steps}, plate=cell)
        yield Feat(("herd", cell), 12.0 * appeal, herd)
    for trap in traps_for(view, foes):
        near = max((nearness(view, cell) for cell in trap.switches), default=1.0)
        near /= max(len(trap.switches), 1) ** 3  # it can stand on only one
        if forms and trap.middle in view.reach:
            appeal = 9.0 * near * nearness(view, trap.middle)
            appeal *= 1.0 if any(_would_see(view, e, trap.middle) for e in trap.prey) else 0.1
            yield Feat(("bait", trap.middle), appeal, partial(bait, form=forms[0], trap=trap))
        if trap.switches:
            appeal = near * (5.0 if duties_of(view.world) else 0.7)
            yield Feat(("spring", trap.middle), appeal, partial(spring, trap=trap))
    penned = [each for each in view.sites.quarry if each in foes] if duties_of(view.world) else []
    while penned:
        pen = steps_from(grid, ground, [grid.cell_of(foe := min(penned))])
        spots = [it.point for it in spots_for(view, foe) if not it.portal]
        if spots := [it for it in spots if grid.cell_at(*it) not in pen and view.cell not in pen]:
            yield Feat(("tempt", foe), 5.0, partial(_tempt, foe=foe, spots=spots))
        penned = [each for each in penned if pen.get(grid.cell_of(each), inf) > _PACK]


def _would_see(view: View, foe: int, cell: int) -> bool:
    """From where it is, or from a corner of its beat."""
    world, grid, point = view.world, view.grid, view.grid.centre(cell)
    posts = [point_of(world, foe), *map(grid.centre, grid.beat_of(foe))]
    sight = sum(each.sight for each in world.traits_of(foe, Pursues))
    return any(distance(each, point) <= sight and world.is_clear(*each, *point) for each in posts)


def drawn_fire(view: View) -> Iterator[Feat]:
    """A gun that fires at a decoy hits the switch that lies between them."""
    world, grid = view.world, view.grid
    guns = [
        e for e in view.sites.foes if world.traits_of(e, Shoots) and not world.traits_of(e, Streams)
    ]
    for switch in view.sites.switches if view.changes else ():
        if not switch.is_for_shots or switch.is_kept:
            continue
        for gun, side in product(guns, grid.sides):
            if grid.cell_of(gun) - side in (
                switch.cell,
                *grid.lane(switch.cell, side, _LINE_OF_FIRE),
            ):
                lane = grid.lane(switch.cell, -side, _LINE_OF_FIRE, Obstacle.GRATE)
                cells = [c for c in lane if c in view.reach and grid.is_footing(c)]
                for form in view.available.with_decoy if cells else ():
                    draw = partial(_draw, form=form, cells=cells[:3], switch=switch.entity)
                    yield Feat(
                        ("draw", gun),
                        12.0 * view.need(switch) * nearness(view, cells[0]) ** 0.5,
                        draw,
                    )


def _draw(hands: Hands, form: Form, cells: list[int], switch: int) -> Routine:
    yield from hands.go([cell := hands.chance.choice(cells)], form)
    yield from hands.settle(hands.look().grid.centre(cell))
    yield from hands.shed()
    assign_newest_husk(hands.world, switch)
    yield from hands.stay(1.5)


def _tempt(hands: Hands, foe: int, spots: list[Point]) -> Routine:
    """Be seen by one that cannot get out, so that it comes as near as it can."""
    there, grid = hands.where(foe), hands.look().grid
    cell = grid.cell_at(
        *min(spots, key=lambda it: distance(it, there) + 60 * hands.chance.random())
    )
    yield from halt(hands, cell)
    yield from watch(hands, longest=ARRIVES)
