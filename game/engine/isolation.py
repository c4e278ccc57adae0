"""Keeping a mod's mistakes from taking the game down."""

import sysconfig
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any, Protocol

from game.ecs.names import RUNNING_MOD, NameScope
from game.ecs.queries import Backups
from game.ecs.schedule import System
from game.ecs.table import ComponentTable, Occupied
from game.engine.registry import BUILT_IN, Hook, Registry
from game.engine.validation import undo_bad_writes
from game.engine.watchdog import WATCHDOG
from game.util.errors import GameError, LimitError

_GAME = Path(__file__).parent.parent
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
_NOT_A_MODS = [_GAME, *_LIBRARIES]  # folders


@dataclass(frozen=True)
class Fault:
    """An error in a mod."""

    mod: str
    file: str
    line: int
    cause: str
    consequence: str

    @property
    def place_and_cause(self) -> str:
        return f'{self.file}:{self.line}: mod "{self.mod}": {self.cause}.'

    def __str__(self) -> str:
        return f"{self.place_and_cause} {self.consequence}"

    @classmethod
    def of(cls, error: BaseException, mod: str, home: tuple[str, int], consequence: str) -> "Fault":
        """Blame the mod's innermost line. `home` is its file, and a line for want of a better."""
        file, line = home
        cause, folder = _cause_of(error), Path(file).parent
        for frame in traceback.extract_tb(error.__traceback__):
            path = Path(frame.filename)
            is_others = not path.is_absolute() or any(map(path.is_relative_to, _NOT_A_MODS))
            in_package = path.is_relative_to(folder) and (folder / "__init__.py").exists()
            if frame.filename == home[0] or in_package or not is_others:
                file, line = frame.filename, frame.lineno or line
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            file, line, cause = error.filename, error.lineno, f"SyntaxError: {error.msg}"
        return cls(mod, file, line, cause.rstrip("."), consequence)


class Crash(GameError):
    """An error in the game's own code. A mod may have led to it, so those that are on are named."""

    def __init__(self, error: Exception, mods: Sequence[str]) -> None:
        names = ", ".join(f'mod "{name}"' for name in mods) or "no mod"
        super().__init__(
            f"The level stopped on an error in the game's own code, with {names} on.\n"
            f"{_cause_of(error)}\n{''.join(traceback.format_exception(error)).rstrip()}"
        )


