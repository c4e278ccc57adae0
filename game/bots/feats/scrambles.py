"""The feat of getting on by rehearsal: leaps in a row, rides on rafts, and races to a door."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import inf

from game.bots.aiming import pointer_at
from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat
from game.bots.feats.grid import Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.racing import Style, course_beyond, race, take_off
from game.bots.feats.rehearsal import Verdict, rehearse
from game.bots.feats.remaining import path_down
from game.bots.feats.view import View
from game.bots.forms.abilities import Form
from game.bots.measures import distance, is_solid, point_of
from game.util.trig import direction, hypot

_HEART, _SPEED = 3.0, 0.002  # points; the second for each px/s along the course
_SECOND, _SECOND_IN_HASTE, _SECOND_OF_A_RACE = 0.02, 0.2, (0.3, 0.5, 0.7)  # points
_MOVING_HUSK, _OPENED = 4.0, 10.0  # points, for a husk on its way and for a door that has opened
_RAFT_RANGE, _AHEAD, _RUN_UP = 22, 60, 6  # tiles
_FAST = 110.0  # px/s; speeds that differ by less count as one


def scrambles(view: View) -> Iterator[Feat]:
    grid, course = view.grid, view.course
    if not view.changes_freely or len(course) < 2:
        return
    barred = next(iter(view.barred), None)
    is_a_hurdle = barred and view.grid.is_a_hurdle(barred)
    is_afloat = grid.harms[view.cell] and grid.rafts
    appeal = 20.0 if view.is_a_race else 9.0 if is_afloat else 6.0 if is_a_hurdle else 0.4
    appeal *= 0.1 if view.sites.quarry and not view.sites.prizes else 1.0
    is_pinned = course[course.index(barred or course[1]) - 1] in grid.settling
    appeal *= 0.1 if view.is_shut_out or is_pinned else 1.0
    district = view.grid.district(view.cell if view.is_a_race else barred or 0, 4)
    yield Feat(("scramble", district), appeal, scramble)


def scramble(hands: Hands, is_pressed: bool = False) -> Routine:
    """One that `is_pressed` for time keeps to the course, and expects a husk to open doors."""
    view = hands.look()
    second = _SECOND_IN_HASTE if is_pressed else _SECOND
    second = hands.chance.choice(_SECOND_OF_A_RACE) if view.is_a_race else second
    is_pressed |= bool(view.sites.moving_husks) or view.is_a_race
    move = partial(_move, hands, view, is_pressed)
    judge = partial(_judge, hands, view, is_pressed, second)
    yield from rehearse(hands, move, judge, hands.chance.choice((1200, 2500, 4000)))


def _judge(hands: Hands, view: View, is_pressed: bool, second: float) -> Verdict | None:
    world, grid, (x, y), (speed_x, speed_y) = hands.world, view.grid, hands.at, hands.velocity
    cell, speed = grid.cell_at(x, y), hypot(speed_x, speed_y)
    if not grid.bears(x, y) or (left := view.remaining[cell]) == inf:
        return None
    points = _HEART * hands.health - left - second * world.time
    for door in view.doors_on_course if view.is_a_race else ():
        points += _OPENED * (view.remaining[door] < left and not _is_shut(view, door))
    helpers = sum(map(world.is_alive, view.sites.moving_husks))
    points += _MOVING_HUSK * helpers * (not view.is_a_race) + view.sites.lead_over_runners()
    course = path_down(grid, view.remaining, cell, 4)
    if length := distance(grid.centre(course[-1]), (x, y)):
        to_x, to_y = grid.centre(course[-1])
        points += _SPEED * (speed_x * (to_x - x) + speed_y * (to_y - y)) / length
    rafts = tuple(view.grid.district(grid.cell_of(each), 2) for each in _rafts_near(hands, view))
    motion = (round(speed_x / _FAST), round(speed_y / _FAST)) if speed > _FAST else None
    clock = world.time // 0.5 * is_pressed
    side = 1 if grid.harms[cell] else 2
    player = world.prefab_of(hands.body), hands.health, motion
    place = view.grid.district(cell, side), player, rafts, helpers, clock
    is_shut_out = any(
        grid.obstacles[each] in (Obstacle.CRATE, Obstacle.DOOR) for each in course[1:2]
    )
    is_shut_out &= not (is_pressed or grid.harms[cell] or grid.distance(cell, view.cell) < 5)
    return Verdict(points, place, is_final=not left or (is_shut_out and speed < 1.5 * _FAST))


def _is_shut(view: View, door: int) -> bool:
    return is_solid(view.world, view.grid.things.get(door, 0))


def _rafts_near(hands: Hands, view: View) -> list[int]:
    reach, world = _RAFT_RANGE * view.grid.size, hands.world
    rafts = filter(world.is_alive, view.grid.rafts)
    return [each for each in rafts if distance(point_of(world, each), hands.at) < reach]


def _move(hands: Hands, view: View, is_pressed: bool) -> Routine:
    grid, chance = view.grid, hands.chance
    cell, rafts = grid.cell_at(*hands.at), _rafts_near(hands, view)
    course = path_down(grid, view.remaining, cell, _AHEAD)
    hurdles = (n for n, it in enumerate(course[:8]) if n and view.grid.is_a_hurdle(it))
    hurdle, is_afloat = next(hurdles, 0), bool(rafts) and grid.harms[cell]
    moves = {
        partial(_onward, hands, view, course, rafts): 1.5 if is_afloat else 6.0,
        partial(_run_up, hands, view, course, hurdle): 3.0 * bool(hurdle) * (not is_afloat),
        partial(_step_aside, hands, view, is_afloat): 5.0 if is_afloat else 1.5,
        partial(_bide, hands, view, course): 4.0 if is_afloat else 1.5 if rafts else 0.3,
    }
    door = next(
        (it for it in course if grid.obstacles[it] == Obstacle.DOOR and _is_shut(view, it)), 0
    )
    if (
        is_pressed
        and chance.random() < 0.5
        and (path_to_switch := view.path_to_switch_of(door, cell))
    ):
        mouth = next((n for n, it in enumerate(path_to_switch) if grid.is_danger(it)), 0)
        if _RUN_UP < mouth < _AHEAD:
            return _bail_out(hands, view, path_to_switch, mouth)
    if is_pressed and not hurdle and chance.random() < 0.6:
        return _onward(hands, view, course, rafts)
    return chance.choices(list(moves), list(moves.values()))[0]()


def _style(hands: Hands, view: View, course: list[int], rafts: list[int]) -> Style:
    chance, grid = hands.chance, view.grid
    forms: list[Form | None] = [*view.available.that(lambda each: not each.flies), None]
    odds = [_odds_of(view, each) for each in forms]
    ahead = takewhile(lambda it: grid.obstacles[it] != Obstacle.DOOR, course)
    has_to_change = any(grid.obstacles[it] == Obstacle.GRATE or grid.harms[it] for it in ahead)
    if has_to_change:
        moving_husks = list(filter(hands.world.is_alive, view.sites.moving_husks))
        is_busy = (it and any(view.leaves(it, each) for each in moving_husks) for it in forms)
        odds = [each * (0.05 if it else 1.0) for each, it in zip(odds, is_busy, strict=True)]
    left = view.remaining[grid.cell_at(*hands.at)]
    rafts = [each for each in rafts if view.remaining[grid.cell_of(each)] < left - 0.5]
    veer = chance.choice((0.0, 0.0, 20.0, 60.0))
    return Style(
        chance.choices(forms, odds)[0],
        seconds=chance.choice((0.6, 1.5, 3.0)) * (1 + view.is_a_race),
        sight=chance.choice((2, 3, 4, 5)),
        goes_on=view.is_a_race or chance.random() < 0.6,
        veer=(chance.gauss(0.0, veer), chance.gauss(0.0, veer)),
        dashes_at=chance.uniform(30.0, 60.0),
        fires=chance.random() < 0.5,
        raft=chance.choice(rafts) if rafts and chance.random() < 0.6 else 0,
    )


def _odds_of(view: View, ground: Form | None) -> float:
    if ground is None:
        return 2.0
    if ground.rams:
        return 36.0 if view.is_a_race else 6.0
    return 5.0 if ground.dashes and any(each.flies for each in view.forms) else 1.0


def _onward(hands: Hands, view: View, course: list[int], rafts: list[int]) -> Routine:
    yield from race(hands, view, course, _style(hands, view, course, rafts))


def _run_up(hands: Hands, view: View, course: list[int], hurdle: int) -> Routine:
    """Back off along a row or a column, and come at the hurdle square on."""
    grid, chance, cars = view.grid, hands.chance, view.available.ramming
    dashers = view.available.dashing
    edge, back = take_off(view, course[hurdle - 1 :], chance, grid.is_footing)
    run = grid.run_up(edge, back)[: chance.choice((6, 9, None))]
    if dashers and (len(run) < 6 or not cars or chance.random() < 0.3):
        cars, run = dashers, run[:2]
    if not (cars and run):
        return
    yield from hands.become((view.available.nimble or cars)[0])
    yield from hands.line(hands.at, grid.centre(run[len(run) // 3]))
    yield from hands.line(hands.at, grid.centre(run[-1]))
    yield from hands.hold(hands.towards(grid.centre(edge)), 0.25 if len(run) > 2 else 0.05)
    style = _style(hands, view, [], [])._replace(ground=cars[0], seconds=4.0)
    yield from race(
        hands, view, [*run[::-1], edge, *course_beyond(view, edge, back, chance)], style
    )


def _bail_out(hands: Hands, view: View, path_to_switch: list[int], mouth: int) -> Routine:
    """Let the car go on through a danger to its switch, and make for the door."""
    grid, chance = view.grid, hands.chance
    if not (cars := view.available.ramming):
        return
    short = chance.uniform(1.8, 3.5) * grid.size
    for keys in race(hands, view, path_to_switch[: mouth + 4], Style(cars[0], sight=6)):
        if distance(hands.at, grid.centre(path_to_switch[mouth])) < short:
            break
        yield keys
    yield from hands.become(chance.choice(view.available.nimble or view.forms), keeps_on=False)
    course = path_down(grid, view.remaining, grid.cell_at(*hands.at), _AHEAD)
    yield from race(hands, view, course, Style(None, seconds=1.2))


def _step_aside(hands: Hands, view: View, is_afloat: bool) -> Routine:
    chance = hands.chance
    forms = (
        view.available.nimble
        if is_afloat or chance.random() < 0.5
        else view.available.that(lambda it: not it.flies)
    )
    yield from hands.become(chance.choice(forms)) if forms else ()
    keys = hands.tilt(*direction(45.0 * chance.randrange(8)))
    yield from hands.hold(keys, chance.uniform(0.1, 0.5 if is_afloat else 0.9))
    yield from hands.wait(chance.choice((0.3, 1.0)) * is_afloat)


def _bide(hands: Hands, view: View, course: list[int]) -> Routine:
    """Stand still: thin for a grate that is coming, or shooting at what is."""
    grid, chance, form = view.grid, hands.chance, view.form_of(hands.body)
    obstacles = {grid.obstacles[each]: each for each in course[7:0:-1]}
    forms = view.available.nimble
    if Obstacle.GRATE in obstacles and chance.random() < 0.7:
        forms = view.available.that(grid.fits_grates)
    elif Obstacle.BREAKABLE in obstacles and chance.random() < 0.7:
        forms = view.available.shooting
    if forms and (form.rams or chance.random() < 0.8):
        yield from hands.wait(0.15)
        yield from hands.become(form := forms[0], keeps_on=False)
    if form.shoots and Obstacle.BREAKABLE in obstacles and (nimble := view.available.nimble):
        x, y = hands.at
        to_x, to_y = direction(90.0 * chance.randrange(4))
        aim = x + 1e3 * to_x, y + 1e3 * to_y
        yield from hands.hold(("fire", pointer_at(aim)), 0.05)
        yield from hands.become(nimble[0], aim, keeps_on=False)
    yield from hands.wait(chance.choice((0.3, 0.6, 1.5)))
