"""Losing health, and dying."""

from dataclasses import dataclass, field
from math import inf, nextafter
from typing import Annotated

import numpy as np

from game.components import Health, Player, Position
from game.ecs.columns import record_type_of
from game.ecs.fields import look, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Explosion, Hit, Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.guns import Shot
from game.systems.looks import paint_of, sound_at, within_earshot
from game.systems.room import Point
from game.systems.surroundings import living_at
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Ints, Records
from game.util.trig import hypot, sin

_FLASH, _BAR_SHOWS = 0.16, 2.0  # s after a hit
_RECOIL = 4.0  # px
_MANY = 32  # deaths, from which it pays to deal in arrays
_MOST_SHOWN, _MOST_HEARD = 24, 4  # hits
_MOST_EXPLODING = 16  # of a crowd
Healths = Annotated[Records, record_type_of(Health)]


@dataclass
class Explodes:
    """Its death is seen and heard."""

    size: float = look(40.0, "Of the explosion.", "px", low=0)
    sound: str = setting("explode", "Played as it dies.", names="sound")


@dataclass(frozen=True)
class Died:
    """Something was killed, or a shot was spent: `is_shot` tells them apart.

    The entity's components can be read until `remove_dead` has run.
    """

    entity: int
    cause: str
    killer: int | None
    time: float = field(default=inf, compare=False)  # a Contact's, if one was the cause
    is_shot: bool = field(default=False, compare=False)  # it was itself a bullet or a missile
    place: Point = field(default=(0.0, 0.0), compare=False)  # where it was


def is_safe(world: World, entity: int) -> bool:
    """Whether it cannot be harmed just now."""
    health = world.find(entity, Health)
    return health is not None and world.tick < health.safe_until


def hurt(
    world: World,
    victim: int,
    points: float,
    cause: str = "",
    by: int | None = None,
    at: float = 1.0,
) -> None:
    """Take health from an entity, unless it is safe. `at` is a Contact's time."""
    health = world.find(victim, Health)
    if health is None or is_safe(world, victim) or not world.is_alive(victim) or points <= 0:
        return
    health.points = max(health.points - points, 0)  # type: ignore[assignment]
    if health.mercy:
        health.safe_until = world.tick + world.ticks(health.mercy)
    world.emit(Hit(victim, points, by))
    sound_at(world, victim, "hurt" if world.has(victim, Player) else "hit")
    if health.points == 0:
        # Just after `at`, so that two bodies that meet head on still harm each other.
        kill(world, victim, cause, by, nextafter(at, inf))


def hurt_many(world: World, rows: Ints, points: float, cause: str = "", at: float = 1.0) -> None:
    """`hurt` for each of these rows. Of a crowd, all are hit before any dies."""
    healths = world.records(Health)
    if not _is_plain_crowd(world, rows) or healths["mercy"][rows].any() or world.is_heard(Hit):
        for victim in world.entity_at[rows].tolist():
            hurt(world, victim, points, cause, at=at)
        return
    is_exposed = world.mask_with(Health) & (healths["safe_until"] <= world.tick)
    rows = rows[is_exposed[rows] & (living_at(world)[rows] != 0) & (points > 0)]
    healths["points"][rows] = left = np.maximum(healths["points"][rows] - points, 0)
    blows, attackers = np.full(len(rows), points), np.full(len(rows), None)
    world.emit_many(Hit, victim=world.entity_at[rows], points=blows, attacker=attackers)
    for victim in world.entity_at[within_earshot(world, rows, _MOST_HEARD)].tolist():
        sound_at(world, victim, "hit")
    kill_many(world, rows[left == 0], cause, nextafter(at, inf))


def kill(
    world: World, entity: int, cause: str = "", by: int | None = None, at: float = inf
) -> None:
    """Destroy an entity as a death: it explodes, and counts for goals and for its killer."""
    if world.is_alive(entity):
        position = world.find(entity, Position)
        place = (position.x, position.y) if position else (0.0, 0.0)
        world.emit(Died(entity, cause, by, at, world.has(entity, Shot), place))
        _explode(world, entity)
    world.destroy(entity, at)


def _explode(world: World, entity: int) -> None:
    if (explodes := world.find(entity, Explodes)) and (at := world.find(entity, Position)):
        debris = paint_of(world, entity) if world.has(entity, Player) else Explosion.tint
        world.emit(Explosion(at.x, at.y, explodes.size, debris))
        world.emit(Sound(explodes.sound, at.x, at.y))


