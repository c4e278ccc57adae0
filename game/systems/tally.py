"""What players have achieved, and when within the tick."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from game.components import Player
from game.ecs.fields import bookkeeping
from game.engine.space import Contact
from game.engine.world import World


@dataclass
class Tally:
    collected: int = bookkeeping(0)
    destroyed: int = bookkeeping(0)
    at_exit: bool = bookkeeping(False)  # in this tick


@dataclass(frozen=True)
class Advanced:
    """A goal that was not yet met came nearer."""

    time: float  # a Contact's


@dataclass(frozen=True)
class Fell:
    """A player died."""

    time: float


@dataclass(frozen=True)
class CaughtUp:
    """The players' meals and gates before this time have been counted already."""

    time: float


def note_advance(world: World, goal: str, had: float, time: float) -> None:
    """`had` is the count before this advance."""
    if had < world.level.goal.get(goal, 0):
        world.emit(Advanced(time))


def latest_advance(world: World) -> float:
    return max((each.time for each in world.events(Advanced)), default=0.0)


def counts_for_people(world: World, body: int) -> bool:
    """What a rival does brings the others no nearer to their goal."""
    player = world.find(body, Player)
    return player is None or player.bot == "none"


def uncounted_contacts(world: World, kind: type, until: float = inf) -> Iterator[Contact]:
    """The players' contacts with things of a kind, from where counting last stopped."""
    since = max((each.time for each in world.events(CaughtUp)), default=0.0)
    return (each for each in world.timed_contacts(Player, kind) if since <= each.time < until)
