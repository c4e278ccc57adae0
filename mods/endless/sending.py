"""What each wave sends, and from where."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import ceil, inf, prod
from typing import Any

import numpy as np

from game.api import (
    Chase,
    Floats,
    Health,
    Ints,
    Point,
    Position,
    World,
    body_of,
    bookkeeping,
    changed_prefab,
    direction,
    hypot,
    kernel,
)

from .blows import place_of
from .foes import BOSSES, CROWDS, SPECIALISTS, Foe
from .run import BEAT, Run, dice, rank, rules_of

BOSS_EVERY = 5  # waves; a new arena follows each boss
_NEAREST, _FARTHEST = 330.0, 700.0  # px from the player
_SENDING = 0.7  # the share of a wave in which its crowd comes
_LAST_GROWTH, _TOUGHENS_FROM = 13, 10  # waves; numbers stop growing, and health starts to
_MOST_SPECIALISTS = 6  # of a kind, alive
_FRONTS = ((0,), (0, 180), (0, 120, 240), tuple(range(0, 360, 45)))  # °
_WIDTH = 0.88  # of a front: the cosine of half its angle
_QUICKENS = 0.025, 0.02  # foes' speed, for each wave and for each second of a boss's overtime
_QUICKEST = 2.5
_BATCH, _MOST_BATCHES = 100, 4  # foes of one kind that arrive in a tick, and ticks that they take


@dataclass
class Ground:
    """Where foes may arrive, which follows from the seed and the wave."""

    cells: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int64))
    arena: int = bookkeeping(-1)


@dataclass
class Coming:
    """The rest of a burst. One batch arrives in each tick, so that no tick takes long."""

    batches: list[tuple[str, Floats, Floats]] = field(default_factory=list)  # a prefab, x and y


@dataclass(frozen=True)
class Arrived:
    """For the view."""

    foes: range


def has_boss(wave: int) -> bool:
    return wave % BOSS_EVERY == 0


def crowd_of(world: World, wave: int) -> int:
    rules = rules_of(world)
    count = rules.foes * prod([rules.growth] * (min(wave, _LAST_GROWTH) - 1))
    return int(count * (1 + 0.25 * rank(world, "Greed")) * (0.7 if has_boss(wave) else 1))


def toughness(wave: int) -> float:
    """Multiplies health. It outgrows any upgrades, so every run ends."""
    late = max(wave - _TOUGHENS_FROM, 0)
    return 1 + 0.3 * late + 0.06 * late * late


def hurry(world: World, overtime: float = 0.0) -> float:
    """Multiplies foes' speed."""
    waves = world.resource(Run).wave - 1
    return min(1 + _QUICKENS[0] * waves + _QUICKENS[1] * overtime, _QUICKEST)


def send(world: World, prefab: str, x: Floats, y: Floats) -> None:
    parts = world.blueprint(prefab).components
    tough = int(parts[Health].points * toughness(world.resource(Run).wave))
    fields: dict[type, Any] = {Position: {"x": x, "y": y}, Health: {"points": tough}}
    if Chase in parts:
        fields[Chase] = {"speed": parts[Foe].speed * hurry(world)}
    world.emit(Arrived(world.spawn_many(prefab, fields)))


def send_next(world: World) -> None:
    if batches := world.resource(Coming).batches:
        send(world, *batches.pop(0))


@kernel
def _list_options(
    cells: Ints, player: Point, span: tuple[float, float], ways: Floats, options: Ints
) -> tuple[int, float]:
    """The cells within a span of distances, in tiles, and on a front if there are any `ways`.

    It counts them, and tells how far the farthest of all is. Both `cells` and `ways` are x, y, x, …
    """
    count, farthest = 0, 0.0
    for cell in range(len(options)):
        dx, dy = cells[2 * cell] + 0.5 - player[0], cells[2 * cell + 1] + 0.5 - player[1]
        far, is_on_front = hypot(dx, dy), len(ways) == 0
        for way in range(0, len(ways), 2):
            is_on_front |= ways[way] * dx + ways[way + 1] * dy > _WIDTH * far
        options[count], farthest = cell, max(farthest, far)
        count += int(is_on_front and span[0] <= far < span[1])
    return count, farthest


