"""Guns fire prefabs."""

from dataclasses import dataclass

from game.components import Collider, Controls, Heading, Player, Position, Sprite, Team, Velocity
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.controls import aim_of
from game.engine.drawing import Draw
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.traits import Shoots, Spares
from game.engine.world import World
from game.systems.looks import paint_of
from game.util.limits import DURATION, SPEED
from game.util.trig import direction

_MUZZLE_FLASH, _MOST_FLASHES = 0.09, 12  # s, and how many at once
_OFF_CENTRE = 0.001  # px; from the very centre of a solid body, some ways count as going into it


@dataclass
class Gun:
    """Fires while `fire` is held: towards its player's pointer, or else along the heading."""

    shot: str = setting("bullet", "What it fires.", names="prefab")
    interval: float = setting(0.25, "Between shots.", "s", low=0, high=DURATION)
    speed: float = setting(480.0, "Of the shot.", "px/s", low=0, high=SPEED)
    sound: str = setting("shoot", "Played with each shot.", names="sound")
    ready_at: float = bookkeeping(0.0)  # ticks; the fraction keeps the rate true at any tick rate


@dataclass
class Shot:
    """A gun puts this on what it fires."""

    shooter: int = bookkeeping(0)


@dataclass
class Dodging:
    """A Roll puts this on a body. Shots pass through it for a time."""

    until: int = bookkeeping(0)  # tick


@dataclass(frozen=True)
class Fired:
    """A gun fired a shot."""

    shooter: int
    shot: int


def fire_guns(world: World) -> None:
    for entity, (gun, controls) in world.query(Gun, Controls):
        if "fire" in controls.held and gun.ready_at <= world.tick + 1e-6:
            position, heading = world.find(entity, Position), world.find(entity, Heading)
            if not (position and heading):
                continue
            is_keeping_pace = gun.ready_at > world.tick - 1
            fired_at = gun.ready_at if is_keeping_pace else world.tick
            gun.ready_at = fired_at + gun.interval / world.dt
            aim = aim_of(controls, position, heading)
            x, y = direction(aim)
            # From the centre: a muzzle could poke through a thin wall.
            collider = world.find(entity, Collider)
            muzzle = _OFF_CENTRE if collider and collider.solid else 0.0
            shot = world.spawn(
                gun.shot,
                Position(position.x + x * muzzle, position.y + y * muzzle),
                Heading(aim),
                Velocity(x * gun.speed, y * gun.speed),
                Shot(entity),
            )
            if team := world.find(entity, Team):
                world.add(shot, Team(team.name))
            if world.has(entity, Player) and (sprite := world.find(shot, Sprite)):
                sprite.paint = paint_of(world, entity)
            world.emit(Fired(entity, shot))
            world.emit(Sound(gun.sound, position.x, position.y))


def draw_muzzles(world: World, draw: Draw) -> None:
    for age, fired in [] if draw.is_calm else draw.recent(Fired, _MUZZLE_FLASH, _MOST_FLASHES):
        if world.has(shooter := fired.shooter, Position):
            strength, aim = 1 - age / _MUZZLE_FLASH, world.find(fired.shot, Heading)
            ahead_x, ahead_y = direction(aim.degrees if aim else draw.heading(shooter))
            (x, y), barrel = draw.place(shooter), draw.size(shooter) / 2
            x, y = x + ahead_x * barrel, y + ahead_y * barrel
            draw.glow(x, y, 16, colour=0xFFD890, opacity=strength)
            draw.image(x, y, "effect_twinkle", width=13 * strength, colour=0xFFF3BD)
            draw.restyle(shooter, dx=-2 * strength * ahead_x, dy=-2 * strength * ahead_y)


def setup(mod: Mod) -> None:
    mod.add_component(Gun, brings=[Controls, Heading])
    mod.add_component(Shot)
    mod.add_component(Dodging)
    mod.add_trait(Gun, Shoots, prefab=lambda gun: gun.shot, speed=lambda gun: gun.speed)
    mod.add_trait(Shot, Spares, shooter=lambda shot: shot.shooter)
    mod.add_system(fire_guns, Phase.INPUT, needs=Gun)
    mod.add_drawing(draw_muzzles, layer=6)
