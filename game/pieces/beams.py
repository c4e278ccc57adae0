"""Beams of light burn what they cross, as far as the first wall or solid thing."""

from dataclasses import dataclass
from math import floor, inf
from typing import Annotated, NamedTuple

import numpy as np

from game.components import Collider, Heading, Health, Position, Team
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, colour_setting, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Harms, Shines
from game.engine.world import World
from game.pieces.damage import are_mates
from game.pieces.hazards import rest_left
from game.pieces.health import hurt
from game.systems.grouping import in_order
from game.systems.room import reach_of
from game.systems.seeing import Quarry, nearest_sensed, quarry_of
from game.systems.surroundings import Surroundings, living_at, rows_on_ray, surroundings_of
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats, Ints, Records
from game.util.limits import DISTANCE, DURATION, SPEED
from game.util.trig import direction, sin

_RADIUS = 3.0  # px
_GLOW = 18.0  # px, where it ends
_INTERVAL = 0.25  # s between burns
_WARNING = 0.7  # s
_CROWD, _TURNS = 500, 4  # sources, and the ticks in which each of them has a turn
_IN_VIEW = 700.0  # px from a player
_MOST = 12  # beams of one source


class Beam(ColumnComponent):
    """Shines along its Heading, and harms whatever of another Team it crosses."""

    length: float = setting(600.0, "Unless something stops it.", "px", low=0, high=DISTANCE)
    points: int = setting(1, "Taken four times a second.", low=0)
    count: int = setting(1, "Beams, spread evenly all round.", low=1, high=_MOST)
    turn_rate: float = setting(0.0, "It sweeps clockwise.", "°/s", low=-SPEED, high=SPEED)
    on: float = setting(1.0, "How long it shines.", "s", low=0, high=DURATION)
    off: float = setting(0.0, "How long it rests. It starts so.", "s", low=0, high=DURATION)
    delay: float = setting(0.0, "Shifts its rhythm.", "s", low=0, high=DURATION)
    colour: int = colour_setting(0xFF3B5C, "Of its glow.")
    # How far each beam got in the latest tick, in px. A column holds one number.
    reach_0: float = bookkeeping(0.0)
    reach_1: float = bookkeeping(0.0)
    reach_2: float = bookkeeping(0.0)
    reach_3: float = bookkeeping(0.0)
    reach_4: float = bookkeeping(0.0)
    reach_5: float = bookkeeping(0.0)
    reach_6: float = bookkeeping(0.0)
    reach_7: float = bookkeeping(0.0)
    reach_8: float = bookkeeping(0.0)
    reach_9: float = bookkeeping(0.0)
    reach_10: float = bookkeeping(0.0)
    reach_11: float = bookkeeping(0.0)

    @property
    def reaches(self) -> tuple[float, ...]:
        return tuple(getattr(self, f"reach_{number}") for number in range(min(self.count, _MOST)))


@dataclass
class Burns:
    latest: dict[tuple[int, int], int] = bookkeeping(dict)  # the tick, by source and victim


class _Scene(NamedTuple):
    around: Surroundings  # with every collider
    beams: Annotated[Records, record_type_of(Beam)]
    headings: Annotated[Records, record_type_of(Heading)]
    teams: Annotated[Records, record_type_of(Team)]
    has: tuple[Flags, Flags, Flags]  # a Collider, Health, a Team
    living: Ints
    times: Floats  # of what a ray has found
    tick: int
    tick_rate: float


def _aim(beam: Beam, heading: float, number: int) -> float:
    return heading + 360 * number / beam.count


def _masks(world: World) -> tuple[Flags, Flags, Flags]:
    return world.mask_with(Collider), world.mask_with(Health), world.mask_with(Team)


