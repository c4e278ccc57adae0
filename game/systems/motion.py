"""Bodies move, and walls stop them."""

from typing import NamedTuple

from game.components import Collider, Heading, Light, Player, Position, Sprite, Team, Velocity
from game.components.body import BOUNCE, DIE, PASS, REBOUND, SLIDE
from game.ecs.schedule import Phase
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.physics import broad_phase, sweep
from game.physics.arrays import (
    MAX_LEGS,
    Colliders,
    Paths,
    Positions,
    SpatialHash,
    Teams,
    Velocities,
    WallHits,
)
from game.physics.paths import add_turn, arrive, erase, extend
from game.physics.shapes import NEVER, shape_of
from game.physics.sweep import Hit, Move, Solids
from game.physics.tilemap import Terrain
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Ints, Record
from game.util.limits import SPEED

_AUDIBLE_BUMP = 60.0  # px/s
# A rebound throws a whole move away, too harsh a price for brushing a round edge on the way past.
_REBOUND_GRAZE = 0.5  # px

_Columns = tuple[Positions, tuple[Colliders, Flags], tuple[Velocities, Flags], tuple[Teams, Flags]]
_Room = tuple[SpatialHash, Paths, Ints, WallHits]


class _Bodies(NamedTuple):
    solids: Solids  # with the positions and colliders of all
    velocities: Velocities
    paths: Paths
    terrain: Terrain
    dt: float


def move_bodies(world: World) -> None:
    placed, columns, room = world.memo(_arrays_of, world.layout)
    hits = _move(placed, columns, world.tiles.terrain, world.dt, room)
    world.wall_hit_rows = WallHits(room[-1][:hits])
    world.newest_moved = world.last_entity


def _arrays_of(world: World) -> tuple[Flags, _Columns, _Room]:
    shapes, speeds = world.records_and_presence(Collider), world.records_and_presence(Velocity)
    columns = world.table(Position).records, shapes, speeds, world.records_and_presence(Team)
    scratch = world.scratch
    room = scratch.index, scratch.paths, scratch.rows, scratch.wall_hits
    return world.placed(), columns, room


@tick_kernel
def _move(placed: Flags, columns: _Columns, terrain: Terrain, dt: float, room: _Room) -> int:
    """Move the rows that have a velocity, record their paths, and count the wall hits listed."""
    positions, (colliders, has_collider), (velocities, has_velocity), (teams, has_team) = columns
    boxes, paths, hindered, hits = room
    solids = Solids(boxes, positions, colliders, teams, has_team, has_velocity)
    bodies = _Bodies(solids, velocities, paths, terrain, dt)
    _index_solids(placed, has_collider, bodies)
    count = 0
    for row in range(len(placed)):
        position, velocity, path = positions[row], velocities[row], paths.by_row[row]
        erase(path)
        if not (placed[row] and has_velocity[row]):
            continue
        velocity.pace, velocity.next_pace = velocity.next_pace, 1.0
        dx, dy = displacement(velocity, dt)
        if has_collider[row] and not _is_free(bodies, row, (position.x, position.y, dx, dy)):
            hindered[count], count = row, count + 1
        else:
            path.dx, path.dy = dx, dy
            arrive(terrain, position, path)

    hit_count, turns = 0, 0
    for is_solids_turn in (True, False):  # so that the others can be pushed out of their way
        for row in hindered[:count]:
            if is_solids_turn == (colliders[row].solid != 0):
                path, wall_hit = paths.by_row[row], hits[hit_count]
                path.first_turn, wall_hit.row = turns, -1
                _travel(bodies, row, wall_hit)
                arrive(terrain, positions[row], path)
                turns += path.turns
                if wall_hit.row >= 0:
                    _limit(velocities[row])
                    hit_count += 1
    return hit_count


