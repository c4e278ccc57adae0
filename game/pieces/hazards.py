"""Harm that comes and goes."""

from dataclasses import dataclass

from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.damage import Damage
from game.systems.looks import show
from game.util.limits import DURATION


@dataclass
class Pulse:
    """Its Damage comes and goes, as that of spikes that rise and sink."""

    on: float = setting(1.0, "How long it harms.", "s", low=0, high=DURATION)
    off: float = setting(1.5, "How long it is harmless. It starts so.", "s", low=0, high=DURATION)
    delay: float = setting(0.0, "Shifts its rhythm, to make a ripple.", "s", low=0, high=DURATION)
    off_image: str = setting("spikes_down", "Its picture while it is harmless.", names="image")
    withheld: int = bookkeeping(0)  # the points that its Damage gets back


def pulse_hazards(world: World) -> None:
    for entity, (pulse, damage) in world.query(Pulse, Damage):
        off, on = world.ticks(pulse.off), world.ticks(pulse.on)
        is_off = (world.tick - world.ticks(pulse.delay)) % max(off + on, 1) < off
        if is_off and damage.points:
            pulse.withheld, damage.points = damage.points, 0
            show(world, entity, pulse.off_image)
        elif not is_off and pulse.withheld:
            pulse.withheld, damage.points = 0, pulse.withheld
            show(world, entity)


def setup(mod: Mod) -> None:
    mod.add_component(Pulse, brings=[Damage])
    mod.on_start(pulse_hazards)
    mod.add_system(pulse_hazards, Phase.RULES, before="deal_damage")
