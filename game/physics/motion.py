"""Moving every body through one tick."""

from game.components.body import BOUNCE, DIE, PASS, REBOUND, SLIDE
from game.physics import grid
from game.physics.arrays import (
    MAX_LEGS,
    Colliders,
    Flags,
    Grid,
    Ints,
    Paths,
    Positions,
    Record,
    Velocities,
    WallHits,
    unsigned,
)
from game.physics.compiler import helper, kernel
from game.physics.shapes import NEVER, Shape, shape_of, sign
from game.physics.tilemap import Terrain
from game.physics.walls import (
    SKIN,
    Hit,
    Move,
    first_body_hit,
    first_tile_hit,
    is_plainly_open,
    is_solid,
    map_size,
    shove,
    swept_bounds,
)
from game.util.limits import SPEED

# A rebound throws a whole move away, too harsh a price for brushing a round edge on the way past.
_REBOUND_GRAZE = 0.5  # px


@helper
def displacement(velocity: Record, seconds: float) -> tuple[float, float]:
    x = min(max(velocity.x + velocity.push_x + velocity.carry_x, -SPEED), SPEED)
    y = min(max(velocity.y + velocity.push_y + velocity.carry_y, -SPEED), SPEED)
    return x * seconds, y * seconds


@helper
def deflect(velocity: Record, normal_x: float, normal_y: float, share: float) -> None:
    """Take away `share` of the velocity along the normal: 1 slides, 2 reflects."""
    own = share * (velocity.x * normal_x + velocity.y * normal_y)
    pushed = share * (velocity.push_x * normal_x + velocity.push_y * normal_y)
    velocity.x -= own * normal_x
    velocity.y -= own * normal_y
    velocity.push_x -= pushed * normal_x
    velocity.push_y -= pushed * normal_y
    carried = share * (velocity.carry_x * normal_x + velocity.carry_y * normal_y)
    velocity.carry_x -= carried * normal_x
    velocity.carry_y -= carried * normal_y


@helper
def reverse(velocity: Record, restitution: float) -> None:
    velocity.x *= -restitution
    velocity.y *= -restitution
    velocity.push_x *= -restitution
    velocity.push_y *= -restitution


@helper
def _way_round(terrain: Terrain, shape: Shape, move: Move, hit: Hit) -> tuple[float, float]:
    """The sidestep that clears the tile's corner, for a move that is square on to the tile."""
    x, y, dx, dy = move
    column, row, size = hit[3], hit[4], terrain.tile_size
    from_x, from_y = x - (column + 0.5) * size, y - (row + 0.5) * size
    if abs(dy) < abs(dx) * 1e-6 and not is_solid(terrain, column, row + int(sign(from_y))):
        return 0.0, sign(from_y) * (size / 2 + shape[1] + shape[2]) - from_y
    if abs(dx) < abs(dy) * 1e-6 and not is_solid(terrain, column + int(sign(from_x)), row):
        return sign(from_x) * (size / 2 + shape[0] + shape[2]) - from_x, 0.0
    return 0.0, 0.0


@helper
def _meet_head_on(velocity: Record, collider: Record, normal_x: float, normal_y: float) -> None:
    """A solid body that another has hit bounces now, before that one is gone from its way."""
    x, y = displacement(velocity, 1.0)
    if collider.on_wall == BOUNCE and x * normal_x + y * normal_y > 0.0:
        deflect(velocity, normal_x, normal_y, 1.0 + collider.restitution)


@helper
def _sweep(
    terrain: Terrain,
    solids: Grid,
    positions: Positions,
    colliders: Colliders,
    row: int,
    velocities: Velocities,
    has_velocity: Flags,
    dt: float,
    paths: Paths,
    wall_hit: Record,
) -> None:
    """Fill in one body's path, leg by leg, and the first wall that it hit."""
    position, collider, path = positions[row], colliders[row], paths.by_row[row]
    velocity, shape, time = velocities[row], shape_of(collider), 0.0
    aside_x, aside_y = 0.0, 0.0  # what a nudge still has to go
    if solids.classes[0].next and not collider.solid:
        aside_x, aside_y = shove(solids, positions, colliders, paths, row)
        if aside_x != 0.0 or aside_y != 0.0:
            hit = first_tile_hit(terrain, shape, (position.x, position.y, aside_x, aside_y))
            path.dx = aside_x * min(hit[0], 1.0) + hit[1] * SKIN
            path.dy = aside_y * min(hit[0], 1.0) + hit[2] * SKIN
            aside_x, aside_y = 0.0, 0.0
    for _ in range(MAX_LEGS):
        dx, dy = displacement(velocity, (1.0 - time) * dt)
        span = 1.0 - time  # the share of the tick that this leg would take
        aside, ahead = abs(aside_x + aside_y), abs(dx) + abs(dy)
        if ahead == 0.0:
            return
        if aside > 0.0:
            length = min(aside, ahead)
            dx, dy, span = aside_x / aside * length, aside_y / aside * length, span * length / ahead
        move = (position.x + path.dx, position.y + path.dy, dx, dy)
        hit, other = first_tile_hit(terrain, shape, move), -1
        if solids.classes[0].next:
            graze = _REBOUND_GRAZE if collider.on_wall == REBOUND else 0.0
            body_hit = first_body_hit(terrain, solids, positions, colliders, row, move, graze)
            if body_hit[0] < hit[0]:
                hit, other = body_hit, body_hit[3]
        share, normal_x, normal_y = min(hit[0], 1.0), hit[1], hit[2]
        path.dx += dx * share + normal_x * SKIN
        path.dy += dy * share + normal_y * SKIN
        if hit[0] == NEVER and aside == 0.0:
            return
        time += span * share
        turn = paths.turns[path.first_turn + path.turns]
        turn.time, turn.dx, turn.dy = time, path.dx, path.dy
        path.turns += 1
        if aside > 0.0:
            aside_x, aside_y = 0.0, 0.0
            continue
        if collider.on_wall == SLIDE and other < 0:
            aside_x, aside_y = _way_round(terrain, shape, move, hit)
            if 0.0 < abs(aside_x + aside_y) <= collider.nudge:
                continue
            aside_x, aside_y = 0.0, 0.0
        if wall_hit.row < 0:
            wall_hit.row, wall_hit.other_row = row, other
            wall_hit.tile_column, wall_hit.tile_row = hit[3], hit[4]
            speed_x, speed_y = displacement(velocity, 1.0)
            wall_hit.speed = -(speed_x * normal_x + speed_y * normal_y)
        if other >= 0 and collider.solid and has_velocity[other]:
            _meet_head_on(velocities[other], colliders[other], normal_x, normal_y)
        if collider.on_wall == DIE:
            return
        if collider.on_wall == REBOUND:
            path.dx, path.dy, path.turns = 0.0, 0.0, 0
            reverse(velocity, collider.restitution)
            return
        bounce = collider.restitution if collider.on_wall == BOUNCE else 0.0
        deflect(velocity, normal_x, normal_y, 1.0 + bounce)


