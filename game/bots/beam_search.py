"""A beam search over a bot's next second: which keys lead down the distance field, unharmed?

A stride is a few ticks with the same keys held. Each stride costs the distance that is left after
it, so the cheapest line of strides is the one that gets there soonest. All costs are in px.
"""

from math import floor, sqrt

from game.bots.flow_field import distance_at, outline
from game.bots.forward_model import has_footing, passes_by, stand, steer, travel
from game.bots.planner_types import (
    BOOSTER,
    DEADLY,
    DELICATE,
    FOE,
    FOOTING,
    GOAL,
    HARMFUL,
    OWN_TRAIL,
    PORTAL,
    QUARRY,
    RUDDER,
    SOLID,
    WALK,
    FlowField,
    Moments,
    Situation,
    Things,
)
from game.physics.shapes import NEVER, added, covers, time_of_entry
from game.physics.sweep import first_tile_hit
from game.physics.tilemap import Terrain
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Record

MOVES = 9  # move m holds m % 3 − 1 across and m // 3 − 1 down
_HURT = 900.0
_NEAR_MISS, _BRUSH = 25.0, 150.0
_MARGIN = 0.5  # px; a stride is taken for straight, so this near counts as touching
_BERTH = 9.0  # px; passing a harmful thing closer than this is a near miss
_ARRIVAL = 40.0  # gained in each stride after touching the goal, or with the quarry in the sights
_POT_SHOT = 12.0  # gained with any other foe in the sights
_LOITERING = 6.0  # for each px that it is inside a portal
_FIDGET = 0.4  # for changing keys
_OUTLOOK = 4.0  # strides for which the way that a body faces and drifts is taken to last


def sighted(terrain: Terrain, body: Record, moment: Record, foes: Things, time: float) -> int:
    """The roles of what a shot would hit."""
    roles = 0
    for foe in foes:
        x = moment.at_x - foe.x - foe.speed_x * time
        y = moment.at_y - foe.y - foe.speed_y * time
        flight = body.shot_range / body.shot_speed
        dx, dy = moment.ahead_x * body.shot_range, moment.ahead_y * body.shot_range
        if body.points:
            stretch = -body.shot_range / (sqrt(x * x + y * y) + 1e-9)
            dx, dy, flight = x * stretch, y * stretch, 0.0
        shape = added(outline(foe), (0.0, 0.0, body.shot_radius), 0.0)
        shot = x, y, dx - foe.speed_x * flight, dy - foe.speed_y * flight
        share = NEVER if passes_by(shape, *shot) else time_of_entry(shape, *shot)
        if share < NEVER:
            move = (moment.at_x, moment.at_y, dx * share, dy * share)
            if first_tile_hit(terrain, (body.shot_radius, body.shot_radius, 0.0), move)[0] == NEVER:
                roles |= foe.roles & (FOE | QUARRY)
    return roles


def gather(
    body: Record,
    kept: Moments,
    parent: int,
    things: Things,
    near: Things,
    time: float,
    seconds: float,
) -> int:
    """Put in `near` what a stride from this moment could touch, where it will be by then."""
    moment, count = kept[parent], 0
    speed = abs(moment.x + moment.push_x) + abs(moment.y + moment.push_y)
    reach = max(speed + body.acceleration * seconds, body.speed) * seconds + _BERTH
    reach += max(body.half_width, body.half_height) + body.radius
    for thing in things:
        x, y = thing.x + thing.speed_x * time, thing.y + thing.speed_y * time
        if thing.pursuit > 0.0:
            gap_x, gap_y = moment.at_x - thing.x, moment.at_y - thing.y
            share = min(thing.pursuit * time / (sqrt(gap_x * gap_x + gap_y * gap_y) + 1.0), 1.0)
            x, y = thing.x + gap_x * share, thing.y + gap_y * share
        span = reach + thing.radius + (abs(thing.speed_x) + abs(thing.speed_y)) * seconds
        is_near = abs(x - moment.at_x) < span + thing.half_width
        if is_near & (abs(y - moment.at_y) < span + thing.half_height):
            near[count] = thing
            near[count].x, near[count].y = x, y
            is_awake = thing.wakes <= time + seconds and time <= thing.sleeps
            count += is_awake and thing.lasts > moment.travelled
    earlier = moment.parent if body.trail_length > 0.0 else -1
    while earlier >= 0 and moment.travelled - kept[earlier].travelled < body.trail_length:
        laid = near[count]
        laid.x, laid.y, laid.radius = kept[earlier].at_x, kept[earlier].at_y, body.trail_radius
        laid.half_width = laid.half_height = laid.speed_x = laid.speed_y = 0.0
        laid.roles = OWN_TRAIL | HARMFUL | DEADLY * (body.health <= 1)
        count += abs(laid.x - moment.at_x) + abs(laid.y - moment.at_y) < 2 * reach
        earlier = kept[earlier].parent
    return count


