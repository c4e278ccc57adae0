"""Harm that comes and goes."""

from typing import Annotated, Any

import numpy as np

from game.components import Collider, Position, Sprite
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Harms
from game.engine.world import World
from game.pieces.damage import Damage
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Records
from game.util.limits import DURATION
from game.util.ticks import ticks_in

_WARNING = 0.45  # s


class Pulse(ColumnComponent):
    """Its Damage comes and goes, as that of spikes that rise and sink."""

    on: float = setting(1.0, "How long it harms.", "s", low=0, high=DURATION)
    off: float = setting(1.5, "How long it is harmless. It starts so.", "s", low=0, high=DURATION)
    delay: float = setting(0.0, "Shifts its rhythm, to make a ripple.", "s", low=0, high=DURATION)
    off_image: str = setting("spikes_down", "Its picture while it is harmless.", names="image")
    withheld: int = bookkeeping(0)  # the points that its Damage gets back
    on_image: str = bookkeeping("")  # and the picture that its Sprite does


def rest_left(rhythm: Any, tick: int, tick_rate: float) -> int:
    """Ticks until a rhythm with `on`, `off` and `delay` is on; 0 while it is. Also in a kernel."""
    if not rhythm.off:
        return 0
    off, on = ticks_in(rhythm.off, tick_rate), ticks_in(rhythm.on, tick_rate)
    since = tick - ticks_in(rhythm.delay, tick_rate)
    return max(off - since % max(off + on, 1), 0)


def _rests_left(world: World, rows: Ints) -> Ints:
    left, tick_rate = np.empty_like(rows), float(world.level.settings.tick_rate)
    _count_down(rows, world.records(Pulse), world.tick, tick_rate, left)
    return left


@kernel
def _count_down(
    rows: Ints,
    pulses: Annotated[Records, record_type_of(Pulse)],
    tick: int,
    tick_rate: float,
    left: Ints,
) -> None:
    for index in range(len(rows)):
        left[index] = rest_left(pulses[rows[index]], tick, tick_rate)


def pulse_hazards(world: World) -> None:
    rows, pulses = world.rows_with(Pulse, Damage), world.records(Pulse)
    points, withheld = world.records(Damage)["points"], pulses["withheld"]
    is_off, images = _rests_left(world, rows) > 0, world.records(Sprite)["image"]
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
        left = _rests_left(world, rows) * world.dt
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
