"""Everything that the built-in systems and the mods have registered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, NamedTuple

import esper

from game.ecs.schedule import Phase, System
from game.engine.kept import Kept
from game.engine.processors import ProcessorState
from game.engine.trait_table import TraitTable
from game.engine.words import ConditionInfo, Does
from game.level.definitions import Definitions
from game.level.problems import Severity

BUILT_IN = "sidewinder"  # the mod that the game itself registers as


@dataclass(frozen=True)
class Standing:
    """How one goal stands."""

    met: bool
    text: str  # what is left to do, for the HUD
    lost: str = ""  # why the level can no longer be won
    winner: int = 0  # the player who met it, if it is one that players compete for
    share: float | None = None  # how far it has got, from 0 to 1; of a limit, how much is left
    icon: str = "ui/flag"  # the name of an image
    counted: float = 0  # how much it has had of what `Supplies` it
    awaits: tuple[int, ...] = ()  # the players who each have yet to meet it, if each must

    def __post_init__(self) -> None:
        if not (isinstance(self.text, str) and isinstance(self.lost, str)):
            raise TypeError(f"text and lost must be strings in {self}")
        if not (isinstance(self.icon, str) and (self.share is None or isfinite(self.share))):
            raise TypeError(f"icon must be a string, and share a number, in {self}")


@dataclass(frozen=True, eq=False)
class Hook:
    """A function of a mod that is called outside the schedule."""

    name: str
    mod: str
    run: Callable[..., Any]
    part_of: str = ""  # the system whose work it does early
    having: type | None = None  # it hears only of events whose entity has this component
    takes_many: bool = False  # it is handed a sequence of entities or events, and not one
    alike: tuple[str, ...] = ()  # the fields in which the events of such a sequence agree


@dataclass(frozen=True, eq=False)
class Drawing:
    hook: Hook
    layer: float
    space: str  # "map" or "screen"
    lasts: float  # s; with 0 it is drawn afresh in each frame
    needs: type | None = None  # a component; without one in the world it is not called


class Slip(NamedTuple):
    """A mistake in a mod's `setup` that does not stop it."""

    severity: Severity  # for `check`
    message: str  # with its file and line


class Targets(NamedTuple):
    """Where one body should go next for a goal."""

    entities: Sequence[int] = ()
    keep_off: Sequence[tuple[int, int]] = ()  # tiles, by column and row, that would spoil the way


@dataclass(frozen=True)
class GoalInfo:
    """What the tools know of a goal. `Mod.add_goal` explains the fields."""

    is_limit: bool = False
    is_last: bool = False
    is_timed: bool = False
    things: str = ""
    runs_out: str = ""
    needs: Callable[[Any, Any], float] | None = None
    check: Callable[[Any, Any], tuple[Severity, str] | None] | None = None
    targets: Hook | None = None


@dataclass(frozen=True)
class Changes:
    """What the mods' code may do, beyond what their traits say."""

    are_known: bool = True
    spawns: tuple[str, ...] = ()
    ways: bool = False
    goals: tuple[str, ...] = ()


@dataclass
class Registry:
    definitions: Definitions = field(default_factory=Definitions)
    systems: list[System] = field(default_factory=list)
    actions: dict[str, tuple[str, ...]] = field(default_factory=dict)  # and their default keys
    goals: dict[str, Hook] = field(default_factory=dict)
    goal_info: dict[str, GoalInfo] = field(default_factory=dict)
    conditions: dict[str, tuple[Hook, ConditionInfo]] = field(default_factory=dict)
    effects: dict[str, tuple[Hook, Callable[[Any], Does] | None]] = field(default_factory=dict)
    traits: TraitTable = field(default_factory=TraitTable)
    declared_changes: dict[str, Changes] = field(default_factory=dict)  # by mod
    readouts: dict[str, Hook] = field(default_factory=dict)
    drawings: list[Drawing] = field(default_factory=list)
    on_start: list[Hook] = field(default_factory=list)
    on_removal: list[tuple[type, Hook]] = field(default_factory=list)
    on_event: dict[type, list[Hook]] = field(default_factory=dict)
    before_harm: list[tuple[Phase, Hook]] = field(default_factory=list)  # in the order of phases
    kept: dict[type, Kept] = field(default_factory=dict)  # profiles and settings
    bodies: list[str] = field(default_factory=list)  # the prefabs that a lobby offers
    slips: list[Slip] = field(default_factory=list)
    of_player: set[type] = field(default_factory=set)  # components that outlive a body
    owners: dict[tuple[str, object], str] = field(default_factory=dict)  # by kind and name
    mods: list[str] = field(default_factory=list)  # in load order, without the built-in one
    processors: dict[str, esper.Processor] = field(default_factory=dict)  # by system
    processor_state: ProcessorState = field(default_factory=ProcessorState)  # as `setup` left them

    def mods_with_code(self) -> set[str]:
        """Those with systems or hooks, which can change a running world."""
        hooks = [*self.on_start, *(hook for _, hook in (*self.on_removal, *self.before_harm))]
        hooks += [hook for some in self.on_event.values() for hook in some]
        words = self.definitions.effects
        hooks += [
            hook for n, (hook, does) in self.effects.items() if not (does or words[n].is_look)
        ]
        return ({each.mod for each in hooks} | {each.mod for each in self.systems}) - {BUILT_IN}

    def changes(self) -> Changes:
        """They are unknown while a mod has code, and has not said what that does."""
        declared = self.declared_changes.values()
        return Changes(
            self.mods_with_code() <= self.declared_changes.keys() and not self.traits.failures,
            tuple(name for each in declared for name in each.spawns),
            any(each.ways for each in declared),
            tuple(name for each in declared for name in each.goals),
        )

    def take_processor_state(self) -> ProcessorState:
        """For a new world. The first gets the very objects, which the mod may also hold."""
        taken, self.processor_state = self.processor_state, self.processor_state.copy()
        return taken

    def copy(self) -> "Registry":
        """What is registered with the copy leaves this one as it is."""
        return _copy_containers(self)  # type: ignore[no-any-return]


def _copy_containers(value: Any) -> Any:
    if isinstance(value, Registry | Definitions | TraitTable):
        return type(value)(**_copy_containers(vars(value)))
    if isinstance(value, ProcessorState):
        return ProcessorState(value)
    if isinstance(value, dict):
        return {key: _copy_containers(item) for key, item in value.items()}
    return value.copy() if isinstance(value, list | set) else value
