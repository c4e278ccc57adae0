"""Ground that harms, and harm that comes and goes."""

from dataclasses import dataclass

import esper
import numpy as np

from game.components import Damage, Friction, Health, Position, Pulse
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.harmful_ground import find_burns
from game.systems.looks import show


@dataclass(frozen=True)
class Burn:
    """A body's centre met harmful ground. `deal_damage` takes it in turn with the other harm."""

    time: float  # as a Contact's
    victim: int
    tile: int


def pulse_hazards(world: World) -> None:
    if not world.count(Pulse):
        return
    for entity, (pulse, damage) in esper.get_components(Pulse, Damage):
        off, on = world.ticks(pulse.off), world.ticks(pulse.on)
        is_off = (world.tick - world.ticks(pulse.delay)) % max(off + on, 1) < off
        if is_off and damage.points:
            pulse.withheld, damage.points = damage.points, 0
            show(world, entity, pulse.off_image)
        elif not is_off and pulse.withheld:
            pulse.withheld, damage.points = 0, pulse.withheld
            show(world, entity)


def burn_on_ground(world: World) -> None:
    if not world.tiles.may_harm:
        return
    rows, scratch = world.rows_with(Position, Friction, Health), world.scratch
    burnt, times, tiles = scratch.rows, scratch.distances, np.empty_like(rows)
    count = find_burns(
        rows, world.table(Position).records, scratch.paths, world.tiles.terrain, burnt, times, tiles
    )
    victims = world.entity_at[burnt[:count]].tolist()
    for victim, time, tile in zip(victims, times[:count].tolist(), tiles.tolist(), strict=False):
        world.emit(Burn(time, victim, tile))


def setup(mod: Mod) -> None:
    mod.add_component(Pulse, brings=[Damage])
    mod.on_start(pulse_hazards)
    mod.add_system(pulse_hazards, Phase.RULES)
    mod.add_system(burn_on_ground, Phase.RULES)
