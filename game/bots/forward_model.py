"""A bot's idea of how its body moves: the game's own steering and grip, and a simpler sweep."""

from math import floor, sqrt

from game.bots.flow_field import outline
from game.bots.planner_types import COMPASS, DRIVE, FOOTING, RUDDER, SOLID, WALK, Things
from game.components.body import BOUNCE, DIE, PASS, REBOUND
from game.physics.shapes import NEVER, Shape, added, covers
from game.physics.sweep import (
    MISS,
    SKIN,
    Hit,
    Move,
    first_tile_hit,
    ground_at,
    hit_on,
    is_plainly_open,
    swept_bounds,
)
from game.physics.tilemap import Terrain
from game.systems.friction import feel_ground
from game.systems.motion import bounce, displacement, rebound
from game.systems.steering import (
    compass_rule,
    drive,
    drive_ahead,
    drive_rule,
    forward_speed,
    rudder_rule,
    throttle_rule,
    walk_rule,
)
from game.util.kernel_types import Record
from game.util.trig import direction

_ROUNDING = 1e-8  # °
_PLAINLY = 1e-3  # px, far above any rounding


def steer(body: Record, moment: Record, x: float, y: float, is_firing: bool) -> None:
    """Hold the stick at (x, y) for a tick."""
    if body.steering == WALK:
        way_x, way_y, speed, acceleration = walk_rule(body, x, y)
        drive(moment, way_x, way_y, speed, acceleration)
        if (x or y) and (body.turns_while_firing if is_firing else body.turns):
            moment.ahead_x, moment.ahead_y = way_x, way_y
        return
    if body.steering == COMPASS:
        moment.started, moment.aim, advance = compass_rule(
            body, moment.started > 0, moment.aim, moment.heading, x, y, body.dt
        )
    elif body.steering == RUDDER:
        advance = rudder_rule(body, moment.heading, x, body.dt)
    elif body.steering == DRIVE:
        speed = forward_speed(moment, moment, moment.ahead_x, moment.ahead_y)
        advance = drive_rule(body, moment.heading, speed, x, y, body.dt)
    else:
        speed = forward_speed(moment, moment, moment.ahead_x, moment.ahead_y)
        pedals = max(0.0, -y), max(0.0, y)
        advance = throttle_rule(body, moment.heading, speed, x, pedals, body.dt)
    _face(body, moment, advance.heading)
    drive_ahead(moment, moment.ahead_x, moment.ahead_y, advance)


def _face(body: Record, moment: Record, heading: float) -> None:
    """A sine is the dearest part of a tick. Most turns are full ones, whose sine is at hand."""
    turn, moment.heading = heading - moment.heading, heading
    if turn and abs(abs(turn) - body.turn_rate * body.dt) < _ROUNDING:
        x, y, sine = moment.ahead_x, moment.ahead_y, body.turn_sin if turn > 0 else -body.turn_sin
        moment.ahead_x, moment.ahead_y = x * body.turn_cos - y * sine, y * body.turn_cos + x * sine
    elif turn:
        moment.ahead_x, moment.ahead_y = direction(heading)


def stand(terrain: Terrain, body: Record, moment: Record) -> Record:
    """Let the wind and the ground act for a tick, and return that ground."""
    moment.push_x += body.gust_x
    moment.push_y += body.gust_y
    x, y, size = moment.at_x, moment.at_y, terrain.tile_size
    ground = ground_at(terrain, floor(x / size), floor(y / size))
    feel_ground((ground, body.friction, body.friction >= 0.0), moment, moment, True, body.dt)
    return ground


def has_footing(body: Record, moment: Record, near: Things, count: int) -> bool:
    """For a tick on harmful ground: whether something bears the body, or it still spans that."""
    for index in range(count):
        thing = near[index]
        x, y = moment.at_x - thing.x, moment.at_y - thing.y
        if thing.roles & FOOTING and covers(outline(thing), x, y):
            moment.at_x += thing.speed_x * body.dt
            moment.at_y += thing.speed_y * body.dt
            moment.unfooted = 0.0
            return True
    x, y = displacement(moment, body.dt)
    moment.unfooted += sqrt(x * x + y * y)
    return bool(moment.unfooted < body.span)


def passes_by(shape: Shape, x: float, y: float, dx: float, dy: float) -> bool:
    """Whether a move from (x, y) plainly misses a shape. It is far quicker than the exact test."""
    out_x = abs(x + dx / 2) - abs(dx / 2) - shape[0]
    out_y = abs(y + dy / 2) - abs(dy / 2) - shape[1]
    return max(out_x, out_y) > shape[2] + _PLAINLY


def _first_hit(
    terrain: Terrain, shape: Shape, move: Move, seconds: float, near: Things, count: int
) -> Hit:
    (x, y, dx, dy), hit = move, MISS
    if not is_plainly_open(terrain, swept_bounds(shape, move)):
        hit = first_tile_hit(terrain, shape, move)
    for index in range(count):
        thing = near[index]
        if not thing.roles & SOLID:
            continue
        obstacle = added(shape, outline(thing), -SKIN)
        if passes_by(obstacle, x - thing.x, y - thing.y, dx, dy):
            continue
        if not 0.0 < thing.yields_at * seconds <= sqrt(dx * dx + dy * dy):
            other = hit_on(obstacle, (x - thing.x, y - thing.y, dx, dy), 0, 0)
            if other[0] < hit[0]:
                hit = other
    return hit


def travel(terrain: Terrain, body: Record, moment: Record, near: Things, count: int) -> bool:
    """Move for a tick among the first `count` things. False if a wall kills the body."""
    seconds = body.dt
    for _ in range(2):
        dx, dy = displacement(moment, seconds)
        hit = MISS
        if body.on_wall != PASS and (dx != 0.0 or dy != 0.0):
            move = (moment.at_x, moment.at_y, dx, dy)
            hit = _first_hit(terrain, outline(body), move, seconds, near, count)
        if hit[0] < NEVER and body.on_wall == REBOUND:
            rebound(moment, body.restitution)
            break
        share = min(hit[0], 1.0)
        moment.at_x += dx * share + hit[1] * SKIN
        moment.at_y += dy * share + hit[2] * SKIN
        moment.travelled += share * (abs(dx) + abs(dy) if body.on_grid else sqrt(dx * dx + dy * dy))
        if hit[0] == NEVER:
            break
        if body.on_wall == DIE:
            return False
        bounce(moment, hit, body.restitution * (body.on_wall == BOUNCE))
        seconds *= 1.0 - share
    return True
