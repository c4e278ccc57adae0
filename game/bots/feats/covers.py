"""Feats that leave a car or a skin in a beam or a stream of shots."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.care import until_it_works
from game.bots.feats.chart import Bar
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.posts import post_newest, posts_of
from game.bots.feats.rays import Ray, end_of, rays_of
from game.bots.feats.runs import line_up
from game.bots.feats.view import View
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.engine.traits import Belongs
from game.systems.room import Point
from game.util.trig import hypot

_RUNS = range(5, 15)  # tiles from which a car is sent
_ROLLS, _SETTLES = 1.15, 2.5  # s at its first speed, as a first guess, and in all
_PARKED, _SHOTS = 9.0, 300.0  # px, and px/s

Crossing = tuple[int, int]  # a cell of a ray, and the side from which one comes


def covers(view: View) -> Iterator[Feat]:
    world, chart = view.world, view.chart
    switches = {each.entity: each for each in view.sites.switches if each.is_for_shots}
    for ray in rays_of(world) if view.changes else ():
        if min(map(abs, ray.way)) > 0.01:
            continue
        (reach, end), cover = end_of(world, ray, view.sites.husks), end_of(world, ray)[1]
        cells = [chart.cell_at(*each) for each in ray.points(chart.size, reach)][1:]
        met = [n for n, cell in enumerate(cells) if cell in view.course and not chart.harms[cell]]
        appeal = 8.0 if met else 0.5
        appeal = max(appeal, 8.0 * view.need(switches[end])) if end in switches else appeal
        cells = cells[: min(met)] if met and end not in switches else cells
        across = chart.width if abs(ray.way[0]) > abs(ray.way[1]) else 1
        crossings = [(cell, side) for cell in cells for side in (across, -across)]
        is_covered = bool(cover and world.traits_of(cover, Belongs))
        for form in view.able(lambda each: each.rams or each.skin):
            name = "cover", ray.source, form.number
            if name in posts_of(world).values() or (is_covered and view.leaves(form, cover)):
                continue
            fits = _has_run if form.rams else _has_approach
            if options := [each for each in crossings if fits(view, *each)]:
                near = max(nearness(view, cell + side, within=2) for cell, side in options)
                is_open = is_covered or not ray.is_steady
                odds = (0.7 if is_open else 0.6 * (not ray.is_beam)) if form.skin else 1.0
                odds *= 0.2 if form.rams and is_open else 1.0
                odds *= 0.15 if view.is_needed(form) else 1.0
                cover_it = partial(_cover, form=form, ray=ray, options=options)
                yield Feat(name, appeal * near * odds, cover_it)


def _has_approach(view: View, cell: int, side: int) -> bool:
    return cell + side in view.reach and view.chart.bars[cell] <= Bar.DANGER


def _has_run(view: View, cell: int, side: int) -> bool:
    return bool(_starts(view, cell, side))


def _starts(view: View, cell: int, side: int) -> list[int]:
    chart = view.chart
    lane = list(chart.lane(cell, side, _RUNS.stop))
    lane = lane[_RUNS.start - 2 :] if chart.bars[cell] <= Bar.DANGER else []
    return [each for each in lane if each in view.reach and chart.is_footing(each)]


def _cover(hands: Hands, form: Form, ray: Ray, options: list[Crossing]) -> Deed:
    view, chance = hands.look(), hands.chance
    chart, whim = view.chart, chance.choice((1.0, 10.0, 40.0))

    def cost(option: Crossing) -> float:
        away = min(chart.gap(option[0], view.cell), 20.0)
        return whim * chance.random() + (away + chart.gap(option[0], chart.cell_at(*ray.start))) / 4

    cell, side = min(options, key=cost)
    if form.rams:
        starts = _starts(view, cell, side)
        yield from line_up(hands, chance.choice(starts[:1] + starts[1:5] * 3), cell)
        yield from _park(hands, chart.centre(cell))
    else:
        yield from hands.go([cell + side])
        ends = chart.centre(cell + side), chart.centre(cell - side * chart.is_footing(cell - side))
        yield from until_it_works(hands, partial(_cross, hands, form, *ends), times=6)
    post_newest(hands.world, ("cover", ray.source, form.number))
    if not ray.is_beam:  # for the last shots to land
        yield from hands.stay(0.7 + ray.reach / _SHOTS)


def _cross(hands: Hands, form: Form, start: Point, end: Point) -> Deed:
    yield from hands.linger_at(start, hands.chance.uniform(0, hands.chance.choice((0.1, 3.0))))
    yield from hands.become(form)
    yield from hands.line(start, end)
    yield from hands.shed()


def _park(hands: Hands, end: Point) -> Deed:
    """Get out so that the car comes to rest there. Each miss tells how much sooner to do so."""
    world, start, rolls = hands.world, hands.at, _ROLLS

    def roll() -> Deed:
        nonlocal rolls
        for keys in hands.line(start, end):
            if gap(hands.at, end) < (speed := hypot(*hands.velocity)) * rolls:
                break
            yield keys
        yield from hands.shed()
        car, before = post_newest(world, "car"), start
        for _ in range(int(_SETTLES / 0.1)):
            yield from hands.wait(0.1)
            if not world.is_alive(car) or gap(before, before := point_of(world, car)) < 1.0:
                break
        if abs(over := gap(start, before) - gap(start, end)) > _PARKED:
            rolls += over / max(speed, 50.0)
            raise Stuck("the car stopped elsewhere")

    yield from until_it_works(hands, roll, times=4)
