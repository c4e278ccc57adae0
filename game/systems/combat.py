"""Losing health, and dying."""

from math import inf, nextafter

from game.components import (
    Armour,
    Damage,
    Enemy,
    Explodes,
    Health,
    Player,
    Position,
    Team,
)
from game.ecs.schedule import Phase
from game.engine.events import Died, Explosion, Hit, Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.players import add_score
from game.systems.tally import Fell, Tally, note_advance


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
    world.emit(Sound("hurt" if world.has(victim, Player) else "hit"))
    if health.points == 0:
        # Just after `at`, so that two bodies that meet head on still harm each other.
        kill(world, victim, cause, by, nextafter(at, inf))


def kill(
    world: World, entity: int, cause: str = "", by: int | None = None, at: float = inf
) -> None:
    """Destroy an entity as a death: it explodes, and counts for goals and for its killer."""
    if world.is_alive(entity):
        world.emit(Died(entity, cause, by))
        _count_death(world, entity, by, at)
        explodes, position = world.find(entity, Explodes), world.find(entity, Position)
        if explodes and position:
            world.emit(Explosion(position.x, position.y, explodes.size))
            world.emit(Sound(explodes.sound))
    world.destroy(entity, at)


def _count_death(world: World, entity: int, by: int | None, at: float) -> None:
    if world.has(entity, Player):
        world.emit(Fell(at))
    if enemy := world.find(entity, Enemy):
        tally, time = world.resource(Tally), at if at < 1.0 else 0.0  # none was given
        note_advance(world, "destroy", tally.destroyed, time)
        tally.destroyed += 1
        add_score(world, by or 0, enemy.points, time)


def die_without_health(world: World) -> None:
    """For health that a level or a mod set to 0 without calling `hurt`."""
    if world.count(Health):
        table = world.table(Health)
        for row in ((table.records["points"] <= 0) & table.present).nonzero()[0].tolist():
            kill(world, world.entity_at.item(row))


def setup(mod: Mod) -> None:
    for kind in (Health, Armour, Damage, Team, Enemy, Explodes):
        mod.add_component(kind)
    # In SPAWN, so that it follows whatever a mod does in RULES.
    mod.add_system(die_without_health, Phase.SPAWN)
