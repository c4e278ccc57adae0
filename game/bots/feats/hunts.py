"""The feat of taking what lets a player devour its chasers, and running them down."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.chart import Chart
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.posts import post_newest
from game.bots.feats.prowls import ground_for_chasers, steps_from
from game.bots.feats.view import View
from game.engine.traits import Devours, Gives
from game.engine.world import World

_LARGEST_MAZE, _WANDERS = 400, 200  # cells, and ways for a skin that it weighs
_STRIDE, _LONGEST = 3, 14.0  # tiles between two looks, and s


def hunts(view: View) -> Iterator[Feat]:
    world, chart = view.world, view.chart
    hunters = {kind.__name__ for kind in world.registry.traits.kinds(Devours)}
    if not (hunters and (lairs := [chart.cell_of(each) for each in view.sites.quarry])):
        return
    if world.traits_of(view.body, Devours):
        yield Feat(("hunt", len(view.sites.quarry)), 4.0, _hunt)
    for gift in view.sites.gifts:
        if any(hunters & each.components.keys() for each in world.traits_of(gift, Gives)):
            cell, ground = chart.cell_of(gift), ground_for_chasers(chart)
            if steps_from(chart, ground, [cell]).keys().isdisjoint(lairs):
                continue
            yield Feat(
                ("hunt", cell), 10.0 * nearness(view, cell) ** 0.3, partial(_hunt, meal=cell)
            )


def _hunt(hands: Hands, meal: int = 0) -> Deed:
    world = hands.world
    if meal:
        yield from _cut_loops(hands, meal)
        yield from hands.go([meal])
        yield from hands.stay(_LONGEST, lambda: world.traits_of(hands.body, Devours))
    hands.is_hasty, ends_at = True, world.time + _LONGEST
    while world.time < ends_at and (prey := _prey_of(world, hands.body)):
        view = hands.look()
        cells = {view.chart.cell_of(each) for each in prey}
        if not (stop := next((it for it in view.ways(False) if it.cell in cells), None)):
            break
        yield from hands.follow(view, stop.way()[: _STRIDE + 1][-1])
        yield from hands.hold(hands.tilt(*hands.velocity), world.dt)
    yield from hands.stay(1.5)


def _cut_loops(hands: Hands, start: int) -> Deed:
    """Lay a skin that joins as many islands of wall as can be, so that prey can be cornered."""
    view, chance = hands.look(), hands.chance
    chart, forms = view.chart, view.able(lambda each: each.skin)
    if not (forms and view.changes) or chance.random() < (0.7 if view.is_of_use(forms[0]) else 0):
        return
    maze = list(steps_from(chart, ground_for_chasers(chart), [start]))[:_LARGEST_MAZE]
    islands, inside = _islands(chart, set(maze)), set(maze)

    def wander() -> list[int]:
        way = [chance.choice(maze)]
        for _ in range(int(forms[0].skin / chart.size) - 1):
            onward = [way[-1] + side for side in chart.sides]
            way += chance.sample(
                [it for it in onward if it in inside and it not in way] or way[-1:], 1
            )
        return way

    def joins(way: list[int]) -> float:
        touched = {islands.get(cell + step) for cell in way for step in _around(chart)}
        return len(touched - {None}) + chance.random() - chart.gap(way[0], view.cell) / 40

    way = max((wander() for _ in range(_WANDERS)), key=joins)
    yield from hands.go(way[:1], forms[0])
    for cell in way[1:]:
        yield from hands.line(hands.at, chart.centre(cell), short=6.0)
    yield from hands.shed()
    post_newest(hands.world, "snare")


def _islands(chart: Chart, maze: set[int]) -> dict[int, int]:
    """For each cell of wall that borders the maze, the first of those that it is joined to."""
    shore = {cell + step for cell in maze for step in _around(chart)} - maze
    is_shore, islands = (
        [cell in shore for cell in range(len(chart.bars) + chart.width)],
        dict[int, int](),
    )
    for cell in sorted(shore):
        if cell not in islands:
            islands |= dict.fromkeys(steps_from(chart, is_shore, [cell]), cell)
    return islands


def _around(chart: Chart) -> list[int]:
    return [across + down for across in (-1, 0, 1) for down in (-chart.width, 0, chart.width)]


def _prey_of(world: World, body: int) -> list[int]:
    return [e for it in world.traits_of(body, Devours) for e in world.entities_with(it.prey)]
