"""Slabs that crack under a player, fall into lava, and rise again.

Shows new kinds of tile, changing the map, a resource, and an event of a mod's own.
"""

from dataclasses import dataclass, field

import esper

from game.api import Mod, Phase, Player, Position, Sound, Sparks, World, kill

Cell = tuple[int, int]  # column and row
SLAB, CRACKED, LAVA = 20, 21, 22
HOLDS_FOR, GONE_FOR = 0.7, 6.0  # s
TOEHOLD = 5.0  # px beyond an edge that a body may lean


@dataclass
class Crumbling:
    """The tick in which each touched slab next changes."""

    due: dict[Cell, int] = field(default_factory=dict)


@dataclass(frozen=True)
class SlabFell:
    x: float
    y: float


def crack_slabs(world: World) -> None:
    for _, (_, at) in esper.get_components(Player, Position):
        for cell in cells_under(world, at):
            if world.tiles.get(*cell) == SLAB:
                world.tiles.set(*cell, CRACKED)
                world.resource(Crumbling).due[cell] = world.tick + world.ticks(HOLDS_FOR)


def drop_and_raise_slabs(world: World) -> None:
    due = world.resource(Crumbling).due
    for cell in [cell for cell, tick in due.items() if tick <= world.tick]:
        if world.tiles.get(*cell) == CRACKED:
            world.tiles.set(*cell, LAVA)
            due[cell] = world.tick + world.ticks(GONE_FOR)
            world.emit(SlabFell(*world.tiles.centre_of(*cell)))
        else:
            world.tiles.set(*cell, SLAB)
            del due[cell]


def splash(world: World) -> None:
    for fall in world.events(SlabFell):
        world.emit(Sparks(fall.x, fall.y, tint=0xFFC24B, size=26))
        world.emit(Sound("crumble"))


def burn_in_lava(world: World) -> None:
    for entity, (_, at) in esper.get_components(Player, Position):
        if all(world.tiles.get(*cell) == LAVA for cell in cells_under(world, at)):
            kill(world, entity, "the lava")


def cells_under(world: World, at: Position) -> list[Cell]:
    sides = (-TOEHOLD, TOEHOLD)
    return [world.tiles.cell_at(at.x + dx, at.y + dy) for dx in sides for dy in sides]


def setup(mod: Mod) -> None:
    mod.add_image("crumbling_slab", "slab.png")
    mod.add_image("cracked_slab", "cracked.png")
    mod.add_tile(SLAB, name="crumbling slab", image="crumbling_slab")
    mod.add_tile(CRACKED, name="cracked slab", image="cracked_slab")
    mod.add_tile(LAVA, name="deep lava", image="tile_lava")
    mod.add_system(crack_slabs, Phase.RULES)
    mod.add_system(drop_and_raise_slabs, Phase.RULES)
    mod.add_system(splash, Phase.RULES)
    mod.add_system(burn_in_lava, Phase.RULES)
