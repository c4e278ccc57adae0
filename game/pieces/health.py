"""Losing health, and dying."""

from dataclasses import dataclass, field
from math import inf, nextafter

from game.components import Health, Player, Position
from game.ecs.fields import look, setting
from game.ecs.schedule import Phase
from game.engine.events import Explosion, Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.looks import sound_at


@dataclass
class Explodes:
    """Its death is seen and heard."""

    size: float = look(40.0, "Of the explosion.", "px", low=0)
    sound: str = setting("explode", "Played as it dies.", names="sound")


@dataclass(frozen=True)
class Hit:
    victim: int
    points: float
    attacker: int | None  # for a shot, whoever fired it


@dataclass(frozen=True)
class Died:
    entity: int
    cause: str
    killer: int | None
    time: float = field(default=inf, compare=False)  # a Contact's, if one was the cause


def is_safe(world: World, entity: int) -> bool:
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


def kill(
    world: World, entity: int, cause: str = "", by: int | None = None, at: float = inf
) -> None:
    """Destroy an entity as a death: it explodes, and counts for goals and for its killer."""
    if world.is_alive(entity):
        world.emit(Died(entity, cause, by, at))
        explodes, position = world.find(entity, Explodes), world.find(entity, Position)
        if explodes and position:
            world.emit(Explosion(position.x, position.y, explodes.size))
            world.emit(Sound(explodes.sound, position.x, position.y))
    world.destroy(entity, at)


def die_without_health(world: World) -> None:
    """For health that a level or a mod set to 0 without calling `hurt`."""
    if world.count(Health):
        rows = world.rows_with(Health)
        for row in rows[world.records(Health)["points"][rows] <= 0].tolist():
            kill(world, world.entity_at.item(row))


def setup(mod: Mod) -> None:
    mod.add_component(Health)
    mod.add_component(Explodes)
    # In SPAWN, so that it follows whatever a mod does in RULES.
    mod.add_system(die_without_health, Phase.SPAWN, before="remove_dead")
