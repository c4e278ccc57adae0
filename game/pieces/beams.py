"""Beams of light burn what they cross, as far as the first wall or solid thing."""

from dataclasses import dataclass

from game.components import Collider, Heading, Health, Position, Team
from game.ecs.fields import bookkeeping, colour_setting, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Harms, Shines
from game.engine.world import World
from game.pieces.health import hurt
from game.systems.room import reach_of
from game.util.limits import DISTANCE, DURATION, SPEED
from game.util.trig import direction, hypot, sin

_RADIUS = 3.0  # px
_INTERVAL = 0.25  # s between burns
_WARNING = 0.7  # s


@dataclass
class Beam:
    """Shines along its Heading, and harms whatever of another Team it crosses."""

    length: float = setting(600.0, "Unless something stops it.", "px", low=0, high=DISTANCE)
    points: int = setting(1, "Taken four times a second.", low=0)
    count: int = setting(1, "Beams, spread evenly all round.", low=1, high=12)
    turn_rate: float = setting(0.0, "It sweeps clockwise.", "°/s", low=-SPEED, high=SPEED)
    on: float = setting(1.0, "How long it shines.", "s", low=0, high=DURATION)
    off: float = setting(0.0, "How long it rests. It starts so.", "s", low=0, high=DURATION)
    delay: float = setting(0.0, "Shifts its rhythm.", "s", low=0, high=DURATION)
    colour: int = colour_setting(0xFF3B5C, "Of its glow.")
    reaches: tuple[float, ...] = bookkeeping(())  # px, of each beam in the latest tick
    burnt_at: dict[int, int] = bookkeeping(dict)  # the tick, by victim


def _rest_left(world: World, beam: Beam) -> int:
    """Ticks until it shines; 0 while it does."""
    length = max(world.ticks(beam.off) + world.ticks(beam.on), 1)
    return max(world.ticks(beam.off) - (world.tick - world.ticks(beam.delay)) % length, 0)


def _follow(world: World, source: int, aim: float, length: float) -> tuple[float, list[int]]:
    """How far a beam gets, and what it crosses or ends on."""
    at, (x, y) = world.get(source, Position), direction(aim)
    ray = world.ray(at.x, at.y, at.x + x * length, at.y + y * length, _RADIUS)
    crossed, team = [each for each in ray.entities if each != source], world.find(source, Team)
    for index, each in enumerate(crossed):
        collider = world.get(each, Collider)
        is_let_through = collider.blocks == "foes" and team and team == world.find(each, Team)
        if collider.solid and not is_let_through:
            there = world.get(each, Position)
            along = (there.x - at.x) * x + (there.y - at.y) * y
            return max(along - reach_of(collider) / 2, 0.0), crossed[: index + 1]
    return hypot(ray.x - at.x, ray.y - at.y), crossed


def _aims(beam: Beam, heading: float) -> list[float]:
    return [heading + 360 * number / beam.count for number in range(beam.count)]


def shine_beams(world: World) -> None:
    for entity, (beam, heading, _) in world.query(Beam, Heading, Position):
        heading.degrees = (heading.degrees + beam.turn_rate * world.dt) % 360
        paths = [_follow(world, entity, aim, beam.length) for aim in _aims(beam, heading.degrees)]
        beam.reaches = tuple(reach for reach, _ in paths)
        if _rest_left(world, beam):
            continue
        since, team = world.tick - world.ticks(_INTERVAL), world.find(entity, Team)
        beam.burnt_at = {victim: tick for victim, tick in beam.burnt_at.items() if tick > since}
        for victim in (each for _, crossed in paths for each in crossed):
            is_mate = team and (theirs := world.find(victim, Team)) and theirs.name == team.name
            if world.has(victim, Health) and not is_mate and victim not in beam.burnt_at:
                beam.burnt_at[victim] = world.tick
                hurt(world, victim, beam.points, "a beam", entity)


def draw_beams(world: World, draw: Draw) -> None:
    """A resting beam is a faint thread, which brightens just before it shines."""
    for entity, (beam, _, _) in world.query(Beam, Heading, Position):
        (x, y), rest = draw.place(entity), _rest_left(world, beam) * world.dt
        for aim, reach in zip(_aims(beam, draw.heading(entity)), beam.reaches, strict=False):
            dx, dy = direction(aim)
            line = x, y, x + dx * reach, y + dy * reach
            if rest:
                heat = max(1 - rest / _WARNING, 0.0)
                draw.line(*line, 1 + heat, colour=beam.colour, opacity=0.25 + 0.6 * heat)
                continue
            hum = 0.0 if draw.is_calm else sin(draw.time * 2400)
            draw.line(*line, 13 + hum, colour=beam.colour, opacity=0.22)
            draw.line(*line, 2 * _RADIUS, colour=beam.colour)
            draw.line(*line, 2)
            draw.glow(*line[2:], 18 + 2 * hum, colour=beam.colour)


def setup(mod: Mod) -> None:
    mod.add_component(Beam, brings=[Heading])
    mod.add_trait(Beam, Harms, points=lambda beam: beam.points)
    mod.add_trait(
        Beam,
        Shines,
        reaches=lambda beam: beam.reaches,
        is_steady=lambda beam: not (beam.off or beam.turn_rate),
    )
    mod.changes_only()
    mod.add_system(shine_beams, Phase.RULES, before="deal_damage", needs=Beam)
    mod.add_drawing(draw_beams, layer=3, needs=Beam)