def _travel(bodies: _Bodies, row: int, wall_hit: Record) -> None:
    """Fill in one body's path, leg by leg, and the first wall that it hit."""
    collider, velocity = bodies.solids.colliders[row], bodies.velocities[row]
    path, time = bodies.paths.by_row[row], 0.0  # the share of the tick that has gone
    if collider.on_wall == PASS:
        path.dx, path.dy = displacement(velocity, bodies.dt)
        return
    if not (collider.solid or broad_phase.is_empty(bodies.solids.boxes)):
        _shove(bodies, row)
    while path.turns < MAX_LEGS:
        dx, dy = displacement(velocity, (1.0 - time) * bodies.dt)
        if dx == 0.0 and dy == 0.0:
            return
        move, hit, other = _go(bodies, row, dx, dy)
        if hit[0] == NEVER:
            return
        time += (1.0 - time) * min(hit[0], 1.0)
        add_turn(bodies.paths, path, time)
        if collider.on_wall == SLIDE and other < 0:
            aside_x, aside_y = sweep.way_round(bodies.terrain, shape_of(collider), move, hit)
            if 0.0 < abs(aside_x + aside_y) <= collider.nudge:
                time = _nudge(bodies, row, aside_x, aside_y, time)
                continue
        if wall_hit.row < 0:
            wall_hit.row, wall_hit.other_row = row, other
            wall_hit.tile_column, wall_hit.tile_row = hit[3], hit[4]
            wall_hit.speed = -_speed_along(velocity, hit[1], hit[2])
        if other >= 0 and collider.solid and bodies.solids.has_velocity[other]:
            _meet_head_on(bodies.velocities[other], bodies.solids.colliders[other], hit)
        if collider.on_wall == DIE:  # it stays at the wall, where `die_at_walls` finds its hit
            return
        if collider.on_wall == REBOUND:
            erase(path)
            rebound(velocity, collider.restitution)
            return
        if collider.on_wall == BOUNCE:
            bounce(velocity, hit, collider.restitution)
        else:
            slide(velocity, hit)


def slide(velocity: Record, hit: Hit) -> None:
    """Lose the speed into the wall, and keep the speed along it."""
    bounce(velocity, hit, 0.0)


def bounce(velocity: Record, hit: Hit, restitution: float) -> None:
    """Turn the speed into the wall round, and keep `restitution` of it."""
    velocity.x, velocity.y = _reflected(velocity.x, velocity.y, hit, restitution)
    velocity.push_x, velocity.push_y = _reflected(
        velocity.push_x, velocity.push_y, hit, restitution
    )
    velocity.carry_x, velocity.carry_y = _reflected(
        velocity.carry_x, velocity.carry_y, hit, restitution
    )


def rebound(velocity: Record, restitution: float) -> None:
    """Go back the way it came, whichever way the wall faces."""
    velocity.x *= -restitution
    velocity.y *= -restitution
    velocity.push_x *= -restitution
    velocity.push_y *= -restitution


def _meet_head_on(velocity: Record, collider: Record, hit: Hit) -> None:
    """A solid body that another has hit bounces now, before that one is gone from its way."""
    if collider.on_wall == BOUNCE and _speed_along(velocity, hit[1], hit[2]) > 0.0:
        bounce(velocity, hit, collider.restitution)


def _shove(bodies: _Bodies, row: int) -> None:
    """Solid bodies that have moved push a body out of their way, but not into a tile or a door."""
    position, collider = bodies.solids.positions[row], bodies.solids.colliders[row]
    dx, dy = sweep.push_of_solids(bodies.solids, bodies.paths, row)
    if dx != 0.0 or dy != 0.0:
        move = (position.x, position.y, dx, dy)
        hit = sweep.first_tile_hit(bodies.terrain, shape_of(collider), move)
        other = sweep.first_body_hit(bodies.terrain, bodies.solids, row, move, 0.0)
        if other[0] < hit[0] and not bodies.solids.has_velocity[other[3]]:
            hit = other
        extend(bodies.paths.by_row[row], dx, dy, hit)


def _nudge(bodies: _Bodies, row: int, aside_x: float, aside_y: float, time: float) -> float:
    """Step aside round a corner at the body's own speed, and return the time after that."""
    dx, dy = displacement(bodies.velocities[row], (1.0 - time) * bodies.dt)
    path, aside, ahead = bodies.paths.by_row[row], abs(aside_x + aside_y), abs(dx) + abs(dy)
    if ahead > 0.0 and path.turns < MAX_LEGS:
        length = min(aside, ahead)
        _, hit, _ = _go(bodies, row, aside_x / aside * length, aside_y / aside * length)
        time += (1.0 - time) * length / ahead * min(hit[0], 1.0)
        add_turn(bodies.paths, path, time)
    return time


