"""Chasers run at the players that they can see, a whole swarm in one kernel."""

from dataclasses import dataclass
from math import floor
from typing import Annotated, Literal, NamedTuple, get_args

import numpy as np

from game.components import Heading, Motor, Player, Position
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.traits import Pursues
from game.engine.world import World
from game.physics.arrays import Touches
from game.physics.flow import FlowField
from game.pieces.fright import Fearsome, Timid
from game.pieces.lures import Lure
from game.systems.jostling import jostle
from game.systems.seeing import Quarry, nearest_seen, nearest_sensed, quarry_of
from game.systems.surroundings import (
    Surroundings,
    solid_rows,
    surroundings_of,
    way_to,
)
from game.systems.wayfinding import NO_FIELD, flow_fields, way_along, way_to_place
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Ints, Record, Records
from game.util.limits import DURATION, SPEED
from game.util.trig import heading_of, hypot, turn_towards

_MOST_ALARMS, _MOST_CONES = 40, 200
_FEW = 32  # chasers; sorting these would save nothing
_WATCH, _WARY, _ALARM = 0xFFD86B, 0xFF8A33, 0xFF3B30
_PATIENCE = 20.0  # s that it spends on the way to a place, at most
_REPLAN = 0.5  # s, in case a door has shut
_STROLL = 0.6  # share of its speed, on the way back
_ARRIVAL = 0.1  # tiles
_TURN_RATE = 540.0  # °/s, while it searches
_TURNS = 3  # ticks, in one of which a chaser that takes turns steers
_BAND = 128.0  # px; those in one band of the map share their turn, and so do most that jostle

Mood = Literal["calm", "following", "looking", "returning"]
_CALM, _FOLLOWING, _LOOKING, _RETURNING = range(len(get_args(Mood)))  # as stored in the column


class Chase(ColumnComponent):
    """Runs at the nearest player that it can see, or at a Lure; or else away."""

    speed: float = setting(70.0, "While it sees one.", "px/s", low=0, high=SPEED)
    sight: float = setting(240.0, "How far it sees. Solid tiles hide a player.", "px", low=0)
    acceleration: float = setting(200.0, "On slippery ground.", "px/s²", low=0, high=SPEED)
    jostle: float = setting(
        60.0,
        "How fast it makes room for other chasers; 0 lets them heap up.",
        "px/s",
        low=0,
        high=SPEED,
    )
    route: bool = setting(
        False,
        "It finds its way round walls, solid things and harmful ground, if it fits a tile. Without "
        "a cone, it senses through walls within its sight.",
    )
    cone: float = setting(
        360.0,
        "The whole angle in which it sees. Below 360, solid things hide a player too.",
        "°",
        low=0,
        high=360,
    )
    flee: bool = setting(False, "It runs away instead. So does one that is Timid, for a while.")
    flee_scale: float = setting(1.0, "Multiplies its speed while it flees.", low=0, high=100)
    search: float = setting(
        0.0,
        "Above 0, it goes to where it lost a player, looks round for this long, and returns.",
        "s",
        low=0,
        high=DURATION,
    )
    takes_turns: bool = setting(
        False, "In pursuit it steers only every third tick, which suits a horde of thousands."
    )
    sees: bool = bookkeeping(False)  # a player or a Lure
    sees_player: bool = bookkeeping(False)
    is_fleeing: bool = bookkeeping(False)
    mood: Mood = bookkeeping("calm")
    until: float = bookkeeping(0.0)  # s; the end of that mood
    # Where its search began, where it last saw its target, and its next stop on the way to either.
    post_x: float = bookkeeping(0.0)
    post_y: float = bookkeeping(0.0)
    post_heading: float = bookkeeping(0.0)
    last_x: float = bookkeeping(0.0)
    last_y: float = bookkeeping(0.0)
    stop_x: float = bookkeeping(0.0)
    stop_y: float = bookkeeping(0.0)
    plans_at: float = bookkeeping(0.0)  # s


@dataclass
class Cones:
    may_be_any: bool = bookkeeping(True)  # as of the last tick; it spares a look at a whole horde


