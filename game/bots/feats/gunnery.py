"""Standing one's ground with a gun: what to fire at, where it will be, and how not to be hit."""

from functools import partial

from game.bots.aiming import pointer_at
from game.bots.body import harm_of
from game.bots.feats.controller import Routine
from game.bots.feats.dodging import carefully, until_it_works
from game.bots.feats.firing_spots import RANGE, Spot, is_in_sight
from game.bots.feats.hands import Hands
from game.bots.forms.abilities import Form
from game.bots.measures import distance, health_of_others, point_of
from game.components import Health, Position, Velocity
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import Pursues, Resists, Shoots, Supplies
from game.engine.world import World
from game.systems.room import Point
from game.util.trig import direction, heading_of

_MOST_TARGETS = 6
_LOOKS_ROUND, _SWAYS = 0.2, 1.3  # s
_UPON_IT = 130.0  # px


def vulnerable_to(world: World, form: Form, things: list[int]) -> list[int]:
    """Those that its shots would harm."""
    guns = world.registry.traits.of(form.blueprint.components, Shoots)
    points = max((it.points for gun in guns for it in harm_of(world, gun.prefab)), default=1)
    return [
        each
        for each in things
        if world.has(each, Health)
        and all(it.least <= points for it in world.traits_of(each, Resists))
    ]


def dig_in(hands: Hands, snake: Form, spot: Point, foe: Point) -> Routine:
    """Go half round the spot, on the foe's side, so that the next change leaves a rampart."""
    grid, bearing = hands.look().grid, heading_of(foe[0] - spot[0], foe[1] - spot[1])
    turn, radius = hands.chance.choice((30, -30)), snake.skin / 3.2
    ways = (direction(bearing + turn * step) for step in range(-3, 4))
    arc = [(spot[0] + x * radius, spot[1] + y * radius) for x, y in ways]
    arc = [each for each in arc if not grid.obstacles[grid.cell_at(*each)]] or [spot]
    cells = [grid.cell_at(*each) for each in (arc[0], spot)]
    yield from hands.go([next((it for it in cells if grid.is_footing(it)), cells[1])], snake)
    yield from until_it_works(hands, partial(_slither, hands, arc), times=3)


def _slither(hands: Hands, points: list[Point]) -> Routine:
    hurry = (BUILT_IN_SPECIAL,) * (hands.chance.random() < 0.6)
    yield from hands.linger_at(hands.at, hands.chance.choice((0.0, 0.0, 0.3, 0.6)))
    for point in points:
        yield from hands.line(hands.at, point, short=10.0, keys=hurry)


def fire(hands: Hands, form: Form, spot: Spot, target: int, patience: float) -> Routine:
    """At the target and at any foe in sight, until that has done no harm for so many seconds."""
    world, began = hands.world, hands.world.time
    speed = max(it.speed for it in world.registry.traits.of(form.blueprint.components, Shoots))

    (x, y), there = spot.point, spot.portal or (hands.where(target) if spot.sway else spot.point)
    # It sways along its line of fire at a portal, so as to keep its aim, and else across it.
    bearing = heading_of(there[0] - x, there[1] - y) + (0 if spot.portal else 90)

    def task() -> Routine:
        left, harmed_at = health_of_others(world), world.time
        yield from hands.become(form)
        while world.time < harmed_at + patience:
            mark = _foe_to_shoot(hands, form, target, is_seen=bool(spot.portal))
            if target and not (mark or world.is_alive(target)):
                return
            aim = spot.portal if mark == target else None
            aim = aim or (_ahead_of(world, mark, hands.at, speed) if mark else None)
            hands.headway = 2 * (world.time - began)
            hands.also = ("fire", pointer_at(aim)) if aim else ()
            x, y = direction(bearing + 180 * ((world.time - began) // _SWAYS % 2))
            point = spot.point[0] + x * spot.sway, spot.point[1] + y * spot.sway
            yield from hands.linger_at(point, _LOOKS_ROUND)
            left, before = health_of_others(world), left
            harmed_at = world.time if left < before else harmed_at

    hands.headway = 0.0
    yield from carefully(hands, task)
    hands.also = ()


def _foe_to_shoot(hands: Hands, form: Form, target: int, is_seen: bool) -> int:
    """The target, unless a chaser is upon it. Or else the nearest foe in sight, or 0."""
    world, (x, y), traits = hands.world, hands.at, hands.world.registry.traits
    is_foe = traits.mask(world, Supplies, by="death") | traits.mask(world, Pursues)
    rows = (is_foe & world.mask_with(Health, Position)).nonzero()[0]
    places = world.records(Position)[rows]
    gaps = (places["x"] - x) ** 2 + (places["y"] - y) ** 2
    foes: list[int] = world.entity_at[rows[gaps.argsort(kind="stable")[:_MOST_TARGETS]]].tolist()
    foes = [e for e in vulnerable_to(world, form, foes) if is_in_sight(world, (x, y), e)]
    if foes and distance((x, y), point_of(world, foes[0])) < _UPON_IT:
        return foes[0]
    if world.is_alive(target) and (is_seen or is_in_sight(world, (x, y), target)):
        return target
    return next(
        (e for e in foes if distance((x, y), point_of(world, e)) < RANGE * world.tiles.size), 0
    )


def _ahead_of(world: World, mark: int, gun: Point, speed: float) -> Point:
    (x, y), velocity = point_of(world, mark), world.find(mark, Velocity) or Velocity()
    seconds = distance(gun, (x, y)) / speed + _LOOKS_ROUND / 2
    return x + velocity.x * seconds, y + velocity.y * seconds
