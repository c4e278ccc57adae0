"""Feats with a gun: shooting something, and leaving a sentry to keep doing so."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import islice
from typing import Any

from game.bots.aiming import pointer_at
from game.bots.feats.controller import Routine
from game.bots.feats.duties import assign_newest_husk
from game.bots.feats.feat import Feat
from game.bots.feats.firing_spots import RANGE, Spot, is_in_sight, spots_for
from game.bots.feats.grid import Obstacle
from game.bots.feats.gunnery import dig_in, fire, vulnerable_to
from game.bots.feats.hands import Hands
from game.bots.feats.journeys import furthest
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.keys import Keys
from game.bots.measures import distance, health_left, point_of
from game.components import Health
from game.engine.traits import Pursues, Shoots, Travels

_MOST_TARGETS, _MOST_SPOTS = 6, 96  # of one sort, and round each
_BURST, _BURST_IN_A_PORTAL = 2.6, 7.0  # s, after which it gives up on what takes no harm
_NARROWS, _A_DASH = 4, 12  # tiles, the second from a gun to the door that it holds open
_TOUGH = 20  # health, for which a second gun is worth its while
_SWAY = 55.0  # px
_LULL, _ABOUT = 5.0, 10  # s, and tiles


def shots(view: View) -> Iterator[Feat]:
    world, grid, sites = view.world, view.grid, view.sites
    if not (guns := view.available.shooting):
        return
    walls = [e for c, e in grid.things.items() if grid.obstacles[c] == Obstacle.BREAKABLE]
    bullseyes = {
        it.entity: view.need(it) for it in sites.switches if it.is_for_shots and not it.is_kept
    }
    barred = view.barred[:_NARROWS]
    beside = [cell + side for cell in barred for side in grid.sides]  # it may be too wide
    ahead = {grid.things.get(cell) for cell in view.course + beside}
    for targets, to_shoot, to_post in (
        (list(bullseyes), 10.0 if sites.has_sentry else 6.0, 10.0),
        (vulnerable_to(world, guns[0], sites.quarry), 8.0, 10.0 if sites.wards else 1.5),
        (vulnerable_to(world, guns[0], sites.foes), 0.8, 0.2),
        (vulnerable_to(world, guns[0], walls), 0.6, 0.0),
    ):
        gaps = {each: grid.distance(grid.cell_of(each), view.cell) for each in targets}
        for target in sorted(gaps, key=lambda e: (e not in ahead, gaps[e], e))[:_MOST_TARGETS]:
            urgency = 12.0 / max(to_shoot, 1) if target in ahead else 1.0
            appeal = bullseyes.get(target, urgency) / _crowd(targets)
            if appeal < 0.1 or gaps[target] > 3 * RANGE:
                continue
            aimed: dict[str, Any] = {"form": guns[0], "target": target}
            can_post = bool(guns[0].leaves_a_sentry and view.changes)
            if spots := spots_for(view, target):
                appeal /= 1 + (min(it.cost for it in spots) / RANGE / 1.5) ** 2
                shoot, post = (partial(each, spots=spots, **aimed) for each in (_shoot, _post))
                yield Feat(
                    ("shoot", target),
                    to_shoot * appeal * _use_of_a_shot(view, target, spots),
                    shoot,
                )
                is_a_siege = health_left(world, target) > _TOUGH
                appeal *= 4.0 if is_a_siege and not world.traits_of(target, Travels) else 1.0
                yield Feat(("post", target), to_post * appeal * can_post, post)
            elif (
                can_post
                and target in bullseyes
                and (spots := spots_for(view, target, Obstacle.CRATE))
            ):
                post = partial(_post, spots=spots, is_early=True, **aimed)
                yield Feat(("post", target), appeal * (8.0 if view.changes > 0 else 0.5), post)
    coming = vulnerable_to(world, guns[0], [e for e in sites.foes if world.traits_of(e, Pursues)])
    if (coming := [each for each in coming if grid.cell_of(each) in view.reach]) or sites.wards:
        appeal = 12.0 if set(coming) & set(sites.quarry) else 5.0 if sites.wards else 1.0
        yield Feat("hold out", appeal, partial(_hold_out, form=guns[0]))


def _use_of_a_shot(view: View, target: int, spots: list[Spot]) -> float:
    """Little for a switch whose door would shut long before the player came to it."""
    grid, links = view.grid, [it.links for it in view.sites.switches if it.entity == target]
    doors = [grid.centre(cell) for cell, link in grid.doors.items() if links and link in links[0]]
    is_near = any(distance(it.point, door) < _A_DASH * grid.size for door in doors for it in spots)
    return 1.0 if is_near or not doors else 0.1


def _crowd(targets: list[int]) -> float:
    """Each of a swarm matters little."""
    return max(len(targets) / _MOST_TARGETS / 2, 1.0)


def _choose_spot(
    hands: Hands, form: Form, target: int, spots: list[Spot], lands: bool, is_early: bool = False
) -> Spot:
    view, chance = hands.look(), hands.chance
    grid, room = view.grid, view.grid.room_for(form)
    jitter = chance.choice((2.0, 10.0, 30.0))
    hands.where(target)  # it may have gone during a pause

    def cost(spot: Spot) -> float:
        is_over_harm = grid.harms[grid.cell_at(*spot.point)]
        return spot.cost + jitter * chance.random() + 40.0 * lands * is_over_harm

    ranked = (each for each in sorted(spots, key=cost) if room[grid.cell_at(*each.point)])
    clear = (
        each
        for each in islice(ranked, _MOST_SPOTS)
        if each.portal or is_early or is_in_sight(view.world, each.point, target)
    )
    if not (spot := next(clear, None)):
        raise Stuck("nowhere has a view of that")
    return spot


def _take_post(
    hands: Hands, form: Form, target: int, spots: list[Spot], lands: bool, is_early: bool = False
) -> Generator[Keys, None, Spot]:
    """One that `lands` needs ground there, or else a skin that it has come out on."""
    spot, view = _choose_spot(hands, form, target, spots, lands, is_early), hands.look()
    grid = view.grid
    cell, piers = grid.cell_at(*spot.point), view.available.bridging
    if lands and grid.harms[cell] and piers:
        yield from hands.go([cell], piers[0])
        yield from hands.become(form, keeps_on=False)
    else:
        yield from hands.go([cell], form)
    yield from hands.settle(spot.point)
    return spot


def _shoot(hands: Hands, form: Form, target: int, spots: list[Spot]) -> Routine:
    """What cannot die may hold a door open, so it goes on, still firing."""
    world = hands.world
    view, is_hostile = hands.look(), bool(world.traits_of(target, Shoots))
    snakes = view.available.that(
        lambda it: it.skin and view.changes_freely and not view.is_needed(it)
    )
    if is_hostile and snakes and hands.chance.random() < 0.6:
        spot = _choose_spot(hands, form, target, spots, lands=True)
        yield from dig_in(hands, snakes[0], spot.point, spot.portal or hands.where(target))
        yield from hands.become(form, keeps_on=False)
    else:
        spot = yield from _take_post(hands, form, target, spots, lands=False)
        spot = spot._replace(sway=_SWAY * (hands.chance.random() < (0.7 if is_hostile else 0.3)))
    patience = _BURST_IN_A_PORTAL if spot.portal and world.has(target, Health) else _BURST
    yield from fire(hands, form, spot, target, patience)
    if world.is_alive(target) and not world.has(target, Health):
        hands.also = "fire", pointer_at(spot.portal or point_of(world, target))
        view = hands.look()
        yield from hands.follow(view, furthest(view, view.nodes))


def _hold_out(hands: Hands, form: Form) -> Routine:
    view = hands.look()
    room = view.grid.room_for(form)
    cells = [cell for cell, node in view.reach.items() if room[cell] and node.cost < _ABOUT]
    for ward in map(view.grid.cell_of, view.sites.wards[:1]):
        cells = [cell for cell in view.reach if room[cell] and view.grid.distance(cell, ward) < 2]
    cell = hands.chance.choice(cells or [view.cell])
    yield from hands.go([cell], form)
    yield from fire(hands, form, Spot(0.0, view.grid.centre(cell), None), 0, _LULL)


def _post(
    hands: Hands, form: Form, target: int, spots: list[Spot], is_early: bool = False
) -> Routine:
    """One that `is_early` fires at what is still in the way."""
    spot = yield from _take_post(hands, form, target, spots, True, is_early)
    if hands.world.is_alive(target):
        aim = spot.portal or point_of(hands.world, target)
        yield from hands.shed(aim)
        if is_early or hands.world.has(target, Health):
            assign_newest_husk(hands.world, ("sentry", target))
        if health_left(hands.world, target) > _TOUGH:
            yield from fire(hands, form, spot._replace(sway=_SWAY), target, _BURST_IN_A_PORTAL / 2)
        yield from hands.stay(0.6 + distance(hands.at, aim) / 300 + 0.6 * bool(spot.portal))
