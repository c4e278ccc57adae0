"""The feat of wearing a foe down with a car, by rehearsal: dodge, trip it up, and ram it."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat
from game.bots.feats.grid import Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.rehearsal import Verdict, rehearse
from game.bots.feats.view import View
from game.bots.forms.abilities import Form
from game.bots.measures import distance, health_left, point_of
from game.components import Health, Velocity
from game.engine.traits import Harms, Resists
from game.systems.room import Point
from game.util.trig import direction, hypot

_HARM, _HEART, _SECOND, _EXPOSED = 1.0, 5.0, 0.3, 1.5  # points
_NEAR, _RUN_UP, _ROLL = 30, 6.5, 10  # tiles
_PATIENCE = 2500  # ticks


def duels(view: View) -> Iterator[Feat]:
    grid, world = view.grid, view.world
    if not view.changes_freely or not (cars := view.available.ramming):
        return
    quarry, has_a_gun = view.sites.quarry, view.available.shooting
    for foe in quarry:
        is_open = world.has(foe, Velocity) or _is_exposed(view, cars[0], foe)
        is_armoured = any(each.least > 1 for each in world.traits_of(foe, Resists))
        appeal = 1.0 if not is_open or (has_a_gun and not is_armoured) else 10.0
        wants_weight = any(
            it.least > 1 and not it.shots_only for it in world.traits_of(foe, Resists)
        )
        is_suited = _is_exposed(view, cars[0], foe) and (
            wants_weight or _has_floor_round(view, foe)
        )
        if has_a_gun and not is_suited:
            continue
        appeal *= 0.2 if has_a_gun and not wants_weight and grid.is_pit[grid.cell_of(foe)] else 1.0
        if grid.distance(grid.cell_of(foe), view.cell) < _NEAR and _is_in_range(view, foe):
            name = "duel", foe, world.get(foe, Health).points
            yield Feat(name, appeal / len(quarry) ** 2, partial(_duel, car=cars[0], foe=foe))


def _has_floor_round(view: View, foe: int) -> bool:
    grid, cell = view.grid, view.grid.cell_of(foe)
    lanes = (grid.lane(cell, side, int(_RUN_UP), Obstacle.BREAKABLE) for side in grid.sides)
    return any(sum(not grid.harms[it] for it in lane) == int(_RUN_UP) for lane in lanes)


def _is_in_range(view: View, foe: int) -> bool:
    grid, cell = view.grid, view.grid.cell_of(foe)
    lanes = (grid.lane(cell, side, _ROLL) for side in grid.sides)
    return any(it in view.reach and grid.is_footing(it) for lane in lanes for it in lane)


def _is_exposed(view: View, car: Form, foe: int) -> bool:
    blows = view.world.registry.traits.of(car.blueprint.components, Harms)
    points = max((each.points for each in blows), default=0)
    return all(it.shots_only or it.least <= points for it in view.world.traits_of(foe, Resists))


def _duel(hands: Hands, car: Form, foe: int) -> Routine:
    view, world = hands.look(), hands.world
    ground, was_exposed = dict(world.tiles.changed), _is_exposed(view, car, foe)

    def judge() -> Verdict | None:
        if not view.grid.bears(*hands.at):
            return None
        left = health_left(world, foe)
        points = _HEART * hands.health - _HARM * left + _SECOND * world.time
        points += _EXPOSED * (not was_exposed and _is_exposed(view, car, foe))
        district = view.grid.district(view.grid.cell_at(*hands.at), 3)
        is_over = not world.is_alive(foe) or world.tiles.changed != ground
        return Verdict(points, (district, world.time // 0.6, left, hands.health), is_over)

    def move() -> Routine:
        is_open = world.is_alive(foe) and _is_exposed(view, car, foe)
        moves = {
            _charge(hands, view, car, foe): 6.0 * is_open,
            _shift(hands, view): 3.0,
            _coil(hands, view): 1.0 * (not is_open),
            hands.wait(0.6): 1.5,
        }
        return hands.chance.choices(list(moves), list(moves.values()))[0]

    yield from rehearse(hands, move, judge, _PATIENCE)
    yield from hands.wait(0.0 if world.is_alive(foe) else 3.0)


def _spot_near(hands: Hands, view: View, centre: Point, least: float, most: float) -> Point:
    """On firm ground, so many tiles from a place; of several, the nearest to the player."""
    grid, chance, spots = view.grid, hands.chance, []
    for _ in range(12):
        (x, y), far = direction(chance.uniform(0, 360)), chance.uniform(least, most) * grid.size
        spots.append((centre[0] + x * far, centre[1] + y * far))
    spots = [each for each in spots if grid.is_footing(grid.cell_at(*each))]
    return min(spots[:4], key=lambda each: distance(each, hands.at), default=hands.at)


def _shift(hands: Hands, view: View) -> Routine:
    forms = view.available.that(lambda each: not (each.flies or each.skin))
    yield from hands.become(hands.chance.choice(forms))
    yield from hands.line(hands.at, _spot_near(hands, view, hands.at, 2, 9), short=15.0)


def _coil(hands: Hands, view: View) -> Routine:
    """Stand in a ring of skin."""
    snakes, walkers = view.available.with_skin, view.available.nimble
    if snakes and walkers:
        yield from hands.become(snakes[0])
        centre, start = hands.at, hands.chance.uniform(0, 360)
        for turn in range(0, 360, 45):
            yield from hands.hold(hands.tilt(*direction(start + turn)), 0.15)
        yield from hands.become(walkers[0])
        yield from hands.linger_at(centre, hands.chance.choice((0.5, 2.0)))


def _charge(hands: Hands, view: View, car: Form, foe: int) -> Routine:
    """It gets out before harmful ground, and now and then sooner."""
    world, grid, chance, walkers = hands.world, view.grid, hands.chance, view.available.nimble
    room = distance(hands.at, there := point_of(world, foe)) / grid.size
    if room < _RUN_UP or chance.random() < 0.4:
        yield from hands.become(walkers[0]) if walkers else ()
        least = _RUN_UP + chance.choice((0, 3, 6))
        yield from hands.line(
            hands.at, _spot_near(hands, view, there, least, least + 4), short=10.0
        )
    lead, bails_at = chance.choice((0.0, 0.5, 1.0)), chance.choice((0, 0, 3, 5)) * grid.size
    for tick in range(world.ticks(2.5)):
        if not world.is_alive(foe):
            return
        (x, y), (speed_x, speed_y), (to_x, to_y) = hands.at, hands.velocity, point_of(world, foe)
        pace, far = world.find(foe, Velocity) or Velocity(), distance((x, y), (to_x, to_y))
        seconds = lead * far / max(hypot(speed_x, speed_y), car.pace)
        if far < bails_at or not grid.bears(x + 0.16 * speed_x, y + 0.16 * speed_y):
            break
        if tick > world.ticks(0.8) and speed_x * (to_x - x) + speed_y * (to_y - y) < 0:
            return
        keys = hands.towards((to_x + pace.x * seconds, to_y + pace.y * seconds))
        yield (*keys, f"morph({car.number})") if tick > world.ticks(0.05) else keys
    yield from hands.become(walkers[0], keeps_on=False) if walkers else ()
    yield from hands.hold(hands.tilt(-speed_x, -speed_y), 0.2)
    yield from hands.wait(0.7)