# With these as its annotations, a kernel is compiled before its first call.
Chases = Annotated[Records, record_type_of(Chase)]
Headings = Annotated[Records, record_type_of(Heading)]
Motors = Annotated[Records, record_type_of(Motor)]
Positions = Annotated[Records, record_type_of(Position)]


class _Hunt(NamedTuple):
    around: Surroundings  # with the solid things, which hide a player from a cone
    chases: Chases
    headings: Headings
    players: Quarry
    lures: Quarry
    to_players: FlowField
    to_lures: FlowField
    to_places: FlowField
    is_afraid: Flags
    time: float
    dt: float


def _chasers(world: World) -> tuple[Ints, Flags, Flags]:
    """Their rows; and for every row, whether it is a chaser, and whether it is afraid."""
    is_afraid = world.mask_with(Timid) & (world.count(Fearsome) > 0)
    return world.rows_with(Chase, Position, Motor, Heading), world.mask_with(Chase), is_afraid


@kernel
def _call_up(
    rows: Ints, chases: Chases, positions: Positions, tick: int, due: Ints, is_due: Flags
) -> tuple[int, bool, bool, int]:
    """List in `due` those that steer in this tick, and count them.

    It also tells whether any finds its way, whether any has a cone, and how many have lost their
    target.
    """
    count, needs_ways, needs_screens, following = 0, False, False, 0
    for row in rows:
        chaser, is_its_turn = chases[row], (floor(positions[row].y / _BAND) + tick) % _TURNS == 0
        is_due[row] = steers = is_its_turn | (chaser.takes_turns == 0) | (chaser.sees == 0)
        due[count], count = row, count + int(steers)
        needs_ways |= chaser.route != 0 or chaser.search != 0 or chaser.mood != _CALM
        needs_screens |= chaser.cone < 360.0
        following += chaser.mood == _FOLLOWING and not chaser.sees
    return count, needs_ways, needs_screens, following


def _by_destination(world: World, rows: Ints) -> Ints:
    """The way to a place is found only once for those that ask one after another."""
    chases = world.records(Chase)
    is_following = chases["mood"][rows] == _FOLLOWING
    following = rows[is_following]
    tiles = [np.floor(chases[axis][following] / world.tiles.size) for axis in ("last_x", "last_y")]
    return np.concatenate([rows[~is_following], following[np.lexsort(tiles)]])


def chase_players(world: World) -> None:
    (rows, is_chaser, is_afraid), chases = world.derived(_chasers), world.records(Chase)
    due, is_due = np.empty_like(rows), np.zeros(len(is_chaser), np.bool_)
    count, needs_ways, needs_screens, following = _call_up(
        rows, chases, world.records(Position), world.tick, due, is_due
    )
    rows, world.resource(Cones).may_be_any = due[:count], bool(needs_screens)
    players, lures = quarry_of(world, Player), quarry_of(world, Lure)
    to_players = to_lures = to_places = NO_FIELD
    if needs_ways:
        rows = _by_destination(world, rows) if following > _FEW else rows
        to_players, to_lures, to_places = flow_fields(
            world,
            players=world.rows_with(Position, Player),
            lures=world.rows_with(Position, Lure),
            places=rows[:0],
        )
    screens = solid_rows(world) if needs_screens else rows[:0]
    hunt = _Hunt(
        surroundings_of(world, screens),
        chases,
        world.records(Heading),
        players,
        lures,
        to_players,
        to_lures,
        to_places,
        is_afraid,
        world.time,
        world.dt,
    )
    if _chase(rows, hunt, world.contact_rows(), (is_chaser, is_due), world.records(Motor)):
        world.emit(Sound("alarm"))