def meet(
    body: Record, before: Record, moment: Record, near: Things, count: int, seconds: float
) -> bool:
    """Deal with what a stride touched. False if that is the body's death."""
    went_x, went_y = moment.at_x - before.at_x, moment.at_y - before.at_y
    for index in range(count):
        thing = near[index]
        if not thing.roles & ~(SOLID | FOOTING):  # `travel` and `burns` have seen to those
            continue
        x, y = before.at_x - thing.x, before.at_y - thing.y
        dx, dy = went_x - thing.speed_x * seconds, went_y - thing.speed_y * seconds
        shape = added(outline(body), outline(thing), 0.0)
        if thing.roles & (OWN_TRAIL | PORTAL) and covers(shape, x, y):
            # These act only on a body that enters them, so a portal has to be left first.
            inside = (
                max(shape[0], shape[1]) + shape[2] - sqrt((x + dx) * (x + dx) + (y + dy) * (y + dy))
            )
            moment.cost += _LOITERING * max(inside, 0.0) * (thing.roles & PORTAL > 0)
            continue
        if thing.roles & (HARMFUL | SOLID) and not thing.roles & OWN_TRAIL:
            shape = added(shape, (0.0, 0.0, 0.0), _MARGIN)
        if not passes_by(shape, x, y, dx, dy) and time_of_entry(shape, x, y, dx, dy) < NEVER:
            if thing.roles & DEADLY:
                return False
            moment.cost += _HURT * body.caution * (thing.roles & HARMFUL > 0)
            moment.cost += _BRUSH * (thing.roles & DELICATE > 0)
            moment.arrived |= thing.roles & GOAL
            if thing.roles & PORTAL:
                moment.at_x, moment.at_y = thing.to_x, thing.to_y
            if thing.roles & BOOSTER:
                along = moment.push_x * thing.to_x + moment.push_y * thing.to_y
                lack = 1.0 - along / (thing.to_x * thing.to_x + thing.to_y * thing.to_y + 1e-9)
                moment.push_x += thing.to_x * max(lack, 0.0)
                moment.push_y += thing.to_y * max(lack, 0.0)
        elif thing.roles & HARMFUL and (x * dx + y * dy < 0.0 or not thing.roles & OWN_TRAIL):
            is_close = covers((shape[0], shape[1], shape[2] + _BERTH), x + dx, y + dy)
            moment.cost += _NEAR_MISS * body.caution * is_close
    return True


def burns(
    body: Record, moment: Record, ground: Record, near: Things, count: int, time: float
) -> bool:
    """Whether this ground harms the body in a tick, `time` s from now."""
    if ground.damage == 0 or body.friction < 0.0:
        moment.unfooted = 0.0
        return False
    return not has_footing(body, moment, near, count) and bool(time > body.shielded_for)


def _judge(field: FlowField, body: Record, moment: Record, best: float, worst: float) -> None:
    """Add this stride's cost. The rank also guesses at those to come."""
    left = min(distance_at(field, moment.at_x, moment.at_y), worst) if worst > best else best
    outlook = left
    if worst > best and (moment.arrived or moment.sighted & QUARRY):
        outlook = left = min(left, best) - _ARRIVAL
    elif worst > best:
        x, y = moment.x * 0.1, moment.y * 0.1  # a tenth of a second's drift
        if body.steering != WALK:
            x, y = x + moment.ahead_x * field.spacing, y + moment.ahead_y * field.spacing
        share = field.spacing / max(abs(x), abs(y), field.spacing)
        onward = distance_at(field, moment.at_x + x * share, moment.at_y + y * share)
        outlook += min(onward - left, field.spacing) / share
    moment.cost += left - best - _POT_SHOT * (moment.sighted > 0)
    moment.rank = moment.cost + _OUTLOOK * (outlook - best)


