"""The ways in which one attempt of a search differs from the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

from game.bots.keys import KEYS_OF_MOVE, Keys
from game.bots.strengths import STRENGTHS, Strength
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import HasSpecial, Morphs
from game.engine.world import World
from game.systems.seats import body_of
from game.util.random import Random

# Nobody waits for a frame here, so routes may cover a large map and are flooded almost at once.
THOROUGH = replace(
    STRENGTHS["hard"], width=14, depth=14, window=512, flood_nodes=60_000, uses_specials=False
)
_STEERING = {key for keys in KEYS_OF_MOVE for key in keys}


@dataclass(frozen=True)
class Tactic:
    """Some keys are held blindly, and then the bot takes over."""

    strength: Strength = THOROUGH
    opening: tuple[Keys, ...] = ()  # one item a stride
    habit: Keys = ()  # held along with the bot's own keys, now and then
    rhythm: tuple[int, int] = (1, 1)  # strides for which the habit is held, of so many
    jitter: int | None = None  # None leaves the order of the targets as it was
    patience: float = 15.0  # s that it goes on for without getting anywhere new
    sightseeing: float = 3.0  # times that, for which it goes on for new places alone

    @property
    def is_blind(self) -> bool:
        """It ends with its opening."""
        return not self.patience

    def habits(self) -> Iterator[Keys]:
        """One item a stride, without end."""
        held, period = self.rhythm
        while True:
            yield from repeat(self.habit, held)
            yield from repeat((), period - held)


@dataclass
class Payoff:
    """How well one sort of attempt has paid."""

    gains: float = 1.0
    ticks: float = 1000.0

    def add(self, has_gained: bool, ticks: int) -> None:
        self.gains += has_gained
        self.ticks += ticks


def should_go_blind(world: World, bots: Payoff, blind: Payoff) -> bool:
    """The ticks are shared out by the gains. Under a mod's physics, blind luck may beat a bot."""
    most = 0.8 if world.registry.mods_with_code() else 0.25
    share = min(max(blind.gains / (blind.gains + bots.gains), 0.2), most)
    return blind.ticks < share * (blind.ticks + bots.ticks)


def draw_tactic(chance: Random, world: World, players: Sequence[int], is_blind: bool) -> Tactic:
    """What the bots do not understand, such as a mod's action, is tried by chance."""
    buttons = [action for action in world.registry.actions if action not in _STEERING]
    bodies = [body_of(world, player) or 0 for player in players]
    buttons += [BUILT_IN_SPECIAL] * any(world.traits_of(body, HasSpecial) for body in bodies)
    opening: list[Keys] = []
    for _ in range(chance.randint(2, 6) if is_blind else chance.randint(0, 2)):
        pressed = (chance.choice(buttons),) if buttons and chance.random() < 0.5 else ()
        if chance.random() < 0.3:  # it waits for something to pass
            opening += [pressed] * chance.randint(1, 32)
        else:
            opening += [chance.choice(KEYS_OF_MOVE) + pressed] * chance.choice((1, 2, 3, 5, 8, 13))
    width, depth = chance.choice(((4, 8), (8, 12), (14, 14), (20, 22)))
    has_habit = buttons and chance.random() < (0.6 if len(buttons) > 1 else 0.25)
    caution = chance.choice((0.1, 1.0, 1.0, 3.0))
    strength = replace(THOROUGH, width=width, depth=depth, caution=caution)
    if any(world.traits_of(body, Morphs) for body in bodies):
        strength = replace(strength, changes_form=chance.random() < 0.7)
    if BUILT_IN_SPECIAL in buttons and not has_habit:
        strength = replace(strength, uses_specials=chance.random() < 0.5)
    return Tactic(
        strength,
        tuple(opening),
        (chance.choice(buttons),) if has_habit else (),
        chance.choice(((1, 1), (1, 2), (1, 6), (6, 12), (1, 15))),
        chance.choice((None, None, 0, chance.randint(1, 1 << 30))),
        0.0 if is_blind else chance.choice((1.0, 2.0, 2.0, 6.0)),
    )
