"""The slain score, more for each step of a combo, and some leave things behind."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from game.api import (
    Collider,
    FloatingText,
    Floats,
    Health,
    Ints,
    Mod,
    Phase,
    Point,
    Position,
    Sound,
    World,
    body_of,
    direction,
    seat_of,
)

from .blows import dead_foes, place_of
from .foes import MITE, Foe
from .run import Endless, Run, rank
from .sending import send
from .upgrades import reach

STEPS = (10, 25, 50, 100, 200, 400, 800, 1600, 3200)  # kills that add 1 to the multiplier
LASTS = 2.0  # s without a kill
_TALLIES_EVERY = 0.3  # s
_HEALS_FROM = 5  # times
_MOST_BURSTS = 6  # in a tick
_GOLD = 0xFFD22E
_SMALL, _LARGE = 16, 22  # px of text; each size has its letters to draw, once


@dataclass
class Combo:
    kills: int = 0
    ends: int = 0  # tick
    untold: int = 0  # points that no floating text has shown yet
    told_at: int = 0  # tick
    healed_in: int = 0  # the wave

    @property
    def times(self) -> int:
        return 1 + bisect_right(STEPS, self.kills)


@dataclass(frozen=True)
class Slain:
    """For the view: those that fell in a tick."""

    discs: Floats  # three rows: x, y and radius


@dataclass(frozen=True)
class Fallen:
    rows: Ints


def count_the_slain(world: World) -> None:
    if world.tick >= (combo := world.resource(Combo)).ends:
        combo.kills = 0
    if len(dead := dead_foes(world)):
        world.emit(Fallen(dead))


def reward(world: World, fallen: Fallen) -> None:
    combo, dead = world.resource(Combo), fallen.rows
    at, before = world.read(Position), combo.times
    x, y = at["x"][dead], at["y"][dead]
    world.emit(Slain(np.array([x, y, world.read(Collider)["radius"][dead]])))
    world.resource(Run).slain += len(dead)
    combo.kills, combo.ends = combo.kills + len(dead), world.tick + world.ticks(LASTS)
    worth = world.read(Foe)["worth"][dead].sum() * combo.times * (1 + 0.5 * rank(world, "Greed"))
    seat_of(world, 1).score += int(worth)
    combo.untold += int(worth)
    if world.tick >= combo.told_at + world.ticks(_TALLIES_EVERY) or len(dead) >= STEPS[0]:
        _tell(world, combo, float(x[0]), float(y[0]))
    if combo.times > before and (body := body_of(world)):
        _step_up(world, body, combo)
    _leave_things(world, dead, x, y)


def _tell(world: World, combo: Combo, x: float, y: float) -> None:
    world.emit(
        FloatingText(x, y, f"+{combo.untold}", size=_SMALL if combo.untold < 1000 else _LARGE)
    )
    world.emit(Sound("hit", x, y))
    combo.untold, combo.told_at = 0, world.tick


def _step_up(world: World, body: int, combo: Combo) -> None:
    x, y = place_of(world, body)
    world.emit(FloatingText(x, y - 28, f"Combo ×{combo.times}", _GOLD, _LARGE))
    world.emit(Sound("checkpoint"))
    wave = world.resource(Run).wave
    if rank(world, "Bloodlust") and combo.times >= _HEALS_FROM and combo.healed_in < wave:
        combo.healed_in = wave
        world.get(body, Health).points += 1


def _leave_things(world: World, dead: Ints, xs: Floats, ys: Floats) -> None:
    foes = world.read(Foe)
    hearts, broods = foes["hearts"][dead], foes["brood"][dead]
    for each in (hearts + broods).nonzero()[0].tolist():
        x, y = float(xs[each]), float(ys[each])
        for _ in range(int(hearts[each])):
            world.spawn("endless_heart", Position(x, y))
        if broods[each] and not world.resource(Run).ends:
            dx, dy = direction(np.arange(broods[each]) * 360 / broods[each])
            send(world, MITE, x + 8 * dx, y + 8 * dy)
    if share := 0.09 * rank(world, "Chain reaction"):
        tries = range(min(len(dead), 8 * _MOST_BURSTS))
        if lit := [each for each in tries if world.random.random() < share][:_MOST_BURSTS]:
            places = {Position: {"x": xs[lit], "y": ys[lit]}}
            world.spawn_many("endless_burst", places | {Collider: {"radius": 26 * reach(world)}})


def break_combo(world: World, place: Point) -> None:
    combo = world.resource(Combo)
    if combo.times > 2:
        world.emit(FloatingText(place[0], place[1] - 28, "Combo lost", 0xFF5D5D, _LARGE))
    combo.kills = 0


def setup(mod: Mod) -> None:
    mod.add_prefab(
        "endless_heart", extends="heart", Lifetime={"seconds": 25}, Collider={"radius": 14}
    )
    mod.add_prefab(
        "endless_burst",
        Blade={"charge": 6},
        Collider={"radius": 26},
        Lifetime={"seconds": 0.15},
        Sprite={"image": "explosion_2", "layer": 6, "opacity": 0.8},
    )
    mod.on_event(Fallen, reward)
    mod.add_system(count_the_slain, Phase.SPAWN, before="die_without_health", needs=Endless)