def _likeness(body: Record, moment: Record, grain: float) -> int:
    """Equal for moments so alike that only the better one is worth following."""
    key = floor(moment.at_x / grain) * 8191 + floor(moment.at_y / grain)
    key = (key * 31 + floor(moment.ahead_x * 2.5 + 0.5)) * 31 + floor(moment.ahead_y * 2.5 + 0.5)
    return int((key * 61 + floor(moment.x / 60.0 + 0.5)) * 61 + floor(moment.y / 60.0 + 0.5))


def _keep(kept: Moments, first: int, count: int, width: int, moment: Record) -> int:
    """Add a moment to the `count` of this depth, in place of its like or of the worst."""
    place, worst = -1, first
    for index in range(first, first + count):
        if kept[index].likeness == moment.likeness:
            place = index
            break
        if kept[index].rank > kept[worst].rank:
            worst = index
    if place < 0 and count < width:
        kept[first + count] = moment
        return count + 1
    place = worst if place < 0 else place
    if moment.rank < kept[place].rank:
        kept[place] = moment
    return count


def _search(situation: Situation, worst: float, width: int, depth: int) -> tuple[int, int]:
    """The first move of the best line, and for how many strides that line lives."""
    terrain, field, bodies, things, foes, near, kept, best, _, stride = situation
    body, moment = bodies[0], kept[len(kept) - 1]
    seconds, first, count, lived = stride * body.dt, 0, 1, 0
    grain = max(body.speed * seconds * 0.7, 2.0)
    for level in range(depth):
        next_first, next_count = first + count, 0
        for parent in range(first, first + count):
            before = kept[parent]
            nearby = gather(body, kept, parent, things, near, level * seconds, seconds)
            for move in range(3, 6) if body.steering == RUDDER else range(MOVES):
                kept[len(kept) - 1] = before
                moment.parent, moment.move, lives = parent, move, True
                moment.cost += _FIDGET * (move != before.move)
                is_over = before.arrived and body.hands_over
                for _tick in range(0 if is_over else stride):
                    steer(body, moment, move % 3 - 1.0, move // 3 - 1.0, before.sighted > 0)
                    ground = stand(terrain, body, moment)
                    lives = lives and travel(terrain, body, moment, near, nearby)
                    if burns(body, moment, ground, near, nearby, (level + 1) * seconds):
                        moment.cost += _HURT * body.caution / stride
                        hits = 1 + floor(moment.burnt_for / max(body.mercy, body.dt))
                        lives = lives and hits * ground.damage < body.health
                        moment.burnt_for += body.dt
                if is_over or (lives and meet(body, before, moment, near, nearby, seconds)):
                    moment.sighted = sighted(terrain, body, moment, foes, (level + 1) * seconds)
                    _judge(field, body, moment, best, worst)
                    moment.likeness = _likeness(body, moment, grain)
                    next_count = _keep(kept, next_first, next_count, width, moment)
        if next_count == 0:
            break
        first, count, lived = next_first, next_count, level + 1
    chosen = first
    for index in range(first, first + count):
        if kept[index].rank < kept[chosen].rank:
            chosen = index
    while kept[chosen].parent > 0:
        chosen = kept[chosen].parent
    return int(kept[chosen].move), lived


@unchecked_kernel
def choose_move(situation: Situation, width: int, depth: int) -> tuple[int, bool]:
    """The move to make from the moment `kept[0]`, and whether to fire.

    `kept` needs room for `width` × `depth` moments and two more.
    """
    now = situation.kept[0]
    now.sighted = sighted(situation.terrain, situation.bodies[0], now, situation.foes, 0.0)
    chosen, longest = 0, -1
    # If haste leads every line to its death, it looks again with no distance counting at all.
    for worst in (situation.worst, situation.best):
        move, lived = _search(situation, worst, width, depth)
        if lived > longest:
            chosen, longest = move, lived
        if lived == depth:
            break
    return chosen, bool(now.sighted)
