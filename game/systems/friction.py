"""The ground decides how much of its wanted velocity a body gets."""

from game import physics
from game.components import Friction, Motor, Position, Velocity
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World


def apply_ground(world: World) -> None:
    frictions, motors = world.table(Friction), world.table(Motor)
    physics.ground.apply_ground(
        world.rows_with(Position, Velocity),
        world.table(Position).records,
        world.table(Velocity).records,
        frictions.records,
        frictions.present,
        motors.records,
        motors.present,
        world.tiles.terrain,
        world.dt,
    )


def setup(mod: Mod) -> None:
    mod.add_component(Friction)
    mod.add_component(Motor, brings=[Velocity])
    mod.add_system(apply_ground, Phase.FRICTION)
