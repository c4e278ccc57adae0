"""Dodging with hindsight: after a hit it goes back a little, does something else, and goes on."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from game.bots.aiming import pointer_at
from game.bots.feats.controller import Routine
from game.bots.feats.duties import duties_of
from game.bots.feats.hands import Hands, Undo
from game.bots.following.task import Stuck
from game.bots.keys import Keys
from game.bots.measures import point_of
from game.components import Position
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.events import Hit
from game.engine.traits import Pursues, Shines, Spares, Streams
from game.systems.seats import vitals_of
from game.util.trig import direction

_BETWEEN_MARKS = 0.2  # s
_PLACES, _SWARM = 4, 400  # at which it may use up its patience, and chasers past dodging
_A_STEP_ON = 1.5  # of headway, after which it is past what hit it


class _Mark(NamedTuple):
    go_back: Undo
    headway: float


def carefully(hands: Hands, task: Callable[[], Routine], only_pauses: bool = False) -> Routine:
    """The task must be able to begin anywhere, and tell how far it has got in `hands.headway`.

    Once `hands.patience` dodges have failed at one place, it takes what comes.
    """
    if hands.is_careful or not hands.patience:
        yield from task()
        return
    line, routine = [_Mark(hands.bookmark(), hands.headway)], task()
    best, furthest, failures, blow = line, -1.0, 0, None
    for _ in range(_PLACES * hands.patience):
        try:
            if not (blow := (yield from _until_hit(hands, routine, line))):
                return
        except Stuck:
            if not blow:
                raise
        failures = 0 if hands.headway > furthest + _A_STEP_ON else failures + 1
        if hands.headway > furthest or (hands.headway == furthest and hands.chance.random() < 0.3):
            best, furthest = line, hands.headway
        is_swarmed = hands.world.registry.traits.count(hands.world, Pursues) > _SWARM
        if blow.attacker is None or failures > (1 if is_swarmed else hands.patience):
            break
        best[-1].go_back()
        dodge, lead = _dodge_for(hands, blow.attacker, failures)
        if only_pauses:
            dodge, lead = _pause(hands), hands.chance.uniform(0.2, 1.0 + failures / 4)
        line = best[: max(len(best) - int(lead / _BETWEEN_MARKS), 1)]
        line[-1].go_back()
        hands.headway, routine = line[-1].headway, chain(dodge, _later(task))
    best[-1].go_back()
    hands.headway = best[-1].headway
    yield from task()


def until_it_works(hands: Hands, attempt: Callable[[], Routine], times: int) -> Routine:
    """An attempt is taken back if it ends in a hit or gets stuck."""
    go_back = hands.bookmark()
    for _ in range(times):
        with suppress(Stuck):
            if not (yield from _until_hit(hands, attempt(), [])):
                return
        go_back()
    raise Stuck("nothing that it tried would do")


def _later(task: Callable[[], Routine]) -> Routine:
    yield from task()


def _until_hit(
    hands: Hands, routine: Routine, line: list[_Mark]
) -> Generator[Keys, None, Hit | None]:
    world, hands.is_careful = hands.world, True
    try:
        for tick, keys in enumerate(routine, start=1):
            body = hands.body
            yield keys
            victims = body, hands.body if vitals_of(world, hands.player).health else 0
            if blow := next((it for it in world.events(Hit) if it.victim in victims), None):
                return blow
            if world.status != "playing" or not victims[1]:
                return Hit(body, 0, None)
            if line and tick % world.ticks(_BETWEEN_MARKS) == 0:
                line.append(_Mark(hands.bookmark(), hands.headway))
    finally:
        hands.is_careful = False
    return None


def _dodge_for(hands: Hands, attacker: int, failures: int) -> tuple[Routine, float]:
    """With the seconds by which it should come before the hit."""
    world, chance = hands.world, hands.chance
    is_there = world.has(attacker, Position) and not world.traits_of(attacker, Spares)
    odds: tuple[float, ...]  # of a pause, a swerve, a burst, a feint, ducking and shooting
    if is_there and world.traits_of(attacker, Pursues):
        odds, most = (1, 2, 1, 4, 0, 2), 2.0
    elif is_there and world.traits_of(attacker, Shines):
        odds, most = (4, 1, 1, 0, 2, 0), 1.2
    elif is_there and world.traits_of(attacker, Streams):
        odds, most = (1, 0.5, 8, 0, 0, 0), 0.3
    else:
        odds, most = (1, 5, 3, 0.2, 0, 0), 0.8
    is_awaited = bool(duties_of(world)) and odds[3] > 1  # a husk may yet draw it off
    dodges = [
        _pause(hands, 1 + failures * is_awaited),
        _swerve(hands, world.time + 2 * _BETWEEN_MARKS),
        _burst(hands),
        _feint(hands),
    ]
    dodges += [each(hands, attacker) for each in (_duck, _shoot)]
    return chance.choices(dodges, odds)[0], chance.uniform(0.0, most * (1 + failures / 8))


def _pause(hands: Hands, scale: float = 1.0) -> Routine:
    yield from hands.linger_at(hands.at, scale * hands.chance.choice((0.2, 0.4, 0.8, 1.5)))


def _swerve(hands: Hands, until: float) -> Routine:
    """As often as not, it keeps away `until` the blow has fallen."""
    chance = hands.chance
    keys = hands.tilt(*direction(chance.uniform(0, 360)))
    yield from hands.hold(
        keys + (BUILT_IN_SPECIAL,) * (chance.random() < 0.3), chance.uniform(0.15, 0.6)
    )
    yield from hands.linger_at(hands.at, (until - hands.world.time) * (chance.random() < 0.6))


def _burst(hands: Hands) -> Iterator[Keys]:
    """Its special, the way that it is going."""
    yield from hands.hold((*hands.tilt(*hands.velocity), BUILT_IN_SPECIAL), 0.1)


def _feint(hands: Hands) -> Routine:
    """Leave a decoy, and step aside."""
    view = hands.look()
    if not view.changes_freely or not (forms := view.available.with_decoy):
        raise Stuck("it has no decoy to spare")
    yield from hands.become(forms[0])
    yield from hands.shed(keeps_on=True)
    keys = hands.tilt(*direction(hands.chance.uniform(0, 360)))
    yield from hands.hold(keys, hands.chance.uniform(0.3, 0.7))
    yield from hands.become(forms[0])
    yield from hands.wait(hands.chance.choice((0.0, 0.5, 1.0)))


def _duck(hands: Hands, source: int) -> Routine:
    """Lay a skin across its line of fire, and wait behind that."""
    view, chance = hands.look(), hands.chance
    if not view.changes_freely or not (forms := view.available.with_skin):
        raise Stuck("it has no skin to spare")
    (x, y), (from_x, from_y) = hands.at, hands.where(source)
    speed_x, speed_y = hands.velocity
    x, y = x - from_x, y - from_y
    turn = 1 if x * speed_y > y * speed_x else -1
    hands.tilt(-y * turn, x * turn)
    yield from hands.become(forms[0])
    yield from hands.hold(hands.tilt(-y * turn, x * turn), chance.uniform(0.4, 0.7))
    yield from hands.shed()
    yield from hands.hold(hands.tilt(x + y * turn, y - x * turn), 0.3)
    yield from hands.wait(chance.uniform(0.7, 3.0))


def _shoot(hands: Hands, foe: int) -> Routine:
    world, view = hands.world, hands.look()
    if not (
        forms := view.available.that(
            lambda it: it.shoots and (it is view.form or view.changes_freely)
        )
    ):
        raise Stuck("it has no gun")
    yield from hands.become(forms[0])
    for _ in range(world.ticks(1.5)):
        if world.is_alive(foe):
            yield "fire", pointer_at(point_of(world, foe))