def shine_beams(world: World) -> None:
    rows = world.rows_with(Beam, Heading, Position)
    _turn(rows, world.records(Beam), world.records(Heading), world.dt)
    if not (crossings := _crossings(world, _worth_following(world, rows))):
        return
    burns, since = world.resource(Burns), world.tick - world.ticks(_INTERVAL)
    burns.latest = {pair: tick for pair, tick in burns.latest.items() if tick > since}
    for row in in_order(world, Beam, np.fromiter(crossings, np.int64)).tolist():
        source, victims = world.entity_at.item(row), crossings[row]
        if any(world.get(each, Collider).solid for each in victims if not world.is_alive(each)):
            victims = _crossings(world, np.array([row])).get(row, [])  # it now goes further
        for victim in victims:
            if (source, victim) not in burns.latest:
                burns.latest[source, victim] = world.tick
                hurt(world, victim, world.get(source, Beam).points, "a beam", source)


def _worth_following(world: World, rows: Ints) -> Ints:
    """Of a crowd, those that are far from all that has Health take turns. They only show."""
    if len(rows) <= _CROWD or world.count(Health) > _CROWD or not world.tick:
        return rows
    sizes = world.records(Collider)[world.rows_with(Health, Collider)]
    margin = _IN_VIEW + (sizes["radius"] + sizes["width"] + sizes["height"]).max(initial=0.0)
    sensing = surroundings_of(world, rows[:0]), quarry_of(world, Health)
    is_due: Flags = (rows + world.tick) % _TURNS == 0
    _mark_near(rows, world.records(Beam), *sensing, float(margin), is_due)
    return rows[is_due]


@kernel
def _mark_near(
    rows: Ints,
    beams: Annotated[Records, record_type_of(Beam)],
    around: Surroundings,
    bodies: Quarry,
    margin: float,
    is_near: Flags,
) -> None:
    for index, row in enumerate(rows):
        is_near[index] |= nearest_sensed(around, bodies, row, beams[row].length + margin) >= 0


def _crossings(world: World, rows: Ints) -> dict[int, list[int]]:
    """Follow the beams of these rows. By row, what they can harm, in the order met."""
    scene = _Scene(
        surroundings_of(world, world.rows_with(Position, Collider)),
        world.records(Beam),
        world.records(Heading),
        world.records(Team),
        world.derived(_masks),
        living_at(world),
        np.empty(len(world.entity_at)),
        world.tick,
        float(world.level.settings.tick_rate),
    )
    reaches = scene.beams.view(np.float64)
    hits = np.empty(16 * len(rows))
    while (count := _shine(rows, scene, reaches, hits)) > len(hits):
        hits = np.empty(count)
    crossings: dict[int, list[int]] = {}
    for row, _, _, victim in sorted(hits[:count].reshape(-1, 4).tolist()):
        crossings.setdefault(int(row), []).append(int(victim))
    return crossings


@kernel
def _turn(
    rows: Ints,
    beams: Annotated[Records, record_type_of(Beam)],
    headings: Annotated[Records, record_type_of(Heading)],
    dt: float,
) -> None:
    for row in rows:
        turned = headings[row].degrees + beams[row].turn_rate * dt
        headings[row].degrees = turned if 0.0 <= turned < 360.0 else turned % 360.0  # `%` is slow


@kernel
def _shine(rows: Ints, scene: _Scene, numbers: Floats, hits: Floats) -> int:
    """List each hit as a row, beam, time and victim, and count those too that do not fit.

    `numbers` are all the fields of all the Beams, of which each one's reaches come last.
    """
    count, width = 0, len(numbers) // len(scene.beams)
    for row in rows:
        beam = scene.beams[row]
        shines = rest_left(beam, scene.tick, scene.tick_rate) == 0
        for number in range(min(int(beam.count), _MOST)):
            aim = _aim(beam, scene.headings[row].degrees, number)
            reach = (row + 1) * width - _MOST + number
            numbers[reach], met, end = _follow(scene, row, aim, numbers[reach])
            for index in range(met if shines else 0):
                other, time = scene.around.found[index], scene.times[index]
                if _can_harm(scene, row, other) and (time, scene.living[other]) <= end:
                    if count + 4 <= len(hits):
                        hits[count], hits[count + 1] = row, number
                        hits[count + 2], hits[count + 3] = time, scene.living[other]
                    count += 4
    return count


