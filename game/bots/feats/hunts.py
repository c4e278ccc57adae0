"""The feat of taking what lets a player devour its chasers, and running them down."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.view import View
from game.engine.traits import Devours, Gives
from game.engine.world import World

_STRIDE, _LONGEST = 3, 14.0  # tiles between two looks, and s


def hunts(view: View) -> Iterator[Feat]:
    world, chart = view.world, view.chart
    hunters = {kind.__name__ for kind in world.registry.traits.kinds(Devours)}
    if not view.sites.quarry:
        return
    if world.traits_of(view.body, Devours):
        yield Feat(("hunt", len(view.sites.quarry)), 14.0, _hunt)
    for gift in view.sites.gifts:
        if any(hunters & each.components.keys() for each in world.traits_of(gift, Gives)):
            cell = chart.cell_of(gift)
            yield Feat(
                ("hunt", cell), 10.0 * nearness(view, cell) ** 0.3, partial(_hunt, meal=cell)
            )


def _hunt(hands: Hands, meal: int = 0) -> Deed:
    world = hands.world
    yield from hands.go([meal]) if meal else ()
    yield from hands.wait(0.05)
    hands.is_hasty, ends_at = True, world.time + _LONGEST
    while world.time < ends_at and (prey := _prey_of(world, hands.body)):
        view = hands.look()
        cells = {view.chart.cell_of(each) for each in prey}
        if not (stop := next((it for it in view.ways(False) if it.cell in cells), None)):
            break
        yield from hands.follow(view, stop.way()[: _STRIDE + 1][-1])
        yield from hands.hold(hands.tilt(*hands.velocity), world.dt)
    yield from hands.stay(1.5)


def _prey_of(world: World, body: int) -> list[int]:
    return [e for it in world.traits_of(body, Devours) for e in world.entities_with(it.prey)]
