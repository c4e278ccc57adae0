"""Harm that comes and goes."""

import numpy as np

from game.components import Collider, Position, Sprite
from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Harms
from game.engine.world import World
from game.pieces.damage import Damage
from game.util.kernel_types import Floats, Ints
from game.util.limits import DURATION

_WARNING = 0.45  # s


class Pulse(ColumnComponent):
    """Its Damage comes and goes, as that of spikes that rise and sink."""

    on: float = setting(1.0, "How long it harms.", "s", low=0, high=DURATION)
    off: float = setting(1.5, "How long it is harmless. It starts so.", "s", low=0, high=DURATION)
    delay: float = setting(0.0, "Shifts its rhythm, to make a ripple.", "s", low=0, high=DURATION)
    off_image: str = setting("spikes_down", "Its picture while it is harmless.", names="image")
    withheld: int = bookkeeping(0)  # the points that its Damage gets back
    on_image: str = bookkeeping("")  # and the picture that its Sprite does


def _rest_left(world: World, rows: Ints) -> Floats:
    """Ticks until each harms; 0 or less while it does."""
    pulses, rate = world.records(Pulse), world.level.settings.tick_rate
    off, on, delay = (np.ceil(pulses[name][rows] * rate - 1e-6) for name in ("off", "on", "delay"))
    left: Floats = off - (world.tick - delay).astype(np.int64) % np.maximum(off + on, 1).astype(
        np.int64
    )
    return left


def pulse_hazards(world: World) -> None:
    rows, pulses = world.rows_with(Pulse, Damage), world.records(Pulse)
    points, withheld = world.records(Damage)["points"], pulses["withheld"]
    is_off, images = _rest_left(world, rows) > 0, world.records(Sprite)["image"]
    if len(sinking := rows[is_off & (points[rows] != 0)]):
        raised = sinking[withheld[sinking] == 0]
        pulses["on_image"][raised] = images[raised]
        withheld[sinking], points[sinking] = points[sinking], 0
        sinking = sinking[pulses["off_image"][sinking] != 0]
        images[sinking] = pulses["off_image"][sinking]
    if len(rising := rows[~is_off & (withheld[rows] != 0)]):
        points[rising], withheld[rising] = withheld[rising], 0
        images[rising] = pulses["on_image"][rising]


def draw_warnings(world: World, draw: Draw) -> None:
    """It glows hot just before it harms."""
    if world.count(Pulse):
        rows = world.rows_with(Pulse, Position, Collider)
        left = _rest_left(world, rows) * world.dt
        warns = (left > 0) & (left < _WARNING) & (world.records(Pulse)["on"][rows] > 0)
        if len(hot := rows[warns]):
            shapes, heat = world.records(Collider)[hot], 1 - left[warns] / _WARNING
            size = np.maximum(shapes["width"], 2 * shapes["radius"])
            draw.glow(*draw.places(hot), size, colour=0xFF4020, opacity=heat)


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
    mod.add_drawing(draw_warnings, layer=1, needs=Pulse)
