"""Harm that comes and goes."""

from dataclasses import dataclass

from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Harms
from game.engine.world import World
from game.pieces.damage import Damage
from game.systems.looks import show
from game.util.limits import DURATION

_WARNING = 0.45  # s


@dataclass
class Pulse:
    """Its Damage comes and goes, as that of spikes that rise and sink."""

    on: float = setting(1.0, "How long it harms.", "s", low=0, high=DURATION)
    off: float = setting(1.5, "How long it is harmless. It starts so.", "s", low=0, high=DURATION)
    delay: float = setting(0.0, "Shifts its rhythm, to make a ripple.", "s", low=0, high=DURATION)
    off_image: str = setting("spikes_down", "Its picture while it is harmless.", names="image")
    withheld: int = bookkeeping(0)  # the points that its Damage gets back


def _ticks_into_round(world: World, pulse: Pulse) -> int:
    length = world.ticks(pulse.off) + world.ticks(pulse.on)
    return (world.tick - world.ticks(pulse.delay)) % max(length, 1)


def pulse_hazards(world: World) -> None:
    for entity, (pulse, damage) in world.query(Pulse, Damage):
        is_off = _ticks_into_round(world, pulse) < world.ticks(pulse.off)
        if is_off and damage.points:
            pulse.withheld, damage.points = damage.points, 0
            show(world, entity, pulse.off_image)
        elif not is_off and pulse.withheld:
            pulse.withheld, damage.points = 0, pulse.withheld
            show(world, entity)


def draw_warnings(world: World, draw: Draw) -> None:
    """It glows hot just before it harms."""
    warnings = []
    for entity in draw.visible(Pulse):
        pulse = world.get(entity, Pulse)
        left = (world.ticks(pulse.off) - _ticks_into_round(world, pulse)) * world.dt
        if 0 < left < _WARNING and pulse.on:
            warnings.append((*draw.place(entity), draw.size(entity), 1 - left / _WARNING))
    if warnings:
        x, y, size, heat = zip(*warnings, strict=True)
        draw.glow(x, y, size, colour=0xFF4020, opacity=heat)


def setup(mod: Mod) -> None:
    mod.add_component(Pulse, brings=[Damage])
    mod.add_trait(
        Pulse,
        Harms,
        points=lambda pulse: pulse.withheld,
        on=lambda pulse: pulse.on,
        off=lambda pulse: pulse.off,
        delay=lambda pulse: pulse.delay,
    )
    mod.changes_only()
    mod.on_start(pulse_hazards)
    mod.add_system(pulse_hazards, Phase.RULES, before="deal_damage", needs=Pulse)
    mod.add_drawing(draw_warnings, layer=1)