@helper
def _limit(velocity: Record) -> None:
    """A restitution above 1 would otherwise reach infinity."""
    velocity.x, velocity.y = (
        min(max(velocity.x, -SPEED), SPEED),
        min(max(velocity.y, -SPEED), SPEED),
    )
    velocity.push_x = min(max(velocity.push_x, -SPEED), SPEED)
    velocity.push_y = min(max(velocity.push_y, -SPEED), SPEED)


@helper
def _index_solids(
    colliding: Ints,
    positions: Positions,
    velocities: Velocities,
    has_velocity: Flags,
    colliders: Colliders,
    dt: float,
    solids: Grid,
) -> None:
    grid.clear(solids)
    for each in colliding:
        row = unsigned(each)
        if colliders[row].solid:
            # Wherever this tick takes it, it stays within this box.
            dx, dy = displacement(velocities[row], dt) if has_velocity[row] else (0.0, 0.0)
            reach = (abs(dx) + abs(dy)) * max(colliders[row].restitution, 1.0)
            around = (positions[row].x - reach, positions[row].y - reach, 2 * reach, 2 * reach)
            grid.add(solids, row, swept_bounds(shape_of(colliders[row]), around))
    grid.build(solids)


@helper
def _is_free(terrain: Terrain, solids: Grid, collider: Record, move: Move) -> bool:
    """Whether a move plainly meets nothing, and nothing can meet the body that makes it."""
    if collider.on_wall == PASS:
        return not collider.solid
    bounds = swept_bounds(shape_of(collider), move)
    if solids.classes[0].next and (terrain.wrap or grid.gather(solids, bounds)):
        return False
    return is_plainly_open(terrain, bounds)


@helper
def _arrive(terrain: Terrain, position: Record, path: Record) -> None:
    x, y = position.x + path.dx, position.y + path.dy
    if terrain.wrap:
        width, height = map_size(terrain)
        x, y = x % width, y % height
    position.x, position.y, path.end_x, path.end_y = x, y, x, y


@kernel
def move_bodies(
    moving: Ints,
    colliding: Ints,
    positions: Positions,
    velocities: Velocities,
    has_velocity: Flags,
    colliders: Colliders,
    has_collider: Flags,
    terrain: Terrain,
    dt: float,
    solids: Grid,
    paths: Paths,
    hindered: Ints,
    wall_hits: WallHits,
) -> int:
    """Move the `moving` rows, record their paths, and count the entries made in `wall_hits`."""
    _index_solids(colliding, positions, velocities, has_velocity, colliders, dt, solids)
    for path in paths.by_row:
        path.dx, path.dy, path.turns = 0.0, 0.0, 0
    count = 0
    for each in moving:
        row = unsigned(each)
        position, path = positions[row], paths.by_row[row]
        dx, dy = displacement(velocities[row], dt)
        move = (position.x, position.y, dx, dy)
        if has_collider[row] and not _is_free(terrain, solids, colliders[row], move):
            hindered[count], count = row, count + 1
        else:
            path.dx, path.dy = dx, dy
            _arrive(terrain, position, path)

    hits, turns = 0, 0
    for is_solids_turn in (True, False):  # so that the others can be pushed out of their way
        for row in hindered[:count]:
            if is_solids_turn != (colliders[row].solid != 0):
                continue
            path, hit = paths.by_row[row], wall_hits[hits]
            path.first_turn, hit.row = turns, -1
            if colliders[row].on_wall == PASS:
                path.dx, path.dy = displacement(velocities[row], dt)
            else:
                _sweep(
                    terrain,
                    solids,
                    positions,
                    colliders,
                    row,
                    velocities,
                    has_velocity,
                    dt,
                    paths,
                    hit,
                )
            _arrive(terrain, positions[row], path)
            turns += path.turns
            if hit.row >= 0:
                _limit(velocities[row])
                hits += 1
    return hits
