"""What each wave sends, and from where."""

from dataclasses import dataclass, field
from math import prod

import numpy as np

from game.api import (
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
)

from .blows import place_of
from .foes import BOSSES, CROWDS, SPECIALISTS, Foe
from .run import BEAT, Beat, Run, dice, rank, rules_of

BOSS_EVERY = 5  # waves; a new arena follows each boss
_NEAREST, _FARTHEST = 330.0, 700.0  # px from the player
_SENDING = 0.7  # the share of a wave in which its crowd comes
_LAST_GROWTH, _TOUGHENS_FROM = 13, 10  # waves; numbers stop growing, and health starts to
_MOST_SPECIALISTS = 6  # of a kind, alive
_FRONTS = ((0,), (0, 180), (0, 120, 240), tuple(range(0, 360, 45)))  # °


@dataclass
class Ground:
    """Where foes may arrive, which follows from the seed and the wave."""

    cells: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int64))
    arena: int = bookkeeping(-1)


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


def send(world: World, prefab: str, x: Floats, y: Floats) -> None:
    health = world.blueprint(prefab).components[Health].points
    tough = int(health * toughness(world.resource(Run).wave))
    fields = {Position: {"x": x, "y": y}, Health: {"points": tough}, Foe: {"born": world.tick}}
    world.spawn_many(prefab, fields)


def _places(
    world: World, player: Point, count: int, chance: np.random.RandomState
) -> tuple[Floats, Floats]:
    """Along the wave's fronts, which turn as it goes on."""
    run, size = world.resource(Run), world.tiles.size
    x, y = ((each + 0.5) * size for each in world.resource(Ground).cells.T)
    dx, dy = x - player[0], y - player[1]
    far = np.sqrt(dx * dx + dy * dy)
    turned = run.wave * 137 + (world.tick - run.began) * world.dt * 9
    fronts = _FRONTS[(world.seed + run.wave * 7 // 2) % len(_FRONTS)]
    ways = (direction(front + turned) for front in fronts)
    is_on_front = np.max([across * dx + down * dy for across, down in ways], axis=0) > 0.88 * far
    is_apart = far >= min(_NEAREST, far.max())
    is_best = is_apart & is_on_front & (far < _FARTHEST)
    options = np.flatnonzero(is_best if is_best.sum() > count / 4 + 10 else is_apart)
    chosen, (off_x, off_y) = chance.choice(options, count), chance.rand(2, count) - 0.5
    return x[chosen] + off_x * size, y[chosen] + off_y * size


def send_what_is_due(world: World, beat: Beat) -> None:
    run, rules, burst = world.resource(Run), rules_of(world), beat.number
    player = place_of(world, body_of(world) or 0)
    bursts, total = rules.seconds * _SENDING / BEAT, crowd_of(world, run.wave)
    due = int(total * min((burst + 4) / bursts, 1)) - run.sent
    if burst * BEAT > rules.seconds:  # a boss is never left alone
        due = int(total / bursts / 2) + 1
    run.sent += due
    chance = dice(world, "burst", run.wave, burst)
    if (count := min(due, rules.most - world.count(Foe))) > 0:
        kinds = [each for each in CROWDS if each.first_wave <= run.wave]
        shares = np.array([each.amount for each in kinds])
        drawn = chance.choice(len(kinds), count, p=shares / shares.sum())
        x, y = _places(world, player, count, chance)
        for number in np.bincount(drawn).nonzero()[0]:
            send(world, kinds[number].prefab, x[drawn == number], y[drawn == number])
    for prefab in _specialists_of(run.wave, burst, int(bursts)):
        alive = map(world.prefab_of, _heavy(world))
        if sum(each == prefab for each in alive) < _MOST_SPECIALISTS:
            send(world, prefab, *_places(world, player, 1, chance))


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
