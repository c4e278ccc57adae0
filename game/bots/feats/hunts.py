"""The feat of taking what lets a player devour its chasers, and running them down."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.controller import Routine
from game.bots.feats.duties import assign_newest_husk
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import NavGrid
from game.bots.feats.hands import Hands
from game.bots.feats.searches import steps_from
from game.bots.feats.threats import ground_for_chasers
from game.bots.feats.view import View
from game.engine.traits import Devours, Gives
from game.engine.world import World

_LARGEST_MAZE, _WANDERS = 400, 200  # cells, and ways for a skin that it weighs
_STRIDE, _LONGEST = 3, 14.0  # tiles between two looks, and s


def hunts(view: View) -> Iterator[Feat]:
    world, grid = view.world, view.grid
    hunters = {kind.__name__ for kind in world.registry.traits.kinds(Devours)}
    if not (hunters and (lairs := [grid.cell_of(each) for each in view.sites.quarry])):
        return
    if world.traits_of(view.body, Devours):
        yield Feat(("hunt", len(view.sites.quarry)), 4.0, _hunt)
    for pickup in view.sites.pickups:
        if any(hunters & each.components.keys() for each in world.traits_of(pickup, Gives)):
            cell, ground = grid.cell_of(pickup), ground_for_chasers(grid)
            if steps_from(grid, ground, [cell]).keys().isdisjoint(lairs):
                continue
            yield Feat(
                ("hunt", cell), 10.0 * nearness(view, cell) ** 0.3, partial(_hunt, meal=cell)
            )


def _hunt(hands: Hands, meal: int = 0) -> Routine:
    world = hands.world
    if meal:
        yield from _cut_loops(hands, meal)
        yield from hands.go([meal])
        yield from hands.stay(_LONGEST, lambda: world.traits_of(hands.body, Devours))
    hands.is_hasty, ends_at = True, world.time + _LONGEST
    while world.time < ends_at and (prey := _prey_of(world, hands.body)):
        view = hands.look()
        cells = {view.grid.cell_of(each) for each in prey}
        if not (node := next((it for it in view.paths(False) if it.cell in cells), None)):
            break
        yield from hands.follow(view, node.path()[: _STRIDE + 1][-1])
        yield from hands.hold(hands.tilt(*hands.velocity), world.dt)
    yield from hands.stay(1.5)


def _cut_loops(hands: Hands, start: int) -> Routine:
    """Lay a skin that joins as many islands of wall as can be, so that prey can be cornered."""
    view, chance = hands.look(), hands.chance
    grid, forms = view.grid, view.available.with_skin
    if not (forms and view.changes) or chance.random() < (0.7 if view.is_of_use(forms[0]) else 0):
        return
    maze = list(steps_from(grid, ground_for_chasers(grid), [start]))[:_LARGEST_MAZE]
    islands, inside = _islands(grid, set(maze)), set(maze)

    def wander() -> list[int]:
        way = [chance.choice(maze)]
        for _ in range(int(forms[0].skin / grid.size) - 1):
            onward = [way[-1] + side for side in grid.sides]
            way += chance.sample(
                [it for it in onward if it in inside and it not in way] or way[-1:], 1
            )
        return way

    def joins(way: list[int]) -> float:
        touched = {islands.get(cell + step) for cell in way for step in _around(grid)}
        return len(touched - {None}) + chance.random() - grid.distance(way[0], view.cell) / 40

    way = max((wander() for _ in range(_WANDERS)), key=joins)
    yield from hands.go(way[:1], forms[0])
    for cell in way[1:]:
        yield from hands.line(hands.at, grid.centre(cell), short=6.0)
    yield from hands.shed()
    assign_newest_husk(hands.world, "snare")


def _islands(grid: NavGrid, maze: set[int]) -> dict[int, int]:
    """For each cell of wall that borders the maze, the first of those that it is joined to."""
    shore = {cell + step for cell in maze for step in _around(grid)} - maze
    is_shore = [cell in shore for cell in range(len(grid.obstacles) + grid.width)]
    islands: dict[int, int] = {}
    for cell in sorted(shore):
        if cell not in islands:
            islands |= dict.fromkeys(steps_from(grid, is_shore, [cell]), cell)
    return islands


def _around(grid: NavGrid) -> list[int]:
    return [across + down for across in (-1, 0, 1) for down in (-grid.width, 0, grid.width)]


def _prey_of(world: World, body: int) -> list[int]:
    return [e for it in world.traits_of(body, Devours) for e in world.entities_with(it.prey)]
