"""Feats with a gun: shooting something, and leaving a sentry to keep doing so."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import islice
from typing import Any

from game.bots.aiming import pointer_at
from game.bots.feats.chart import Bar
from game.bots.feats.feat import Feat
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.journeys import furthest
from game.bots.feats.view import View
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.bots.tactics import Keys
from game.components import Collider, Health
from game.engine.traits import Belongs
from game.systems.room import Point

_RANGE, _SHOT = 22, 4.0  # tiles, and px of radius
_MOST_TARGETS, _RAYS = 10, 96  # of one sort, and round each
_BURST = 1.2  # s, after which it gives up on what takes no harm


def shots(view: View) -> Iterator[Feat]:
    world, chart, sites = view.world, view.chart, view.sites
    if not (guns := view.able(lambda each: each.shoots)):
        return
    walls = [chart.things[c] for c in view.course if chart.bars[c] == Bar.BREAKABLE]
    walls += [e for c, e in chart.things.items() if chart.bars[c] == Bar.BREAKABLE]
    bullseyes = {
        it.entity: view.need(it) for it in sites.switches if it.is_for_shots and not it.is_kept
    }
    foes = [each for each in sites.foes if world.has(each, Health)]
    for targets, to_shoot, to_post in (
        (list(bullseyes), 10.0 if sites.has_sentry else 6.0, 10.0),
        (sites.quarry, 6.0, 1.5),
        (foes, 1.5, 0.4),
        (walls, 2.0, 0.0),
    ):
        nearest = sorted(set(targets), key=lambda e: (chart.gap(chart.cell_of(e), view.cell), e))
        for target in nearest[:_MOST_TARGETS]:
            near = 1 / (1 + (chart.gap(chart.cell_of(target), view.cell) / _RANGE) ** 3)
            near *= 4.0 if chart.cell_of(target) in view.course else 1.0
            near *= bullseyes.get(target, 1.0)
            if near < 0.03 or not (spots := _spots(view, target)):
                continue
            aimed: dict[str, Any] = {"form": guns[0], "target": target, "spots": spots}
            yield Feat(("shoot", target), to_shoot * near, partial(_shoot, **aimed))
            if guns[0].leaves_a_sentry and view.changes:
                yield Feat(("post", target), to_post * near, partial(_post, **aimed))


Spot = tuple[float, Point, Point | None]  # a cost, where to stand, and a portal to aim at


def _spots(view: View, target: int) -> list[Spot]:
    """From which a shot would hit it, straight or through a portal."""
    chart, there, spots = view.chart, point_of(view.world, target), list[Spot]()
    cell = chart.cell_of(target)
    ways = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if 3 in (abs(x), abs(y))]
    for x, y in ways:
        length = gap((0, 0), (x, y))
        spots += _along(view, there, (x / length, y / length), None, 4.0 * bool(x and y))
    for entrance, exit_ in chart.jumps.items():
        out, portal = chart.centre(exit_), chart.centre(entrance)
        if 0 < chart.gap(exit_, cell) < _RANGE and _is_in_sight(view, out, target):
            way = (out[0] - there[0]) / gap(out, there), (out[1] - there[1]) / gap(out, there)
            spots += _along(view, portal, way, portal, 0.0)
    return spots


def _along(view: View, start: Point, way: Point, portal: Point | None, cost: float) -> list[Spot]:
    chart, spots = view.chart, list[Spot]()
    for tiles in range(2, _RANGE):
        point = start[0] + way[0] * tiles * chart.size, start[1] + way[1] * tiles * chart.size
        if chart.bars[cell := chart.cell_at(*point)] > Bar.GRATE:
            break
        if cell in view.reach and not chart.bars[cell]:
            spots.append((view.reach[cell].cost + cost, point, portal))
    return spots if not spots or view.world.is_clear(*start, *spots[0][1]) else []


def _is_in_sight(view: View, point: Point, target: int) -> bool:
    world = view.world
    ray = world.ray(*point, *point_of(world, target), _SHOT)
    for each in ray.entities:
        shape = world.get(each, Collider)
        if each == target or (shape.solid and not (shape.gap or world.traits_of(each, Belongs))):
            return each == target
    return False


def _take_post(
    hands: Hands, form: Form, target: int, spots: list[Spot], lands: bool
) -> Generator[Keys, None, Point | None]:
    """One that `lands` needs ground there, or else a skin that it has come out on.

    Returns the portal to aim at, if any.
    """
    view, chance = hands.look(), hands.chance
    chart, room = view.chart, view.chart.room_for(form)
    whim = chance.choice((2.0, 10.0, 30.0))

    def cost(spot: Spot) -> float:
        return (
            spot[0] + whim * chance.random() + 40.0 * lands * chart.harms[chart.cell_at(*spot[1])]
        )

    ranked = (each for each in sorted(spots, key=cost) if room[chart.cell_at(*each[1])])
    clear = (s for s in islice(ranked, _RAYS) if s[2] or _is_in_sight(view, s[1], target))
    if not (spot := next(clear, None)):
        raise Stuck("nowhere has a view of that")
    cell, piers = chart.cell_at(*spot[1]), view.able(lambda each: each.skin and each.span)
    if lands and chart.harms[cell] and piers:
        yield from hands.go([cell], piers[0])
        yield from hands.become(form, keeps_on=False)
    else:
        yield from hands.go([cell], form)
    yield from hands.settle(spot[1])
    return spot[2]


def _shoot(hands: Hands, form: Form, target: int, spots: list[Spot]) -> Deed:
    """Until it dies. What cannot die may hold a door open, so it goes on, still firing."""
    world, least, waited = hands.world, float("inf"), 0
    portal = yield from _take_post(hands, form, target, spots, lands=False)
    while world.is_alive(target) and waited < world.ticks(_BURST):
        health = world.find(target, Health)
        least, waited = (health.points, 0) if health and health.points < least else (least, waited)
        waited += 1
        hands.also = "fire", pointer_at(portal or point_of(world, target))
        yield hands.also
    if world.is_alive(target) and not world.has(target, Health):
        view = hands.look()
        yield from hands.follow(view, furthest(view, view.stops))


def _post(hands: Hands, form: Form, target: int, spots: list[Spot]) -> Deed:
    portal = yield from _take_post(hands, form, target, spots, lands=True)
    if hands.world.is_alive(target):
        aim = portal or point_of(hands.world, target)
        yield from hands.shed(aim)
        yield from hands.wait(0.6 + gap(hands.at, aim) / 300 + 0.6 * bool(portal))