def _places(
    world: World, player: Point, count: int, chance: np.random.RandomState
) -> tuple[Floats, Floats]:
    """Along the wave's fronts, which turn as it goes on."""
    run, size, cells = world.resource(Run), world.tiles.size, world.resource(Ground).cells
    turned = run.wave * 137 + (world.tick - run.began) * world.dt * 9
    fronts = _FRONTS[(world.seed + run.wave * 7 // 2) % len(_FRONTS)]
    ways = np.array([each for front in fronts for each in direction(front + turned)])
    around = cells.ravel(), (player[0] / size, player[1] / size)
    options = np.empty(len(cells), np.int64)
    found, farthest = _list_options(*around, (_NEAREST / size, _FARTHEST / size), ways, options)
    if found <= count / 4 + 10:
        found, _ = _list_options(*around, (min(_NEAREST / size, farthest), inf), ways[:0], options)
    lots = chance.rand(3, count)
    x, y = (cells[options[(lots[0] * found).astype(np.int64)]].T + lots[1:]) * size
    return x, y


def call_up(world: World, burst: int) -> None:
    """Settle who comes with this burst, and where."""
    run, rules, coming = world.resource(Run), rules_of(world), world.resource(Coming).batches
    player = place_of(world, body_of(world) or 0)
    bursts, total = rules.seconds * _SENDING / BEAT, crowd_of(world, run.wave)
    due = int(total * min((burst + 4) / bursts, 1)) - run.sent
    if burst * BEAT > rules.seconds:  # a boss is never left alone
        due = int(total / bursts / 2) + 1
    run.sent += due
    chance, room = dice(world, "burst", run.wave, burst), rules.most - world.count(Foe)
    if (count := min(due, room - sum(len(x) for _, x, _ in coming))) > 0:
        x, y = _places(world, player, count, chance)
        coming += [(prefab, x[part], y[part]) for prefab, part in _batches(run.wave, count, chance)]
    for prefab in _specialists_of(run.wave, burst, int(bursts)):
        alive = map(world.prefab_of, _heavy(world))
        if sum(each == prefab for each in alive) < _MOST_SPECIALISTS:
            coming.append((prefab, *_places(world, player, 1, chance)))


def _batches(wave: int, count: int, chance: np.random.RandomState) -> Iterator[tuple[str, slice]]:
    """So many, shared among the crowds. Chance settles how each share is rounded."""
    kinds, rounding = [each for each in CROWDS if each.first_wave <= wave], chance.rand()
    shares = list(accumulate((each.amount for each in kinds), initial=0.0))
    ends = [min(int(count * (share / shares[-1]) + rounding), count) for share in shares]
    for kind, (start, end) in zip(kinds, pairwise(ends), strict=True):
        step = max(_BATCH, ceil((end - start) / _MOST_BATCHES))
        for first in range(start, end, step):
            yield kind.prefab, slice(first, min(first + step, end))


def _heavy(world: World) -> list[int]:
    rows = world.rows_with(Foe)
    heavy: list[int] = world.entity_at[rows[world.read(Foe)["weight"][rows] > 2.5]].tolist()
    return heavy


def _specialists_of(wave: int, burst: int, bursts: int) -> list[str]:
    """Those that come with this burst. An elite, of which there is only one, skips every other."""
    prefabs = []
    for number, (prefab, first, amount) in enumerate(SPECIALISTS):
        since = wave - first
        count = min(int(1 + amount * (since + 1)), _MOST_SPECIALISTS) if amount else 1 - since % 2
        comes = {(2 * each + 1) * bursts // (2 * count + 1) + number for each in range(count)}
        if since >= 0 and burst in comes and not has_boss(wave):
            prefabs.append(prefab)
    return prefabs


def send_boss(world: World, player: Point) -> int:
    number = world.resource(Run).wave // BOSS_EVERY
    prefab = list(BOSSES)[dice(world, "bosses").permutation(len(BOSSES))[number % len(BOSSES)]]
    health = world.blueprint(prefab).components[Health].points * number * number
    x, y = _places(world, player, 1, dice(world, "boss", number))
    made = changed_prefab(world, prefab, {"Health": {"points": health}})
    return world.spawn(made, Position(float(x[0]), float(y[0])))