def kill_many(world: World, rows: Ints, cause: str = "", at: float = inf) -> None:
    """`kill` for each of these rows. Of a crowd, only the 16 nearest to a player explode."""
    if not _is_plain_crowd(world, rows):
        for entity in world.entity_at[rows].tolist():
            kill(world, entity, cause, at=at)
        return
    if not len(rows := rows[living_at(world)[rows] != 0]):
        return
    seen = within_earshot(world, rows[world.mask_with(Explodes)[rows]], _MOST_EXPLODING)
    for entity in world.entity_at[seen].tolist():
        _explode(world, entity)
    dying, is_shot = world.entity_at[rows], world.mask_with(Shot)[rows]
    places = world.read(Position).take(rows)
    if world.is_heard(Died, dying):  # a hook may kill some of the others
        for entity, shot, place in zip(
            dying.tolist(), is_shot.tolist(), places.tolist(), strict=True
        ):
            if world.is_alive(entity):
                world.emit(Died(entity, cause, None, at, shot, place))
            world.destroy(entity, at)
        return
    alike = {"cause": cause, "killer": None, "time": at}
    fields = {name: np.full(len(rows), value) for name, value in alike.items()}
    world.destroy_many(dying.tolist(), at)  # first, so that no hook can kill one of them again
    world.emit_many(Died, entity=dying, is_shot=is_shot, place=places, **fields)


def _is_plain_crowd(world: World, rows: Ints) -> bool:
    """Whether they are many, each is there once and has a place, and none is a player."""
    if len(rows) < _MANY or np.bincount(rows).max() > 1:
        return False
    return bool((world.mask_with(Position) & ~world.mask_with(Player))[rows].all())


def die_without_health(world: World) -> None:
    """For health that a level or a mod set to 0 without calling `hurt`."""
    healths, has_health, spent = world.derived(_healths_of)
    if count := _list_spent(healths, has_health, spent):
        kill_many(world, spent[:count])


def _healths_of(world: World) -> tuple[Healths, Flags, Ints]:
    healths = world.records(Health)
    return healths, world.mask_with(Health), np.empty(len(healths), np.int64)


@kernel
def _list_spent(healths: Healths, has_health: Flags, spent: Ints) -> int:
    count = 0
    for row in range(len(healths)):
        if healths[row].points <= 0 and has_health[row]:
            spent[count], count = row, count + 1
    return count


def draw_harm(world: World, draw: Draw) -> None:
    """What is hit flashes and recoils, and shows what health it has left. The safe blink."""
    latest = {hit.victim: (age, hit) for age, hit in draw.recent(Hit, _BAR_SHOWS, _MOST_SHOWN)}
    for victim, (age, hit) in latest.items():
        if (health := world.find(victim, Health)) and world.has(victim, Position):
            blueprint = world.level.prefabs.get(world.prefab_of(victim) or "")
            full = blueprint.components.get(Health, health).points if blueprint else 0
            if age < _FLASH:
                # What takes many hits would be white for the whole fight.
                strength = (1 - age / _FLASH) ** 3 * (1 if full < 12 else 0.25)
                _draw_blow(world, draw, hit, strength)
            if health.points < full and not world.has(victim, Player):
                _draw_bar(draw, victim, health.points / full, opacity=4 * (_BAR_SHOWS - age))
    for entity, (_, health) in world.query(Player, Health):
        if health.safe_until > world.tick + 1:  # a Shield renews it tick by tick
            draw.restyle(
                entity, opacity=0.65 + (0 if draw.is_calm else 0.3 * sin(draw.time * 1000))
            )


def _draw_blow(world: World, draw: Draw, hit: Hit, strength: float) -> None:
    if draw.is_calm:
        draw.restyle(hit.victim, flash=0.3 * strength)
        return
    at, source = world.get(hit.victim, Position), world.find(hit.attacker or 0, Position)
    dx, dy = (at.x - source.x, at.y - source.y) if source else (0.0, 0.0)
    recoil = _RECOIL * strength / (hypot(dx, dy) or 1.0)
    draw.restyle(hit.victim, flash=strength, scale=1 + strength / 6, dx=dx * recoil, dy=dy * recoil)


def _draw_bar(draw: Draw, entity: int, share: float, opacity: float) -> None:
    (x, y), size = draw.place(entity), draw.size(entity)
    width = max(size * 0.9, 16.0)
    left, top = x - width / 2, y - size / 2 - 7
    draw.rect(left - 1, top - 1, width + 2, 5, corner=3, colour=0x0B0E18, opacity=opacity)
    draw.rect(left, top, width * share, 3, corner=2, colour=0xFF5D5D, opacity=opacity)


def setup(mod: Mod) -> None:
    mod.add_component(Health)
    mod.add_component(Explodes)
    # In SPAWN, so that it follows whatever a mod does in RULES.
    mod.add_system(die_without_health, Phase.SPAWN, before="remove_dead", needs=Health)
    mod.add_drawing(draw_harm, layer=8)
