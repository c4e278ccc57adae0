"""Damage, and death by it or by a wall."""

from math import inf, nextafter

from game.components import (
    Armour,
    Collider,
    Damage,
    Enemy,
    Explodes,
    Health,
    Player,
    Position,
    Shot,
    Team,
    TrailSegment,
)
from game.components.body import DIE
from game.ecs.schedule import Phase
from game.engine.events import Died, Explosion, Hit, Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.physics.arrays import Touches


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
        explodes, position = world.find(entity, Explodes), world.find(entity, Position)
        if explodes and position:
            world.emit(Explosion(position.x, position.y, explodes.size))
            world.emit(Sound(explodes.sound))
    world.destroy(entity, at)


def _between_teams(world: World) -> Touches:
    """The touches that are not between team mates, of which a swarm has thousands."""
    teams, first, second = world.table(Team), world.touches["first"], world.touches["second"]
    names = teams.records["name"]
    are_mates = teams.present[first] & teams.present[second] & (names[first] == names[second])
    return Touches(world.touches[~are_mates])


def deal_damage(world: World) -> None:
    if not (len(world.touches) and world.count(Damage)):
        return
    for time, source, victim in world.timed_contacts(Damage, Health, _between_teams(world)):
        shot, link = world.find(source, Shot), world.find(source, TrailSegment)
        if (shot and shot.shooter == victim) or not world.is_alive(victim):
            continue
        damage = world.get(source, Damage)
        attacker = shot.shooter if shot else link.owner if link else source
        cause = "your own trail" if attacker == victim else damage.cause or _name(world, source)
        armour = world.find(victim, Armour)
        if not armour or (damage.points >= armour.least and (shot or not armour.shots_only)):
            hurt(world, victim, damage.points, cause, attacker, time)
        if damage.spent:
            _move_back(world, source, time)
            kill(world, source, at=time)


def _name(world: World, entity: int) -> str:
    name = (world.prefab_of(entity) or "hazard").replace("_", " ")
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"


def _move_back(world: World, shot: int, time: float) -> None:
    """A shot bursts where it struck, not where its move would have ended."""
    path, position = world.path_of(shot), world.get(shot, Position)
    position.x += (path[0][0] - position.x) * (1.0 - time)
    position.y += (path[0][1] - position.y) * (1.0 - time)


def die_at_walls(world: World) -> None:
    if len(world.wall_hit_rows):
        on_wall = world.table(Collider).records["on_wall"]
        for hit in world.as_wall_hits(on_wall[world.wall_hit_rows["row"]] == DIE):
            if not is_safe(world, hit.entity):
                kill(world, hit.entity, "a wall" if hit.body is None else _name(world, hit.body))


def die_without_health(world: World) -> None:
    """For health that a level or a mod set to 0 without calling `hurt`."""
    if world.count(Health):
        table = world.table(Health)
        for row in ((table.records["points"] <= 0) & table.present).nonzero()[0].tolist():
            kill(world, world.entity_at.item(row))


def setup(mod: Mod) -> None:
    for kind in (Health, Armour, Damage, Team, Enemy, Explodes):
        mod.add_component(kind)
    mod.add_system(deal_damage, Phase.RULES)
    mod.add_system(die_at_walls, Phase.RULES)
    # In SPAWN, so that it follows whatever a mod does in RULES.
    mod.add_system(die_without_health, Phase.SPAWN)
