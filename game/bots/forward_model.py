"""A bot's idea of how its body moves: near enough to the systems to look a second ahead."""

from math import floor, sqrt

from game.bots.flow_field import outline
from game.bots.planner_types import COMPASS, RUDDER, SOLID, STRAFES, TURNS_TO_TRAVEL, WALK, Things
from game.components.body import BOUNCE, DIE, PASS, REBOUND
from game.physics.shapes import NEVER, added
from game.physics.sweep import SKIN, first_tile_hit, ground_at, hit_on
from game.physics.tilemap import Terrain
from game.systems.friction import BRAKING_PER_FRICTION, skid
from game.systems.motion import bounce, displacement, rebound
from game.util.kernel_types import Record


def _turn(body: Record, moment: Record, way: int) -> None:
    if way:
        x, y, sine = moment.ahead_x, moment.ahead_y, way * body.turn_sin
        moment.ahead_x, moment.ahead_y = x * body.turn_cos - y * sine, y * body.turn_cos + x * sine


def _follow_compass(body: Record, moment: Record, x: float, y: float) -> None:
    if x != 0.0 or y != 0.0:
        if not moment.started:
            moment.started, moment.ahead_x, moment.ahead_y = 1, x, y
        if not body.turns_at_once or x * moment.ahead_x + y * moment.ahead_y > -0.999:
            moment.aim_x, moment.aim_y = x, y
    if moment.started:
        alignment = moment.aim_x * moment.ahead_x + moment.aim_y * moment.ahead_y
        if body.turns_at_once or alignment >= body.turn_cos:
            moment.ahead_x, moment.ahead_y = moment.aim_x, moment.aim_y
        else:
            side = moment.ahead_x * moment.aim_y - moment.ahead_y * moment.aim_x
            _turn(body, moment, 1 if side > 1e-9 else -1)


def steer(body: Record, moment: Record, across: int, down: int, is_firing: bool) -> Record:
    """Hold keys for a tick. Returns the wanted velocity, and leaves the thrust in the moment."""
    length = sqrt(0.5) if across and down else 1.0
    x, y, speed, power = across * length, down * length, body.speed, body.acceleration
    moment.top_speed = speed
    if body.steering == WALK:
        turns = body.face == TURNS_TO_TRAVEL or (body.face == STRAFES and not is_firing)
        if turns and (across or down):
            moment.ahead_x, moment.ahead_y = x, y
    else:
        if body.steering == COMPASS:
            _follow_compass(body, moment, x, y)
            if body.on_grid:
                moment.top_speed = speed = speed / (abs(moment.ahead_x) + abs(moment.ahead_y))
        elif body.steering == RUDDER:
            _turn(body, moment, across)
        else:
            power = body.acceleration * (down < 0) - body.reverse * (down > 0)
            speed = (moment.x * moment.ahead_x + moment.y * moment.ahead_y) / moment.speed_scale
            speed += power * body.dt
            if abs(speed) > body.drag_above:
                speed /= 1.0 + body.drag * body.dt
            moment.top_speed = (body.reverse if down > 0 else body.acceleration) / body.drag
            power *= 1.0 - body.wheelspin
            _turn(body, moment, across)
        x, y = moment.ahead_x * moment.started, moment.ahead_y * moment.started
    moment.thrust_x, moment.thrust_y = x * power, y * power
    return x * speed, y * speed


def feel_ground(terrain: Terrain, body: Record, moment: Record, x: float, y: float) -> Record:
    """Grant as much of the wanted velocity (x, y) as the ground does, and return that ground."""
    size, kept = terrain.tile_size, 1.0 / (1.0 + body.push_fade * body.dt)
    ground = ground_at(terrain, floor(moment.at_x / size), floor(moment.at_y / size))
    moment.push_x = (moment.push_x + body.gust_x) * kept
    moment.push_y = (moment.push_y + body.gust_y) * kept
    if body.friction >= 0.0:
        moment.speed_scale = ground.speed_scale
        moment.carry_x, moment.carry_y = ground.push_x, ground.push_y
    if body.friction < 0.0 or ((ground.friction == 0.0 or ground.solid) and body.friction > 0.0):
        moment.x, moment.y = x * moment.speed_scale, y * moment.speed_scale
    else:
        braking = ground.friction * BRAKING_PER_FRICTION * body.friction * body.dt
        skid(moment, moment, braking, body.dt)
    return ground


def travel(terrain: Terrain, body: Record, moment: Record, near: Things, count: int) -> bool:
    """Move for a tick among the first `count` things. False if a wall kills the body."""
    seconds = body.dt
    for _ in range(2):
        dx, dy = displacement(moment, seconds)
        hit = (NEVER, 0.0, 0.0, 0, 0)
        if body.on_wall != PASS and (dx != 0.0 or dy != 0.0):
            hit = first_tile_hit(terrain, outline(body), (moment.at_x, moment.at_y, dx, dy))
            for index in range(count):
                thing = near[index]
                if thing.roles & SOLID:
                    move = (moment.at_x - thing.x, moment.at_y - thing.y, dx, dy)
                    other = hit_on(added(outline(body), outline(thing), -SKIN), move, 0, 0)
                    if other[0] < hit[0]:
                        hit = other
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