@kernel
def _chase(
    rows: Ints, hunt: _Hunt, touches: Touches, members: tuple[Flags, Flags], motors: Motors
) -> bool:
    """Set each chaser's motor and heading. True if one with a cone has just seen a player.

    `touches` are those of the tick before.
    """
    positions, colliders, chases = hunt.around.positions, hunt.around.colliders, hunt.chases
    is_alarmed = False
    for row in rows:
        chaser, motor = chases[row], motors[row]
        was_calm = chaser.mood == _CALM and not chaser.sees
        dx, dy, speed = _hunt(hunt, row)
        if not chaser.sees and chaser.mood != _CALM:
            dx, dy, speed = _search(hunt, row)
        motor.wanted_x, motor.wanted_y, motor.top_speed = dx, dy, speed
        if was_calm and chaser.sees_player and chaser.cone < 360.0:
            is_alarmed = True
    for row in rows:  # in a loop of their own, many of these long sums are under way at once
        _set_off(chases[row], motors[row], hunt.headings[row])
    jostle(touches, positions, colliders, chases, members[0], motors, members[1])
    for row in rows:
        chaser, motor = chases[row], motors[row]
        speed, most = hypot(motor.wanted_x, motor.wanted_y), max(motor.top_speed, chaser.jostle)
        if speed > most:
            motor.wanted_x *= most / speed
            motor.wanted_y *= most / speed
        # Thrust follows the outcome, so that a crowd keeps its distance on slippery ground too.
        rate = chaser.acceleration / min(speed, most) if min(speed, most) > 0.0 else 0.0
        motor.thrust_x, motor.thrust_y = motor.wanted_x * rate, motor.wanted_y * rate
    return is_alarmed


def _set_off(chaser: Record, motor: Record, heading: Record) -> None:
    """The way that its motor wants is in px, and becomes px/s."""
    dx, dy = motor.wanted_x, motor.wanted_y
    if chaser.sees and chaser.cone >= 360.0 and (dx != 0.0) | (dy != 0.0):
        heading.degrees = heading_of(dx, dy)
    distance = hypot(dx, dy)
    x, y = (dx / distance, dy / distance) if distance > 0.0 else (0.0, 0.0)
    motor.wanted_x, motor.wanted_y = x * motor.top_speed, y * motor.top_speed


def _hunt(hunt: _Hunt, row: int) -> tuple[float, float, float]:
    """Look about. It returns the way to go, and how fast."""
    around, chaser, heading = hunt.around, hunt.chases[row], hunt.headings[row]
    flees = bool(chaser.flee or hunt.is_afraid[row])
    target, field = -1 if flees else _nearest(hunt, row, hunt.lures), hunt.to_lures
    is_lured = target >= 0
    if is_lured and chaser.route and chaser.cone >= 360.0:  # it senses only what it can get to
        is_lured = way_along(around, field, row, False)[0] >= 0
    if not is_lured:
        target, field = _nearest(hunt, row, hunt.players), hunt.to_players
    chaser.sees, chaser.sees_player, chaser.is_fleeing = False, False, flees
    if target < 0:
        return 0.0, 0.0, chaser.speed
    at, there = around.positions[row], around.positions[target]
    to_x, to_y = there.x - at.x, there.y - at.y
    dx, dy = (-to_x, -to_y) if flees else (to_x, to_y)
    if chaser.route:
        steps, along_x, along_y = way_along(around, field, row, flees)
        if steps < 0 and chaser.cone >= 360.0:  # so it keeps to its beat while a door is shut
            return 0.0, 0.0, chaser.speed
        if steps != 0 or flees:
            dx, dy = along_x, along_y
    chaser.sees, chaser.sees_player = True, not is_lured
    if chaser.search and not flees:
        if chaser.mood == _CALM:
            chaser.post_x, chaser.post_y, chaser.post_heading = at.x, at.y, heading.degrees
        chaser.last_x, chaser.last_y = there.x, there.y
        _begin(chaser, _FOLLOWING, hunt.time + _PATIENCE)
    if chaser.cone < 360.0:  # it keeps its eye on the target, whichever way it goes
        heading.degrees = heading_of(to_x, to_y)
    return dx, dy, chaser.speed * (chaser.flee_scale if flees else 1.0)


def _nearest(hunt: _Hunt, row: int, quarry: Quarry) -> int:
    around, chaser = hunt.around, hunt.chases[row]
    if chaser.cone < 360.0 or not chaser.route:
        heading = hunt.headings[row].degrees
        return nearest_seen(around, quarry, row, chaser.sight, heading, chaser.cone)
    return nearest_sensed(around, quarry, row, chaser.sight)


