"""The stick that takes a walker along a way of tiles, on and off rafts, or into a crate."""

from math import hypot, inf, sqrt

from game.bots.body import walk_of
from game.bots.puzzles.board import Board, centre_of, each_of, moved, tile_at, tile_of
from game.components import Collider, Friction, Position, Velocity
from game.engine.traits import Carries
from game.engine.world import World
from game.physics.shapes import added, covers, shape_of
from game.systems.room import Point, reach_of

_ON_LINE = 0.1  # tiles from a row's or a column's middle, within which it may go along that
_STRIDE = 1.5  # px between the places of a crossing that are tried
_SLACK = 1.0  # px of a platform's margin that it does not count on
_CAUTION = 0.6  # share of the speed from which it could just stop, on slippery ground


def can_steer(world: World, body: int) -> bool:
    return bool(walk_of(world, body)) and world.has(body, Position) and world.has(body, Velocity)


def stick_towards(world: World, body: int, place: Point) -> Point:
    """It comes to rest there."""
    at, walk, velocity = world.get(body, Position), walk_of(world, body), world.get(body, Velocity)
    assert walk
    dx, dy = place[0] - at.x, place[1] - at.y
    feet, tile = world.find(body, Friction), world.tiles.at(at.x, at.y)
    is_grounded = feet is not None and not feet.is_lifted and tile is not None
    if is_grounded and world.tiles.kinds[tile or 0].friction:
        distance, most = hypot(dx, dy) or 1.0, walk.acceleration * world.dt
        rate = _CAUTION * sqrt(2 * walk.acceleration * distance) / distance
        x, y = dx * rate - velocity.x, dy * rate - velocity.y
    else:
        x, y, most = dx / world.dt, dy / world.dt, walk.speed
        if is_grounded:  # against a belt
            x, y = x - velocity.carry_x, y - velocity.carry_y
    scale = max(hypot(x, y), most) or 1.0
    return x / scale, y / scale


def stick_to_push(world: World, body: int, crate: int, to: Point) -> Point:
    """It gets in line first, and keeps in line, or a barrel would roll aside."""
    at, there = world.get(body, Position), world.get(crate, Position)
    length = hypot(to[0] - there.x, to[1] - there.y) or 1.0
    x, y = (to[0] - there.x) / length, (to[1] - there.y) / length
    aside = (at.x - there.x) * y - (at.y - there.y) * x
    ahead = world.tiles.size / 2 if abs(aside) < _SLACK else 0.0
    return stick_towards(world, body, (at.x - aside * y + ahead * x, at.y + aside * x + ahead * y))


def next_foothold(
    world: World, body: int, board: Board, rings: list[int], lanes: dict[int, int]
) -> Point:
    """Where to make for just now. `rings` are the tiles at each distance from the journey's end."""
    at, here, size = world.get(body, Position), tile_of(world, body), world.tiles.size
    if not board.spread(here) & board.afloat:
        return _next_on_land(world, at, board, rings)
    rafts = [each for each in world.near(at.x, at.y, 2 * size, Collider) if each in lanes]
    choices = [
        (distance_of(rings, lanes[raft]) + 0.5, (there.x, there.y))
        for raft in rafts
        if world.has(raft, Velocity)
        for there in [world.get(raft, Position)]
    ]
    if here & board.afloat:
        shore = here
        widest = max((reach_of(world.get(raft, Collider)) for raft in rafts), default=0.0)
        for _ in range(round(widest / size + 0.75)):
            shore = board.spread(shore)
        landings = each_of(shore & board.floor & ~board.afloat)
        choices += [(distance_of(rings, tile), centre_of(world, tile)) for tile in landings]
    else:
        onward = _next_on_land(world, at, board, rings)
        choices.append((distance_of(rings, board.spread(here) & ~board.afloat), onward))
    safe = (place for _, place in sorted(choices) if _is_safe(world, board, rafts, at, place))
    return next(safe, (at.x, at.y))


def distance_of(rings: list[int], tiles: int) -> float:
    """Of the nearest of them."""
    return next((index for index, ring in enumerate(rings) if ring & tiles), inf)


def _next_on_land(world: World, at: Position, board: Board, rings: list[int]) -> Point:
    """By the middles of tiles, since cutting a corner might shift a crate."""
    here = tile_at(world, at.x, at.y)
    (x, y), distance = centre_of(world, here), distance_of(rings, here)
    nearer = rings[int(distance) - 1] & ~board.afloat if 0 < distance < inf else 0
    for step in board.steps:
        aside = at.y - y if abs(step) == 1 else at.x - x
        if moved(here, step) & nearer and abs(aside) <= _ON_LINE * world.tiles.size:
            return centre_of(world, moved(here, step))
    return x, y


def _is_safe(world: World, board: Board, rafts: list[int], at: Position, to: Point) -> bool:
    decks = [
        (added(shape_of(world.get(raft, Collider)), (0, 0, max(each.margin - _SLACK, 0)), 0), there)
        for raft in rafts
        for each in world.traits_of(raft, Carries)
        for there in [world.get(raft, Position)]
    ]
    count = int(hypot(to[0] - at.x, to[1] - at.y) / _STRIDE) + 1
    for index in range(1, count + 1):
        x, y = at.x + (to[0] - at.x) * index / count, at.y + (to[1] - at.y) * index / count
        is_ashore = tile_at(world, x, y) & board.floor & ~board.afloat
        if not is_ashore and not any(covers(deck, x - it.x, y - it.y) for deck, it in decks):
            return False
    return True
