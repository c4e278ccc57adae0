"""Bodies move, and walls stop them."""

from game import physics
from game.components import Collider, Heading, Player, Position, Sprite, Velocity
from game.ecs.schedule import Phase
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.physics.arrays import WallHits

_AUDIBLE_BUMP = 60.0  # px/s


def move_bodies(world: World) -> None:
    scratch, velocities, colliders = world.scratch, world.table(Velocity), world.table(Collider)
    hits = physics.motion.move_bodies(
        world.rows_with(Position, Velocity),
        world.rows_with(Position, Collider),
        world.table(Position).records,
        velocities.records,
        velocities.present,
        colliders.records,
        colliders.present,
        world.tiles.terrain,
        world.dt,
        scratch.grid,
        scratch.paths,
        scratch.rows,
        scratch.wall_hits,
    )
    world.wall_hit_rows = WallHits(scratch.wall_hits[:hits])
    world.newest_moved = world.last_entity


def sound_bumps(world: World) -> None:
    for hit in world.wall_hits(Player):
        collider = world.find(hit.entity, Collider)
        if collider and collider.on_wall in ("bounce", "rebound") and hit.speed > _AUDIBLE_BUMP:
            world.emit(Sound("bump"))


def setup(mod: Mod) -> None:
    for kind in (Position, Heading, Velocity, Collider, Sprite):
        mod.add_component(kind)
    mod.add_system(move_bodies, Phase.MOTION)
    mod.add_system(sound_bumps, Phase.MOTION)
