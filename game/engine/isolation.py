"""Keeping a mod's mistakes from taking the game down."""

import sysconfig
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.components import Player
from game.ecs.schedule import System
from game.engine.registry import BUILT_IN, Hook
from game.engine.validation import Field, fields_in_use, mend_columns, mend_fields
from game.engine.watchdog import WATCHDOG
from game.util.errors import GameError, LimitError

if TYPE_CHECKING:
    from game.engine.world import World

_GAME = Path(__file__).parent.parent
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
_NOT_A_MODS = [_GAME, *_LIBRARIES]  # folders


@dataclass(frozen=True)
class Fault:
    """An error in a mod."""

    mod: str
    file: str  # empty if the game's own code failed, on what a mod had left behind
    line: int
    cause: str
    consequence: str

    @property
    def place_and_cause(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file else ""
        return f'{place}mod "{self.mod}": {self.cause}.'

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


def _cause_of(error: BaseException) -> str:
    if isinstance(error, GameError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def home_of(function: Callable[..., Any]) -> tuple[str, int]:
    """The file and first line of a mod's function."""
    inner: Any = getattr(function, "__wrapped__", None) or getattr(function, "func", function)
    code = getattr(inner, "__code__", None) or getattr(inner.__call__, "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("?", 0)


class Guard:
    """Calls a world's systems and hooks, and switches off those of a mod that fail."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.switched_off: set[System | Hook] = set()
        self.seconds: dict[str, float] | None = None  # set it to {} to have each system timed
        self._faults_taken = 0
        self._excused: set[str] = set()
        # Checked after each call of a mod. A field joins once a value of it has done harm.
        self._watched: list[Field] = [(Player, "number")]
        # A callee may keep a NumPy view from one tick, and write through it in the next.
        self._borrowed: dict[System | Hook, list[type]] = {}

    def call(
        self, world: "World", callee: System | Hook, *args: Any, returns: type = object
    ) -> Any:
        """The callee's result, or None if it has failed."""
        if self.seconds is None or not isinstance(callee, System):
            return self._call(world, callee, args, returns)
        start = time.perf_counter()
        result = self._call(world, callee, args, returns)
        self.seconds[callee.name] = self.seconds.get(callee.name, 0.0) + time.perf_counter() - start
        return result

    def take_new_faults(self) -> list[Fault]:
        """Those that have arisen since the last call."""
        new, self._faults_taken = self.faults[self._faults_taken :], len(self.faults)
        return new

    def excuse(self, world: "World", part: str, error: Exception) -> bool:
        """Whether to go on after a part of the game itself raised, as a mod may have made it.

        Each part is reported once, and is tried again next time.
        """
        if isinstance(error, LimitError) or not world.registry.mods:
            return False
        complaints = mend_fields(world, fields_in_use(world, error))
        self._watched += [field for field in complaints if field not in self._watched]
        if part not in self._excused:
            self._excused.add(part)
            why = " ".join(complaints.values()) or _cause_of(error)
            cause = f"""the game's "{part}" failed on what the mod changed: {why.rstrip(".")}"""
            consequence = "It is back at its default." if complaints else "The game goes on."
            self.faults.append(Fault('" or "'.join(world.registry.mods), "", 0, cause, consequence))
        return True

    def _call(self, world: "World", callee: System | Hook, args: Any, returns: type) -> Any:
        if callee in self.switched_off:
            return None
        try:
            if callee.mod == BUILT_IN:
                return callee.run(world, *args)
            return self._call_checked(world, callee, args, returns)
        except LimitError:
            raise
        except (Exception, SystemExit) as error:
            if callee.mod != BUILT_IN:
                self.switched_off.add(callee)
                consequence = f'"{callee.name}" is switched off.'
                self.faults.append(Fault.of(error, callee.mod, home_of(callee.run), consequence))
            elif isinstance(error, SystemExit) or not self.excuse(world, callee.name, error):
                raise
            return None

    def _call_checked(self, world: "World", callee: System | Hook, args: Any, returns: type) -> Any:
        world.context.enter()
        for name, processor in world.registry.processors.items():
            # One processor, perhaps a frozen one, serves every copy of the world.
            object.__setattr__(processor, "__dict__", world.memories[name])
        outer, world.lent = world.lent, {}
        for kind in self._borrowed.get(callee, ()):
            world.lend(world.table(kind))
        try:
            result = WATCHDOG.run(callee.run, world, *args)
        finally:
            spoiled = mend_columns(world)
            self._borrowed[callee], world.lent = [table.kind for table in world.lent], outer
            world.context.enter()
            world.sync()
        if spoiled:
            raise ValueError(f"it wrote NaN or infinity into {spoiled}")
        if complaints := mend_fields(world, self._watched):
            raise GameError(" ".join(complaints.values()))
        if not isinstance(result, returns):
            raise TypeError(f"it must return a {returns.__name__}, not {result!r}")
        return result