def _search(hunt: _Hunt, row: int) -> tuple[float, float, float]:
    """Go to where the target was last seen, turn round once, and go back."""
    around, chaser, heading = hunt.around, hunt.chases[row], hunt.headings[row]
    if chaser.mood == _LOOKING:
        heading.degrees = (heading.degrees + 360.0 * hunt.dt / max(chaser.search, hunt.dt)) % 360.0
        if hunt.time >= chaser.until:
            _begin(chaser, _RETURNING, hunt.time + _PATIENCE)
        return 0.0, 0.0, chaser.speed
    is_returning, at = chaser.mood == _RETURNING, around.positions[row]
    x, y = (chaser.post_x, chaser.post_y) if is_returning else (chaser.last_x, chaser.last_y)
    speed = chaser.speed * (_STROLL if is_returning else 1.0)
    near_enough = max(speed * hunt.dt, around.terrain.tile_size * _ARRIVAL)
    dx, dy = way_to(around, row, chaser.stop_x, chaser.stop_y)
    if hunt.time >= chaser.plans_at or hypot(dx, dy) <= near_enough:
        dx, dy = way_to_place(around, hunt.to_places, row, x, y)
        chaser.stop_x, chaser.stop_y, chaser.plans_at = at.x + dx, at.y + dy, hunt.time + _REPLAN
    if hypot(dx, dy) > near_enough and hunt.time < chaser.until:
        heading.degrees = turn_towards(heading.degrees, heading_of(dx, dy), _TURN_RATE * hunt.dt)
        return dx, dy, speed
    if is_returning:
        chaser.mood, heading.degrees = _CALM, chaser.post_heading
    else:
        _begin(chaser, _LOOKING, hunt.time + chaser.search)
    return 0.0, 0.0, chaser.speed


def _begin(chaser: Record, mood: int, until: float) -> None:
    chaser.mood, chaser.until, chaser.plans_at = mood, until, 0.0


def draw_alarms(world: World, draw: Draw) -> None:
    """A mark over each chaser that has seen a player, or is searching, unless they are a swarm."""
    if world.count(Chase) <= _MOST_ALARMS:
        rows = world.rows_with(Chase, Position)
        chases = world.records(Chase)
        sees, mood = chases["sees"][rows] > 0, chases["mood"][rows]
        is_hunting = sees & (chases["is_fleeing"][rows] == 0)
        is_searching = ~sees & ((mood == _FOLLOWING) | (mood == _LOOKING))
        for marked, image in ((is_hunting, "effect_alarm"), (is_searching, "effect_puzzled")):
            if marked.any():
                x, y = draw.places(rows[marked])
                draw.image(x + 7, y - 19, image, width=13)


def draw_cones(world: World, draw: Draw) -> None:
    if not world.resource(Cones).may_be_any:
        return
    has_cone = world.mask_with(Chase, Position, Heading) & (world.records(Chase)["cone"] < 360.0)
    if len(rows := has_cone.nonzero()[0]):
        (x, y), (left, top, right, bottom) = draw.places(rows), draw.view
        beyond = np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom))
        shown = (beyond < world.records(Chase)["sight"][rows]).nonzero()[0][:_MOST_CONES]
        chases, headings = world.records(Chase)[rows[shown]], world.records(Heading)[rows[shown]]
        colour = np.where(chases["sees"], _ALARM, np.where(chases["mood"], _WARY, _WATCH))
        eyes = x[shown], y[shown], chases["sight"], headings["degrees"], chases["cone"]
        draw.cone(*eyes, colour=colour, opacity=0.65)


def setup(mod: Mod) -> None:
    mod.add_component(Chase, brings=[Motor, Heading], slot="steering")
    mod.add_trait(
        Chase,
        Pursues,
        speed=lambda it: it.speed * (it.sees_player and not it.is_fleeing),
        sight=lambda it: it.sight,
    )
    mod.changes_only()
    mod.add_system(chase_players, Phase.INPUT, before="aim_guns", needs=Chase)
    mod.add_drawing(draw_cones, layer=1, needs=Chase)
    mod.add_drawing(draw_alarms, layer=8, needs=Chase)
