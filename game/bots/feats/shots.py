"""Feats with a gun: shooting something, and leaving a sentry to keep doing so."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import islice
from typing import Any

from game.bots.aiming import pointer_at
from game.bots.body import harm_of
from game.bots.feats.care import carefully
from game.bots.feats.chart import Bar
from game.bots.feats.feat import Feat
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.journeys import furthest
from game.bots.feats.posts import post_newest
from game.bots.feats.sights import RANGE, Spot, is_in_sight, spots_for
from game.bots.feats.view import View
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.bots.tactics import Keys
from game.components import Health, Player, Position, Velocity
from game.engine.traits import Pursues, Resists, Shoots, Supplies
from game.engine.world import World
from game.systems.room import Point

_MOST_TARGETS, _RAYS = 6, 96  # of one sort, and round each
_BURST, _BURST_IN_A_PORTAL = 2.6, 7.0  # s, after which it gives up on what takes no harm
_LOOKS_ROUND, _LULL = 0.2, 5.0  # s
_UPON_IT, _ABOUT = 130.0, 10  # px, and tiles


def shots(view: View) -> Iterator[Feat]:
    world, chart, sites = view.world, view.chart, view.sites
    if not (guns := view.able(lambda each: each.shoots)):
        return
    walls = [e for c, e in chart.things.items() if chart.bars[c] == Bar.BREAKABLE]
    bullseyes = {
        it.entity: view.need(it) for it in sites.switches if it.is_for_shots and not it.is_kept
    }
    for targets, to_shoot, to_post in (
        (list(bullseyes), 10.0 if sites.has_sentry else 6.0, 10.0),
        (_frail(world, guns[0], sites.quarry), 8.0, 10.0 if sites.wards else 1.5),
        (_frail(world, guns[0], sites.foes), 0.8, 0.2),
        (_frail(world, guns[0], walls), 0.6, 0.0),
    ):
        gaps = {each: chart.gap(chart.cell_of(each), view.cell) for each in targets}
        ahead = {chart.things.get(cell) for cell in view.course}
        for target in sorted(gaps, key=lambda e: (e not in ahead, gaps[e], e))[:_MOST_TARGETS]:
            appeal = bullseyes.get(
                target, 12.0 / max(to_shoot, 1) if target in ahead else 1.0
            ) / _crowd(targets)
            if appeal < 0.1 or gaps[target] > 3 * RANGE:
                continue
            aimed: dict[str, Any] = {"form": guns[0], "target": target}
            can_post = bool(guns[0].leaves_a_sentry and view.changes)
            if spots := spots_for(view, target):
                appeal /= 1 + (min(it.cost for it in spots) / RANGE / 1.5) ** 2
                shoot, post = (partial(each, spots=spots, **aimed) for each in (_shoot, _post))
                yield Feat(("shoot", target), to_shoot * appeal, shoot)
                yield Feat(("post", target), to_post * appeal * can_post, post)
            elif can_post and target in bullseyes and (spots := spots_for(view, target, Bar.CRATE)):
                post = partial(_post, spots=spots, is_early=True, **aimed)
                yield Feat(("post", target), appeal * (8.0 if view.changes > 0 else 0.5), post)
    coming = _frail(world, guns[0], [e for e in sites.foes if world.traits_of(e, Pursues)])
    if (coming := [each for each in coming if chart.cell_of(each) in view.reach]) or sites.wards:
        appeal = 12.0 if set(coming) & set(sites.quarry) else 5.0 if sites.wards else 1.0
        yield Feat("hold out", appeal, partial(_hold_out, form=guns[0]))


def _crowd(targets: list[int]) -> float:
    """Each of a swarm matters little."""
    return max(len(targets) / _MOST_TARGETS / 2, 1.0)


def _frail(world: World, form: Form, things: list[int]) -> list[int]:
    """Those that its shots would harm."""
    guns = world.registry.traits.of(form.blueprint.components, Shoots)
    points = max((it.points for gun in guns for it in harm_of(world, gun.prefab)), default=1)
    return [
        each
        for each in things
        if world.has(each, Health)
        and all(it.least <= points for it in world.traits_of(each, Resists))
    ]


def _take_post(
    hands: Hands, form: Form, target: int, spots: list[Spot], lands: bool, is_early: bool = False
) -> Generator[Keys, None, Spot]:
    """One that `lands` needs ground there, or else a skin that it has come out on."""
    view, chance = hands.look(), hands.chance
    chart, room = view.chart, view.chart.room_for(form)
    whim = chance.choice((2.0, 10.0, 30.0))
    hands.where(target)  # it may have gone during a pause

    def cost(spot: Spot) -> float:
        is_over_harm = chart.harms[chart.cell_at(*spot.point)]
        return spot.cost + whim * chance.random() + 40.0 * lands * is_over_harm

    ranked = (each for each in sorted(spots, key=cost) if room[chart.cell_at(*each.point)])
    clear = (
        each
        for each in islice(ranked, _RAYS)
        if each.portal or is_early or is_in_sight(view.world, each.point, target)
    )
    if not (spot := next(clear, None)):
        raise Stuck("nowhere has a view of that")
    cell, piers = chart.cell_at(*spot.point), view.able(lambda each: each.skin and each.span)
    if lands and chart.harms[cell] and piers:
        yield from hands.go([cell], piers[0])
        yield from hands.become(form, keeps_on=False)
    else:
        yield from hands.go([cell], form)
    yield from hands.settle(spot.point)
    return spot


def _shoot(hands: Hands, form: Form, target: int, spots: list[Spot]) -> Deed:
    """What cannot die may hold a door open, so it goes on, still firing."""
    world = hands.world
    spot = yield from _take_post(hands, form, target, spots, lands=False)
    yield from _fire(
        hands,
        form,
        spot,
        target,
        _BURST_IN_A_PORTAL if spot.portal and world.has(target, Health) else _BURST,
    )
    if world.is_alive(target) and not world.has(target, Health):
        view, hands.also = (
            hands.look(),
            ("fire", pointer_at(spot.portal or point_of(world, target))),
        )
        yield from hands.follow(view, furthest(view, view.stops))


def _hold_out(hands: Hands, form: Form) -> Deed:
    view = hands.look()
    room = view.chart.room_for(form)
    cells = [cell for cell, stop in view.reach.items() if room[cell] and stop.cost < _ABOUT]
    for ward in map(view.chart.cell_of, view.sites.wards[:1]):
        cells = [cell for cell in view.reach if room[cell] and view.chart.gap(cell, ward) < 2]
    cell = hands.chance.choice(cells or [view.cell])
    yield from hands.go([cell], form)
    yield from _fire(hands, form, Spot(0.0, view.chart.centre(cell), None), 0, _LULL)


def _fire(hands: Hands, form: Form, spot: Spot, target: int, patience: float) -> Deed:
    """At the target and at any foe in sight, until that has done no harm for so many seconds."""
    world, began = hands.world, hands.world.time
    speed = max(it.speed for it in world.registry.traits.of(form.blueprint.components, Shoots))

    def task() -> Deed:
        left, harmed_at = _health_of_others(world), world.time
        yield from hands.become(form)
        while world.time < harmed_at + patience:
            mark = _mark(hands, form, target, is_seen=bool(spot.portal))
            if target and not (mark or world.is_alive(target)):
                return
            aim = spot.portal if mark == target else None
            aim = aim or (mark and _ahead_of(world, mark, hands.at, speed))
            hands.headway = 2 * (world.time - began)
            for keys in hands.linger_at(spot.point, _LOOKS_ROUND):
                yield (*keys, "fire", pointer_at(aim)) if aim else keys
            left, before = _health_of_others(world), left
            harmed_at = world.time if left < before else harmed_at

    hands.headway = 0.0
    yield from carefully(hands, task)


def _health_of_others(world: World) -> float:
    others = world.table(Health).present & ~world.table(Player).present
    return float(world.records(Health)["points"][others].sum())


def _mark(hands: Hands, form: Form, target: int, is_seen: bool) -> int:
    """The target, unless a chaser is upon it. Or else the nearest foe in sight, or 0."""
    world, (x, y), traits = hands.world, hands.at, hands.world.registry.traits
    is_foe = traits.mask(world, Supplies, by="death") | traits.mask(world, Pursues)
    rows = (is_foe & world.mask_with(Health, Position)).nonzero()[0]
    places = world.records(Position)[rows]
    gaps = (places["x"] - x) ** 2 + (places["y"] - y) ** 2
    foes = world.entity_at[rows[gaps.argsort(kind="stable")[:_MOST_TARGETS]]].tolist()
    foes = [e for e in _frail(world, form, foes) if is_in_sight(world, (x, y), e)]
    if foes and gap((x, y), point_of(world, foes[0])) < _UPON_IT:
        return foes[0]
    if world.is_alive(target) and (is_seen or is_in_sight(world, (x, y), target)):
        return target
    return next((e for e in foes if gap((x, y), point_of(world, e)) < RANGE * world.tiles.size), 0)


def _ahead_of(world: World, mark: int, gun: Point, speed: float) -> Point:
    (x, y), velocity = point_of(world, mark), world.find(mark, Velocity) or Velocity()
    seconds = gap(gun, (x, y)) / speed + _LOOKS_ROUND / 2
    return x + velocity.x * seconds, y + velocity.y * seconds


def _post(hands: Hands, form: Form, target: int, spots: list[Spot], is_early: bool = False) -> Deed:
    """One that `is_early` fires at what is still in the way."""
    spot = yield from _take_post(hands, form, target, spots, True, is_early)
    if hands.world.is_alive(target):
        aim = spot.portal or point_of(hands.world, target)
        yield from hands.shed(aim)
        if is_early or hands.world.has(target, Health):
            post_newest(hands.world, ("sentry", target))
        yield from hands.stay(0.6 + gap(hands.at, aim) / 300 + 0.6 * bool(spot.portal))