def _go(bodies: _Bodies, row: int, dx: float, dy: float) -> tuple[Move, Hit, int]:
    """Extend a path up to the first wall. With the move come its hit, and a solid's row or −1."""
    solids, path = bodies.solids, bodies.paths.by_row[row]
    position, collider = solids.positions[row], solids.colliders[row]
    move = (position.x + path.dx, position.y + path.dy, dx, dy)
    hit, other = sweep.first_tile_hit(bodies.terrain, shape_of(collider), move), -1
    if not broad_phase.is_empty(solids.boxes):
        graze = _REBOUND_GRAZE if collider.on_wall == REBOUND else 0.0
        body_hit = sweep.first_body_hit(bodies.terrain, solids, row, move, graze)
        if body_hit[0] < hit[0]:
            hit, other = body_hit, body_hit[3]
    extend(path, dx, dy, hit)
    return move, hit, other


def _index_solids(placed: Flags, has_collider: Flags, bodies: _Bodies) -> None:
    (boxes, positions, colliders, _, _, has_velocity), velocities, _, _, dt = bodies
    broad_phase.clear(boxes)
    for row in range(len(placed)):
        if colliders[row].solid and has_collider[row] and placed[row]:
            dx, dy = 0.0, 0.0
            if has_velocity[row]:
                velocities[row].pace = velocities[row].next_pace
                dx, dy = displacement(velocities[row], dt)
            # Wherever this tick takes it, it stays within this box.
            reach = (abs(dx) + abs(dy)) * max(colliders[row].restitution, 1.0)
            around = (positions[row].x - reach, positions[row].y - reach, 2 * reach, 2 * reach)
            broad_phase.add(boxes, row, sweep.swept_bounds(shape_of(colliders[row]), around))
    broad_phase.build(boxes)


def _is_free(bodies: _Bodies, row: int, move: Move) -> bool:
    """Whether a move plainly meets nothing, and nothing can meet the body that makes it."""
    boxes, collider, terrain = bodies.solids.boxes, bodies.solids.colliders[row], bodies.terrain
    if collider.on_wall == PASS:
        return not collider.solid
    bounds = sweep.swept_bounds(shape_of(collider), move)
    if not broad_phase.is_empty(boxes) and (terrain.wrap or broad_phase.gather(boxes, bounds)):
        return False
    return sweep.is_plainly_open(terrain, bounds)


def displacement(velocity: Record, seconds: float) -> tuple[float, float]:
    x = velocity.x * velocity.pace + velocity.push_x + velocity.carry_x
    y = velocity.y * velocity.pace + velocity.push_y + velocity.carry_y
    if abs(x) + abs(y) > SPEED:  # one test nearly always spares four
        x, y = _limited(x), _limited(y)
    return x * seconds, y * seconds


def _speed_along(velocity: Record, x: float, y: float) -> float:
    speed_x, speed_y = displacement(velocity, 1.0)
    return speed_x * x + speed_y * y


def _reflected(x: float, y: float, hit: Hit, restitution: float) -> tuple[float, float]:
    change = (1.0 + restitution) * (x * hit[1] + y * hit[2])
    return x - change * hit[1], y - change * hit[2]


def _limit(velocity: Record) -> None:
    """A restitution above 1 would otherwise reach infinity."""
    velocity.x, velocity.y = _limited(velocity.x), _limited(velocity.y)
    velocity.push_x, velocity.push_y = _limited(velocity.push_x), _limited(velocity.push_y)


def _limited(speed: float) -> float:
    return min(max(speed, -SPEED), SPEED)


def sound_bumps(world: World) -> None:
    for hit in world.wall_hits(Player):
        collider = world.find(hit.entity, Collider)
        if collider and collider.on_wall in ("bounce", "rebound") and hit.speed > _AUDIBLE_BUMP:
            world.emit(Sound("bump"))


def setup(mod: Mod) -> None:
    for kind in (Position, Heading, Velocity, Collider, Sprite, Light):
        mod.add_component(kind)
    mod.add_system(move_bodies, Phase.MOTION)
    mod.add_system(sound_bumps, Phase.MOTION)