def _follow(
    scene: _Scene, row: int, aim: float, before: float
) -> tuple[float, int, tuple[float, int]]:
    """How far a beam gets; how many things its ray found; and the time and entity that stop it.

    It looks a little further than it got `before`, and then twice as far, until it is stopped.
    """
    around, length, (x, y) = scene.around, min(scene.beams[row].length, DISTANCE), direction(aim)
    at, tile = around.positions[row], around.terrain.tile_size
    part = min((floor(max(before, 0.0) / tile) + 1) * tile, length)
    while True:
        line, end, screen = (at.x, at.y, x * part, y * part), (inf, 0), -1
        share, met = rows_on_ray(around, line, _RADIUS, scene.has[0], scene.times)
        for index in range(met):
            other = around.found[index]
            if _stops(scene, row, other) and (scene.times[index], scene.living[other]) < end:
                end, screen = (scene.times[index], scene.living[other]), other
        if screen >= 0:
            there = around.positions[screen]
            along = (there.x - at.x) * x + (there.y - at.y) * y
            return max(along - reach_of(around.colliders[screen]) / 2, 0.0), met, end
        if share < 1.0 or part >= length:
            return part * share, met, end
        part = min(2.0 * part, length)


def _are_mates(scene: _Scene, one: int, other: int) -> bool:
    return are_mates(scene.has[2], scene.teams, one, other)


def _stops(scene: _Scene, row: int, other: int) -> bool:
    collider = scene.around.colliders[other]
    is_there = other != row and scene.living[other] != 0
    return bool(
        is_there and collider.solid and not (collider.blocks and _are_mates(scene, row, other))
    )


def _can_harm(scene: _Scene, row: int, other: int) -> bool:
    is_there = other != row and scene.living[other] != 0
    return bool(is_there and scene.has[1][other] and not _are_mates(scene, row, other))


def draw_beams(world: World, draw: Draw) -> None:
    """A resting beam is a faint thread, which brightens just before it shines."""
    tick_rate = world.level.settings.tick_rate
    longest = world.read(Beam)["length"][world.rows_with(Beam)].max(initial=0.0)
    for entity in draw.visible(Beam, margin=float(longest) + _GLOW):
        beam = world.get(entity, Beam)
        (x, y), rest = draw.place(entity), rest_left(beam, world.tick, tick_rate) * world.dt
        for number, reach in enumerate(beam.reaches if world.tick else ()):
            dx, dy = direction(_aim(beam, draw.heading(entity), number))
            line = x, y, x + dx * reach, y + dy * reach
            if rest:
                heat = max(1 - rest / _WARNING, 0.0)
                draw.line(*line, 1 + heat, colour=beam.colour, opacity=0.25 + 0.6 * heat)
                continue
            hum = 0.0 if draw.is_calm else sin(draw.time * 2400)
            draw.line(*line, 13 + hum, colour=beam.colour, opacity=0.22)
            draw.line(*line, 2 * _RADIUS, colour=beam.colour)
            draw.line(*line, 2)
            draw.glow(*line[2:], _GLOW + 2 * hum, colour=beam.colour)


def setup(mod: Mod) -> None:
    mod.add_component(Beam, brings=[Heading])
    mod.add_trait(Beam, Harms, points=lambda beam: beam.points)
    mod.add_trait(
        Beam,
        Shines,
        reaches=lambda beam: beam.reaches,
        is_steady=lambda beam: not (beam.off or beam.turn_rate),
        lull=lambda it: 360 / it.count / abs(it.turn_rate) if it.turn_rate and not it.off else 0.0,
        length=lambda beam: beam.length,
    )
    mod.changes_only()
    mod.add_system(shine_beams, Phase.RULES, before="deal_damage", needs=Beam)
    mod.add_drawing(draw_beams, layer=3, needs=Beam)
