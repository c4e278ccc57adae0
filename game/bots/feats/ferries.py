"""Feats on a river of harmful ground: float a skin, ride it to a landing, and board it again."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from game.bots.feats.belts import flow_of
from game.bots.feats.chart import Chart
from game.bots.feats.feat import Feat
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.posts import post_newest, posts_of
from game.bots.feats.prowls import steps_from
from game.bots.feats.racing import is_nimble
from game.bots.feats.view import View
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.engine.commands import BUILT_IN_SPECIAL

_RIVER, _SHORTEST = 200, 12  # tiles: that it follows one for, and that are worth a skin
_COMES = 12.0  # s


def ferries(view: View) -> Iterator[Feat]:
    chart, walkers = view.chart, view.able(is_nimble)
    if not (walkers and any(it.skin and it.leaves_a_rider for it in view.forms)):
        return
    flow = flow_of(chart)
    if raft := next((e for e, it in posts_of(view.world).items() if it == "ferry"), 0):
        side = flow[chart.cell_of(raft)]
        tail = chart.cell_of(raft) - side * int(max(it.skin for it in view.forms) / chart.size)
        river = _river(chart, flow, tail) if side and not chart.is_pit[view.cell] else []
        landings = [
            it for cell in river for it in _banks(chart, cell, side) if _is_walked(view, it)
        ]
        if landings:
            appeal = 16.0 if view.slope[landings[-1]] < view.slope[view.cell] - 1 else 3.0
            board = partial(_board, form=walkers[0], quay=landings[-1], side=side)
            yield Feat(("board", landings[-1]), appeal, board)
        return
    starts = [(it, side) for it in view.reach for side in chart.sides if flow[it + side] == side]
    lengths = {it: len(_river(chart, flow, sum(it))) for it in starts if chart.is_footing(it[0])}
    for snake in view.able(lambda it: it.skin and it.leaves_a_rider) if lengths else ():
        if lengths[start := max(lengths, key=lengths.__getitem__)] > _SHORTEST:
            yield Feat("ferry", 16.0, partial(_float, forms=(snake, walkers[0]), start=start))


def _river(chart: Chart, flow: list[int], cell: int) -> list[int]:
    side = flow[cell]
    cells = range(cell, cell + side * _RIVER, side) if side else ()
    return list(takewhile(lambda it: flow[it] == side and chart.is_pit[it], cells))


def _banks(chart: Chart, cell: int, side: int) -> list[int]:
    across = chart.width if abs(side) == 1 else 1
    return [it for it in (cell - across, cell + across) if not (chart.bars[it] or chart.is_pit[it])]


def _is_walked(view: View, cell: int) -> bool:
    return cell in view.reach and not any(
        view.chart.is_pit[it.cell] for it in view.reach[cell].way()
    )


def _float(hands: Hands, forms: tuple[Form, Form], start: tuple[int, int]) -> Deed:
    (snake, walker), (bank, side), chart = forms, start, hands.look().chart
    yield from hands.go([bank - side, bank], snake)
    yield from hands.line(
        chart.centre(bank), chart.centre(bank + side * int(snake.span / chart.size - 1))
    )
    yield from hands.become(walker, keeps_on=False)
    post_newest(hands.world, "ferry")
    yield from hands.hold(hands.towards(chart.centre(bank)), 0.1)  # away from the end
    yield from _ride(hands, chart, bank, side)


def _board(hands: Hands, form: Form, quay: int, side: int) -> Deed:
    view, world = hands.look(), hands.world
    chart, flow = view.chart, flow_of(view.chart)
    deck = chart.centre(next(quay + it for it in chart.sides if flow[quay + it] == side))
    links = [each for each in view.sites.husks if flow[chart.cell_of(each)]]
    hands.also = (BUILT_IN_SPECIAL,) * (hands.chance.random() < 0.5)
    yield from hands.go([quay], form, may_change=not hands.has(form))
    hands.also = ()

    def is_alongside() -> bool:
        near = (gap(point_of(world, it), deck) for it in links if world.is_alive(it))
        return sum(each < chart.size * 0.7 for each in near) > 1

    yield from hands.stay(_COMES, is_alongside)
    if not is_alongside():
        raise Stuck("the skin has gone by")
    yield from hands.line(chart.centre(quay), deck, short=4.0)
    yield from _ride(hands, chart, quay, side)


def _ride(hands: Hands, chart: Chart, left: int, side: int) -> Deed:
    """As far as a bank that is not joined to the one that it has `left`."""
    ground = [not (bar or is_pit) for bar, is_pit in zip(chart.bars, chart.is_pit, strict=True)]
    behind = steps_from(chart, ground, [left])

    def landing() -> int:
        banks = _banks(chart, chart.cell_at(*hands.at), side)
        return next((each for each in banks if each not in behind), 0)

    yield from hands.wait(_COMES, lambda: bool(landing()))
    if not (bank := landing()):
        raise Stuck("it came to no landing")
    yield from hands.wait(0.15)
    yield from hands.line(hands.at, chart.centre(bank))
