"""The feat of getting on by rehearsal: leaps in a row, rides on rafts, and races to a door."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import inf

from game.bots.aiming import pointer_at
from game.bots.feats.chart import Bar
from game.bots.feats.feat import Feat
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.racing import Style, course_beyond, dashes, is_nimble, race, take_off
from game.bots.feats.rehearsal import Verdict, rehearse
from game.bots.feats.view import View
from game.bots.feats.ways import descent
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.components import Collider
from game.util.trig import direction, hypot

_HEART, _SPEED = 3.0, 0.002  # points; the second for each px/s along the course
_SECOND, _SECOND_IN_HASTE, _SECOND_OF_A_RACE = 0.02, 0.2, (0.3, 0.5, 0.7)  # points
_ENVOY, _OPENED = 4.0, 10.0  # points, for a husk that is on its way, and a door that has opened
_RAFT_RANGE, _AHEAD, _RUN_UP = 22, 60, 6  # tiles
_FAST = 110.0  # px/s; speeds that differ by less count as one


def scrambles(view: View) -> Iterator[Feat]:
    chart, course = view.chart, view.course
    if view.changes >= 0 or len(course) < 2:
        return
    barred = next((cell for cell in course if cell not in view.reach), None)
    is_a_hurdle = barred and view.is_a_hurdle(barred)
    is_afloat = chart.harms[view.cell] and chart.rafts
    appeal = 20.0 if view.is_a_race else 9.0 if is_afloat else 6.0 if is_a_hurdle else 0.4
    appeal *= 0.1 if view.sites.quarry and not view.sites.prizes else 1.0
    is_pinned = course[course.index(barred or course[1]) - 1] in chart.settling
    appeal *= 0.1 if view.is_shut_out or is_pinned else 1.0
    room = view.room(view.cell if view.is_a_race else barred or 0, 4)
    yield Feat(("scramble", room), appeal, scramble)


def scramble(hands: Hands, is_pressed: bool = False) -> Deed:
    """One that `is_pressed` for time keeps to the course, and expects a husk to open doors."""
    view = hands.look()
    second = _SECOND_IN_HASTE if is_pressed else _SECOND
    second = hands.chance.choice(_SECOND_OF_A_RACE) if view.is_a_race else second
    is_pressed |= bool(view.envoys) or view.is_a_race
    move = partial(_move, hands, view, is_pressed)
    judge = partial(_judge, hands, view, is_pressed, second)
    yield from rehearse(hands, move, judge, hands.chance.choice((1200, 2500, 4000)))


def _judge(hands: Hands, view: View, is_pressed: bool, second: float) -> Verdict | None:
    world, chart, (x, y), (speed_x, speed_y) = hands.world, view.chart, hands.at, hands.velocity
    cell, speed = chart.cell_at(x, y), hypot(speed_x, speed_y)
    if not chart.bears(x, y) or (left := view.slope[cell]) == inf:
        return None
    points = _HEART * hands.health - left - second * world.time
    for gate in view.gates if view.is_a_race else ():
        points += _OPENED * (view.slope[gate] < left and not _is_shut(view, gate))
    helpers = sum(map(world.is_alive, view.envoys))
    points += _ENVOY * helpers * (not view.is_a_race) + view.lead()
    course = descent(chart, view.slope, cell, 4)
    if length := gap(chart.centre(course[-1]), (x, y)):
        to_x, to_y = chart.centre(course[-1])
        points += _SPEED * (speed_x * (to_x - x) + speed_y * (to_y - y)) / length
    rafts = tuple(view.room(chart.cell_of(each), 2) for each in _rafts_near(hands, view))
    motion = (round(speed_x / _FAST), round(speed_y / _FAST)) if speed > _FAST else None
    clock = world.time // 0.5 * is_pressed
    side = 1 if chart.harms[cell] else 2
    player = world.prefab_of(hands.body), hands.health, motion
    place = view.room(cell, side), player, rafts, helpers, clock
    is_shut_out = any(chart.bars[each] in (Bar.CRATE, Bar.DOOR) for each in course[1:2])
    is_shut_out &= not (is_pressed or chart.harms[cell] or chart.gap(cell, view.cell) < 5)
    return Verdict(points, place, is_final=not left or (is_shut_out and speed < 1.5 * _FAST))


def _is_shut(view: View, gate: int) -> bool:
    shape = view.world.find(view.chart.things.get(gate, 0), Collider)
    return bool(shape and shape.solid)


def _rafts_near(hands: Hands, view: View) -> list[int]:
    reach, world = _RAFT_RANGE * view.chart.size, hands.world
    rafts = filter(world.is_alive, view.chart.rafts)
    return [each for each in rafts if gap(point_of(world, each), hands.at) < reach]


def _move(hands: Hands, view: View, is_pressed: bool) -> Deed:
    chart, chance = view.chart, hands.chance
    cell, rafts = chart.cell_at(*hands.at), _rafts_near(hands, view)
    course = descent(chart, view.slope, cell, _AHEAD)
    hurdles = (n for n, it in enumerate(course[:8]) if n and view.is_a_hurdle(it))
    hurdle, is_afloat = next(hurdles, 0), bool(rafts) and chart.harms[cell]
    moves = {
        partial(_onward, hands, view, course, rafts): 1.5 if is_afloat else 6.0,
        partial(_run_up, hands, view, course, hurdle): 3.0 * bool(hurdle) * (not is_afloat),
        partial(_step_aside, hands, view, is_afloat): 5.0 if is_afloat else 1.5,
        partial(_bide, hands, view, course): 4.0 if is_afloat else 1.5 if rafts else 0.3,
    }
    gate = next((it for it in course if chart.bars[it] == Bar.DOOR and _is_shut(view, it)), 0)
    if is_pressed and chance.random() < 0.5 and (feed := view.feed_for(gate, cell)):
        mouth = next((n for n, it in enumerate(feed) if chart.bars[it] == Bar.DANGER), 0)
        if _RUN_UP < mouth < _AHEAD:
            return _bail_out(hands, view, feed, mouth)
    if is_pressed and not hurdle and chance.random() < 0.6:
        return _onward(hands, view, course, rafts)
    return chance.choices(list(moves), list(moves.values()))[0]()


def _style(hands: Hands, view: View, course: list[int], rafts: list[int]) -> Style:
    chance, chart = hands.chance, view.chart
    forms: list[Form | None] = [*view.able(lambda each: not each.flies), None]
    odds = [_odds_of(view, each) for each in forms]
    ahead = takewhile(lambda it: chart.bars[it] != Bar.DOOR, course)
    if any(chart.bars[it] == Bar.GRATE or chart.harms[it] for it in ahead):  # so it has to change
        envoys = list(filter(hands.world.is_alive, view.envoys))
        is_busy = (it and any(view.leaves(it, each) for each in envoys) for it in forms)
        odds = [each * (0.05 if it else 1.0) for each, it in zip(odds, is_busy, strict=True)]
    left = view.slope[chart.cell_at(*hands.at)]
    rafts = [each for each in rafts if view.slope[chart.cell_of(each)] < left - 0.5]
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
    return 5.0 if dashes(ground) and any(each.flies for each in view.forms) else 1.0


def _onward(hands: Hands, view: View, course: list[int], rafts: list[int]) -> Deed:
    yield from race(hands, view, course, _style(hands, view, course, rafts))


def _run_up(hands: Hands, view: View, course: list[int], hurdle: int) -> Deed:
    """Back off along a row or a column, and come at the hurdle square on."""
    chart, chance, cars = view.chart, hands.chance, view.able(lambda each: each.rams)
    dashers = view.able(dashes)
    edge, back = take_off(view, course[hurdle - 1 :], chance, chart.is_footing)
    run = chart.run(edge, back)[: chance.choice((6, 9, None))]
    if dashers and (len(run) < 6 or not cars or chance.random() < 0.3):
        cars, run = dashers, run[:2]
    if not (cars and run):
        return
    yield from hands.become((view.able(is_nimble) or cars)[0])
    yield from hands.line(hands.at, chart.centre(run[len(run) // 3]))
    yield from hands.line(hands.at, chart.centre(run[-1]))
    yield from hands.hold(hands.towards(chart.centre(edge)), 0.25 if len(run) > 2 else 0.05)
    style = _style(hands, view, [], [])._replace(ground=cars[0], seconds=4.0)
    yield from race(
        hands, view, [*run[::-1], edge, *course_beyond(view, edge, back, chance)], style
    )


def _bail_out(hands: Hands, view: View, feed: list[int], mouth: int) -> Deed:
    """Let the car go on through a danger to its switch, and make for the door."""
    chart, chance = view.chart, hands.chance
    if not (cars := view.able(lambda each: each.rams)):
        return
    short = chance.uniform(1.8, 3.5) * chart.size
    for keys in race(hands, view, feed[: mouth + 4], Style(cars[0], sight=6)):
        if gap(hands.at, chart.centre(feed[mouth])) < short:
            break
        yield keys
    yield from hands.become(chance.choice(view.able(is_nimble) or view.forms), keeps_on=False)
    course = descent(chart, view.slope, chart.cell_at(*hands.at), _AHEAD)
    yield from race(hands, view, course, Style(None, seconds=1.2))


def _step_aside(hands: Hands, view: View, is_afloat: bool) -> Deed:
    chance = hands.chance
    forms = view.able(is_nimble if is_afloat or chance.random() < 0.5 else lambda it: not it.flies)
    yield from hands.become(chance.choice(forms)) if forms else ()
    keys = hands.tilt(*direction(45.0 * chance.randrange(8)))
    yield from hands.hold(keys, chance.uniform(0.1, 0.5 if is_afloat else 0.9))
    yield from hands.wait(chance.choice((0.3, 1.0)) * is_afloat)


def _bide(hands: Hands, view: View, course: list[int]) -> Deed:
    """Stand still: thin for a grate that is coming, or shooting at what is."""
    chart, chance, form = view.chart, hands.chance, view.form_of(hands.body)
    bars = {chart.bars[each]: each for each in course[7:0:-1]}
    forms = view.able(is_nimble)
    if Bar.GRATE in bars and chance.random() < 0.7:
        forms = view.able(chart.fits_grates)
    elif Bar.BREAKABLE in bars and chance.random() < 0.7:
        forms = view.able(lambda each: each.shoots)
    if forms and (form.rams or chance.random() < 0.8):
        yield from hands.wait(0.15)
        yield from hands.become(form := forms[0], keeps_on=False)
    if form.shoots and Bar.BREAKABLE in bars and (nimble := view.able(is_nimble)):
        x, y = hands.at
        to_x, to_y = direction(90.0 * chance.randrange(4))
        aim = x + 1e3 * to_x, y + 1e3 * to_y
        yield from hands.hold(("fire", pointer_at(aim)), 0.05)
        yield from hands.become(nimble[0], aim, keeps_on=False)
    yield from hands.wait(chance.choice((0.3, 0.6, 1.5)))
