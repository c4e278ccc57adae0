"""The code behind the words of rules, and what it tells the tools."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from game.level.rules import Name


@dataclass(frozen=True)
class Needs:
    """What it takes for a condition to hold, for `check` and the bots. Give what applies."""

    seconds: float = 0.0  #: since the start
    is_timed: bool = False  #: it may come true by waiting
    goal: str = ""  #: so much of what `Supplies` this goal must be had
    amount: float = 0  #: how much
    zone: str = ""  #: the things with the `tag` must get into it
    tag: str = ""  #: there must be, or have been, things with it
    ends: bool = False  #: those things must be taken, harmed or killed
    ends_all: bool = False  #: every one of them
    hunts: str = ""  #: a tag whose things it may help to get rid of, though it need not
    worked: Sequence[Name] = ()  #: by kind and name: things that a body must touch, as switches
    made: Sequence[Name] = ()  #: by kind and name: what other rules must define, as counters


@dataclass(frozen=True)
class Does:
    """What an effect may do to play, for `check` and for "can no longer be won"."""

    opens: Sequence[tuple[type, str]] = ()  #: what `Blocks` through this component, by this name
    spawns: str = ""  #: a prefab, which gets the `tag` and the `components`
    count: int = 1  #: of those
    tag: str = ""  #: otherwise, the things that it acts on
    components: Mapping[str, Any] = field(default_factory=dict)  #: merged over them
    ends: bool = False  #: it harms those things, or takes them away
    moves: bool = False  #: it moves them
    lays: Sequence[int] = ()  #: tile numbers
    at: tuple[float, float] | None = None  #: the column and row where it spawns, moves or lays
    zone: str = ""  #: or else somewhere in this
    goal: str = ""  #: it supplies this goal
    amount: float = 0  #: by so much
    wins: bool = False  #: it wins the level
    loses: bool = False  #: it loses the level


@dataclass(frozen=True)
class ConditionInfo:
    """`Mod.add_condition` explains the fields."""

    needs: Callable[[Any], Needs] | None = None
    watches: Callable[[Any], Mapping[str, Hashable]] | None = None
    due: Callable[[Any, Any], int] | None = None
