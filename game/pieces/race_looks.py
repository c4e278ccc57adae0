"""What a race shows: its gates, the racers' places, and the time gained or lost."""

from dataclasses import dataclass

import numpy as np

from game.components import Player, Sprite
from game.ecs.fields import bookkeeping
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.world import World
from game.pieces.racing import Checkpoint, PassedGate, gate_numbers, next_gate
from game.systems.seats import Seats
from game.util.trig import sin

_LIT, _MOST_POSTS = 0x4FE0F5, 300
_PLACES = ("1st", 0xFFD23E), ("2nd", 0xDCE4F2), ("3rd", 0xE8995A), ("4th", 0xB4B0DA)
_GAINED, _LOST = 0x7BE07A, 0xFF5D5D
_SPLIT_SHOWN = 2.5  # s


@dataclass
class Splits:
    """The tick in which each player passed each gate, over all laps."""

    by_player: dict[int, list[int]] = bookkeeping(dict)


def take_split(world: World, gate: PassedGate) -> None:
    if player := world.find(gate.racer, Player):
        world.resource(Splits).by_player.setdefault(player.number, []).append(world.tick)


def show_race(world: World) -> list[Readout]:
    """Each person's place among rivals and, just after a gate, the time gained or lost."""
    if "laps" not in world.level.goal or not (splits := world.resource(Splits).by_player):
        return []
    seats, shown = world.resource(Seats), []
    order = sorted(splits, key=lambda number: (-len(splits[number]), splits[number][-1]))
    order += [number for number in seats.by_number if number not in splits]
    for number in seats.people:
        if len(order) > 1:
            place, tint = _PLACES[min(order.index(number), len(_PLACES) - 1)]
            shown.append(Readout(place, tint=tint, player=number, style="large"))
        ticks = splits.get(number, [])
        is_fresh = ticks and world.tick - ticks[-1] < world.ticks(_SPLIT_SHOWN)
        if is_fresh and (gap := _gap(world, splits, number)) is not None:
            text, tint = f"{gap * world.dt:+.2f}".replace("-", "−"), _LOST if gap > 0 else _GAINED
            shown.append(Readout(text, "ui/clock", tint, player=number))
    return shown


def _gap(world: World, splits: dict[int, list[int]], number: int) -> int | None:
    """Ticks behind the first through this gate or, alone, behind the best lap so far."""
    own = splits[number]
    if len(world.resource(Seats).by_number) > 1:
        first = min(ticks[len(own) - 1] for ticks in splits.values() if len(ticks) >= len(own))
        return own[-1] - first or None
    gates, ticks = max(len(gate_numbers(world)), 1), [0, *own]
    gate = (len(own) - 1) % gates + 1
    *before, now = [ticks[lap + gate] - ticks[lap] for lap in range(0, len(own), gates)]
    return now - min(before) if before else None


def draw_gates(world: World, draw: Draw) -> None:
    """A row of checkpoints is a beam between two flags. The viewer's next one is lit."""
    posts = draw.visible(Checkpoint, margin=3 * world.tiles.size)[:_MOST_POSTS]
    if not posts:
        return
    wanted = next_gate(world, draw.viewer or 0)
    numbers = np.array([world.get(each, Checkpoint).number for each in posts])
    looks = [world.find(each, Sprite) for each in posts]
    is_flag = np.array([look is not None and look.image == "checkpoint" for look in looks])
    x, y = np.array([draw.place(each) for each in posts]).T
    is_near = np.hypot(x - x[:, None], y - y[:, None]) < 1.5 * world.tiles.size
    is_joined = is_near & (numbers == numbers[:, None]) & is_flag & is_flag[:, None]
    is_lit, beat = numbers == wanted, 0.0 if draw.is_calm else sin(draw.time * 340)
    is_between = is_joined.sum(axis=1) > 2
    draw.restyle(posts, opacity=np.where(is_flag & ~is_lit, 0.4, 1.0) * ~is_between)
    draw.glow(x[is_lit], y[is_lit], world.tiles.size, colour=_LIT, opacity=0.5 + 0.15 * beat)
    one, other = np.triu(is_joined, 1).nonzero()
    colour, opacity = np.where(is_lit[one], 0xE0FCFF, _LIT), np.where(is_lit[one], 1.0, 0.2)
    draw.line(x[one], y[one], x[other], y[other], 2.5, colour=colour, opacity=opacity)


def setup(mod: Mod) -> None:
    mod.changes_only()
    mod.on_event(PassedGate, take_split)
    mod.add_readout("Race", show_race)
    mod.add_drawing(draw_gates, layer=0, needs=Checkpoint)
