"""Creeps march, and towers shoot them."""

from dataclasses import dataclass

from game.api import (
    Draw,
    Heading,
    Health,
    Mod,
    Phase,
    Player,
    Point,
    Position,
    Sound,
    Velocity,
    World,
    body_of,
    heading_of,
    hurt,
    hypot,
    kill,
    setting,
    state,
)

CHILL, CHILL_LASTS, SHOT_SHOWS = 0.55, 1.5, 0.25  # a speed factor, s, s


@dataclass
class Tower:
    """Strikes the creep in its reach that has come furthest."""

    worth: int = setting(40, "Its price, and then all that was spent on it.", "gold", low=0)
    points: int = setting(2, "Taken by each hit.", low=0)
    interval: float = setting(0.4, "Between shots.", "s", low=0)
    reach: float = setting(100.0, "How far it shoots.", "px", low=0)
    splash: float = setting(0.0, "Others this near to its target are hit too.", "px", low=0)
    chills: bool = setting(False, "What it hits is slowed.")
    rank: int = state(1)
    ready_at: int = state(0)  # tick


@dataclass
class Creep:
    """Harms the player that it reaches, and is gone."""

    harm: int = setting(1, "Health that it takes.", low=0)
    walked: float = state(0.0)  # px
    chilled_until: int = state(0)  # tick


@dataclass(frozen=True)
class Struck:
    tower: Tower
    start: Point
    end: Point


def march(world: World) -> None:
    for entity, (creep, velocity) in world.query(Creep, Velocity):
        factor = CHILL if world.tick < creep.chilled_until else 1.0
        world.scale_speed(entity, factor)
        creep.walked += hypot(velocity.x, velocity.y) * factor * world.dt


def shoot_creeps(world: World) -> None:
    for _, (tower, at, heading) in world.query(Tower, Position, Heading):
        if world.tick >= tower.ready_at and (creeps := world.near(at.x, at.y, tower.reach, Creep)):
            leader = max(creeps, key=lambda each: world.get(each, Creep).walked)
            to = world.get(leader, Position)
            for victim in world.near(to.x, to.y, tower.splash, Creep) if tower.splash else [leader]:
                hurt(world, victim, tower.points, by=body_of(world))
                if tower.chills:
                    world.get(victim, Creep).chilled_until = world.tick + world.ticks(CHILL_LASTS)
            tower.ready_at = world.tick + world.ticks(tower.interval)
            heading.degrees = heading_of(to.x - at.x, to.y - at.y)
            world.emit(Struck(tower, (at.x, at.y), (to.x, to.y)))
            world.emit(Sound("missile" if tower.splash else "sentry", at.x, at.y))


def storm_the_keep(world: World) -> None:
    for time, keep, creep in world.timed_contacts(Player, Creep):
        hurt(world, keep, world.get(creep, Creep).harm, "the siege", at=time)
        if world.get(keep, Health).points > 0:  # or the last creep would win the level by taking it
            kill(world, creep, at=time)


def draw_battle(world: World, draw: Draw) -> None:
    for age, shot in draw.recent(Struck, SHOT_SHOWS):
        left, colour = 1 - age / SHOT_SHOWS, "#9fe8ff" if shot.tower.chills else "#ffe29a"
        draw.line(*shot.start, *shot.end, width=4 * left, colour=colour, opacity=left)
        draw.circle(*shot.end, shot.tower.splash * (1 - left / 2), colour=colour, opacity=left / 2)
    for entity, (creep,) in world.query(Creep):
        if world.tick < creep.chilled_until:
            draw.restyle(entity, colour="#70c8ff")


def setup(mod: Mod) -> None:
    mod.add_component(Tower, brings=[Heading])
    mod.add_component(Creep)
    mod.add_system(march, Phase.INPUT, needs=Creep)
    mod.add_system(shoot_creeps, needs=Creep)
    mod.add_system(storm_the_keep, needs=Creep)
    mod.add_drawing(draw_battle, layer=6)