def _cause_of(error: BaseException) -> str:
    if isinstance(error, GameError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def home_of(function: Callable[..., Any]) -> tuple[str, int]:
    """The file and first line of a mod's function."""
    inner: Any = getattr(function, "__wrapped__", None) or getattr(function, "func", function)
    code = getattr(inner, "__code__", None) or getattr(inner.__call__, "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("?", 0)


def trait_faults(registry: Registry) -> list[Fault]:
    """Of the functions through which traits and goals are read."""
    return [
        Fault.of(error, mod, home_of(function), "No level counts as unwinnable.")
        for mod, function, error in registry.traits.failures.values()
    ]


class Guarded(Protocol):
    """As much of a World as the guard uses."""

    registry: Registry
    tables: dict[type, ComponentTable]
    occupied: dict[type, Occupied]
    backups: Backups | None
    narrow: Callable[..., Any] | None

    def make_current(self) -> None: ...
    def records(self, kind: type) -> object: ...


@dataclass(slots=True)
class _Agenda:
    """The systems that may have work: all but those whose `needs` has no table in the world."""

    systems: Sequence[System] = ()  # from which they were picked
    tables: int = 0  # how many the world had then
    runs: list[tuple[int, Callable[[Any], object]]] = field(default_factory=list)  # with places
    needed: list[bool | Occupied] = field(default_factory=list)  # each is true while it has work


class Guard:
    """Calls a world's systems and hooks, and switches off those of a mod that fail."""

    def __init__(self) -> None:
        self.faults: list[Fault | Crash] = []
        self.switched_off: set[System | Hook] = set()
        self.seconds: dict[str, float] | None = None  # set it to {} to have each system timed
        self.running: System | Hook | None = None  # while a mod's code runs
        self.mod_calls = 0  # any of which may have moved things without notice
        self._faults_taken = 0
        self._agenda = _Agenda()
        self._scopes: dict[str, NameScope] = {}  # by mod
        # A callee may keep a NumPy view from one tick, and write through it in the next.
        self._viewed: dict[System | Hook, list[type]] = {}

    def raise_faults(self) -> None:
        """For a run that proves nothing once a system has been switched off."""
        if self.faults:
            raise GameError("\n".join(map(str, self.faults)))

    def run_systems(self, world: Guarded, systems: Sequence[System], first: int = 0) -> None:
        """Each is looked at as its turn comes, so one that an earlier system gave work to runs."""
        if self.seconds is not None:
            self._time_systems(world, systems, self.seconds)
            return
        tables, agenda = world.tables, self._agenda
        if agenda.systems is not systems or agenda.tables != len(tables):
            agenda = self._agenda = self._agenda_of(world, systems)
        for place, run in compress(agenda.runs, agenda.needed):
            if place >= first:
                run(world)
                if agenda.tables != len(tables):
                    self.run_systems(world, systems, place + 1)
                    return

    def _agenda_of(self, world: Guarded, systems: Sequence[System]) -> _Agenda:
        agenda = _Agenda(systems, len(world.tables))
        for place, each in enumerate(systems):
            if not each.needs or each.needs in world.tables:
                # The game's own need no guarding.
                run = each.run if each.mod == BUILT_IN else partial(self.call, callee=each)
                agenda.runs.append((place, run))
                agenda.needed.append(not each.needs or world.occupied[each.needs])
        return agenda

    def _time_systems(
        self, world: Guarded, systems: Sequence[System], seconds: dict[str, float]
    ) -> None:
        for system in systems:
            if not system.needs or world.occupied[system.needs]:
                start = time.perf_counter()
                self.call(world, system)
                seconds[system.name] = seconds.get(system.name, 0.0) + time.perf_counter() - start

    def call(
        self, world: Guarded, callee: System | Hook, *args: Any, returns: type = object
    ) -> Any:
        """The callee's result, or None if it is a mod's and has failed."""
        if callee.mod == BUILT_IN:
            return callee.run(world, *args)
        if callee in self.switched_off:
            return None
        try:
            return self._call_checked(world, callee, args, returns)
        except LimitError:
            raise
        except (Exception, SystemExit) as error:
            self.switched_off.add(callee)
            consequence = f'"{callee.name}" is switched off.'
            self.faults.append(Fault.of(error, callee.mod, home_of(callee.run), consequence))
            return None

    def take_new_faults(self) -> list[Fault | Crash]:
        """Those that have arisen since the last call."""
        new, self._faults_taken = self.faults[self._faults_taken :], len(self.faults)
        return new

    def _call_checked(self, world: Guarded, callee: System | Hook, args: Any, returns: type) -> Any:
        world.make_current()
        backups: Backups = {}
        outer = self.running, world.backups, world.narrow
        # The caller's `standing_still` is no promise of the callee's.
        self.running, world.backups, world.narrow = callee, backups, None
        if callee.mod not in self._scopes:
            self._scopes[callee.mod] = NameScope(callee.mod, world.registry.definitions.names())
        scope = RUNNING_MOD.set(self._scopes[callee.mod])
        for kind in self._viewed.get(callee, ()):
            world.records(kind)
        try:
            result = WATCHDOG.run(callee.run, world, *args)
        finally:
            spoiled = undo_bad_writes(backups)
            self._viewed[callee] = [table.kind for table in backups]
            self.running, world.backups, world.narrow = outer
            self.mod_calls += 1
            RUNNING_MOD.reset(scope)
            world.make_current()
        if spoiled:
            raise ValueError(f"it wrote NaN or infinity into {spoiled}")
        if not isinstance(result, returns):
            raise TypeError(f"it must return a {returns.__name__}, not {result!r}")
        return result
