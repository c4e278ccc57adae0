"""Zones in which a rule catches a chaser, and baiting and springing them."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from game.bots.feats.controller import Routine
from game.bots.feats.duties import assign_newest_husk
from game.bots.feats.hands import Hands
from game.bots.feats.herding import FURTHEST_LEAD
from game.bots.feats.view import View
from game.bots.feats.watching import halt, press_on, watch
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of
from game.level.rules import PLAYERS
from game.outlook.plot import steps_to_come
from game.systems.tags import tagged

ARRIVES = 9.0  # s that a chaser is given to come


class Trap(NamedTuple):
    cells: tuple[int, ...]
    middle: int
    switches: tuple[int, ...]  # the cells of those that spring it
    prey: tuple[int, ...]


def traps_for(view: View, foes: list[int]) -> Iterator[Trap]:
    """Zones in which a rule wants a chaser, or takes away the ground."""
    grid, world, kinds = view.grid, view.world, view.world.tiles.kinds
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
            cells = tuple(grid.zone(zone))
            middle = min(
                cells,
                key=lambda it: grid.distance(it, cells[0]) ** 2 + grid.distance(it, cells[-1]) ** 2,
            )
            prey = [e for e in prey if grid.distance(grid.cell_of(e), middle) < FURTHEST_LEAD]
            idle = tuple(s.cell for s in switches if not (s.is_kept or s.is_for_shots))
            if prey and (switches or not names):
                yield Trap(cells, middle, idle, tuple(prey))


def bait(hands: Hands, form: Form, trap: Trap) -> Routine:
    """Leave a decoy in the trap, perhaps once the prey is on its way."""
    world, grid = hands.world, hands.look().grid
    yield from hands.stop_on(trap.middle, form)
    point = grid.centre(trap.middle)
    near = hands.chance.choice((4, 6, 10, inf)) * grid.size
    yield from hands.stay(
        ARRIVES / 2,
        lambda: any(
            world.is_alive(e) and distance(point_of(world, e), point) < near for e in trap.prey
        ),
    )
    yield from hands.shed()
    assign_newest_husk(world, ("bait", trap.middle))
    yield from spring(hands, trap) if trap.switches else press_on(hands)


def spring(hands: Hands, trap: Trap) -> Routine:
    """Wait beside the switch until the prey is in the trap."""
    world, view = hands.world, hands.look()
    grid, switch = view.grid, hands.chance.choice(trap.switches)
    if switch not in view.reach:
        raise Stuck("no way leads to its switch")
    yield from halt(hands, (view.reach[switch].before or view.reach[switch]).cell)

    def is_caught() -> bool:
        return any(world.is_alive(e) and grid.cell_of(e) in trap.cells for e in trap.prey)

    yield from hands.stay(ARRIVES / 3, is_caught)  # a guard may not have seen the bait yet
    yield from watch(hands, until=is_caught)
    if not is_caught():
        raise Stuck("nothing came")
    yield from hands.wait(hands.chance.choice((0.0, 0.1, 0.3)))
    yield from hands.line(hands.at, grid.centre(switch))
    yield from hands.stay(1.2)
