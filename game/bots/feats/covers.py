"""Feats that leave a car or a skin in a beam or a stream of shots."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.controller import Routine
from game.bots.feats.dodging import until_it_works
from game.bots.feats.duties import assign_newest_husk, duties_of
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Hands
from game.bots.feats.launching import line_up
from game.bots.feats.rays import Ray, end_of, rays_of
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of
from game.engine.traits import Belongs
from game.systems.room import Point
from game.util.trig import hypot

_RUNS = range(5, 15)  # tiles from which a car is sent
_ROLLS, _SETTLES = 1.15, 2.5  # s at its first speed, as a first guess, and in all
_PARKED, _SHOTS = 9.0, 300.0  # px, and px/s

Crossing = tuple[int, int]  # a cell of a ray, and the side from which one comes


def covers(view: View) -> Iterator[Feat]:
    world, grid = view.world, view.grid
    switches = {each.entity: each for each in view.sites.switches if each.is_for_shots}
    for ray in rays_of(world) if view.changes else ():
        if min(map(abs, ray.way)) > 0.01:
            continue
        (reach, end), cover = end_of(world, ray, view.sites.husks), end_of(world, ray)[1]
        cells = [grid.cell_at(*each) for each in ray.points(grid.size, reach)][1:]
        met = [n for n, cell in enumerate(cells) if cell in view.course and not grid.harms[cell]]
        appeal = 8.0 if met else 0.5
        appeal = max(appeal, 8.0 * view.need(switches[end])) if end in switches else appeal
        cells = cells[: min(met)] if met and end not in switches else cells
        across = grid.width if abs(ray.way[0]) > abs(ray.way[1]) else 1
        crossings = [(cell, side) for cell in cells for side in (across, -across)]
        is_covered = bool(cover and world.traits_of(cover, Belongs))
        for form in view.available.that(lambda each: each.rams or each.skin):
            name = "cover", ray.source, form.number
            if name in duties_of(world).values() or (is_covered and view.leaves(form, cover)):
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
    return cell + side in view.reach and not view.grid.is_solid(cell)


def _has_run(view: View, cell: int, side: int) -> bool:
    return bool(_starts(view, cell, side))


def _starts(view: View, cell: int, side: int) -> list[int]:
    grid = view.grid
    lane = list(grid.lane(cell, side, _RUNS.stop))
    lane = lane[_RUNS.start - 2 :] if not grid.is_solid(cell) else []
    return [each for each in lane if each in view.reach and grid.is_footing(each)]


def _cover(hands: Hands, form: Form, ray: Ray, options: list[Crossing]) -> Routine:
    view, chance = hands.look(), hands.chance
    grid, jitter = view.grid, chance.choice((1.0, 10.0, 40.0))

    def cost(option: Crossing) -> float:
        away = min(grid.distance(option[0], view.cell), 20.0)
        return (
            jitter * chance.random()
            + (away + grid.distance(option[0], grid.cell_at(*ray.start))) / 4
        )

    cell, side = min(options, key=cost)
    if form.rams:
        starts = _starts(view, cell, side)
        yield from line_up(hands, chance.choice(starts[:1] + starts[1:5] * 3), cell)
        yield from _park(hands, grid.centre(cell))
    else:
        yield from hands.go([cell + side])
        ends = grid.centre(cell + side), grid.centre(cell - side * grid.is_footing(cell - side))
        yield from until_it_works(hands, partial(_cross, hands, form, *ends), times=6)
    assign_newest_husk(hands.world, ("cover", ray.source, form.number))
    if not ray.is_beam:  # for the last shots to land
        yield from hands.stay(0.7 + ray.reach / _SHOTS)


def _cross(hands: Hands, form: Form, start: Point, end: Point) -> Routine:
    yield from hands.linger_at(start, hands.chance.uniform(0, hands.chance.choice((0.1, 3.0))))
    yield from hands.become(form)
    yield from hands.line(start, end)
    yield from hands.shed()


def _park(hands: Hands, end: Point) -> Routine:
    """Get out so that the car comes to rest there. Each miss tells how much sooner to do so."""
    world, start, rolls = hands.world, hands.at, _ROLLS

    def roll() -> Routine:
        nonlocal rolls
        for keys in hands.line(start, end):
            if distance(hands.at, end) < (speed := hypot(*hands.velocity)) * rolls:
                break
            yield keys
        yield from hands.shed()
        car, before = assign_newest_husk(world, "car"), start
        for _ in range(int(_SETTLES / 0.1)):
            yield from hands.wait(0.1)
            if not world.is_alive(car) or distance(before, before := point_of(world, car)) < 1.0:
                break
        if abs(over := distance(start, before) - distance(start, end)) > _PARKED:
            rolls += over / max(speed, 50.0)
            raise Stuck("the car stopped elsewhere")

    yield from until_it_works(hands, roll, times=4)
