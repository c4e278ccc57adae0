"""Keeping a mod's mistakes from taking the game down."""

import sysconfig
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from game.core import limits
from game.core.entities import Entities
from game.core.errors import GameError, LimitError
from game.core.schedule import System
from game.engine.registry import BUILT_IN, Hook

_GAME = str(Path(__file__).parent.parent)
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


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
        cause = str(error) if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        folder = str(Path(file).parent)
        for frame in traceback.extract_tb(error.__traceback__):
            name = frame.filename
            is_others = name.startswith((_GAME, "<", *_LIBRARIES))
            in_package = name.startswith(folder) and folder not in _LIBRARIES
            if name == home[0] or in_package or not is_others:
                file, line = name, frame.lineno or line
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            file, line, cause = error.filename, error.lineno, f"SyntaxError: {error.msg}"
        return cls(mod, file, line, cause.rstrip("."), consequence)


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

    def call(
        self, world: Entities, callee: System | Hook, *args: Any, returns: type = object
    ) -> Any:
        """The callee's result, or None if it has failed."""
        if self.seconds is None or not isinstance(callee, System):
            return self._call(world, callee, args, returns)
        start = time.perf_counter()
        result = self._call(world, callee, args, returns)
        self.seconds[callee.name] = self.seconds.get(callee.name, 0.0) + time.perf_counter() - start
        return result

    def _call(self, world: Entities, callee: System | Hook, args: Any, returns: type) -> Any:
        if callee.mod == BUILT_IN:
            return callee.run(world, *args)
        if callee in self.switched_off:
            return None
        outer, world.lent = world.lent, {}
        try:
            try:
                result = callee.run(world, *args)
            finally:
                world.context.enter()
                world.sync()
                spoiled = _mend_columns(world)
            if spoiled:
                raise ValueError(f"it wrote NaN or infinity into {spoiled}")
            if not isinstance(result, returns):
                raise TypeError(f"it must return a {returns.__name__}, not {result!r}")
        except LimitError:
            raise
        except (Exception, SystemExit) as error:
            self.switched_off.add(callee)
            consequence = f'"{callee.name}" is switched off.'
            self.faults.append(Fault.of(error, callee.mod, home_of(callee.run), consequence))
            return None
        finally:
            world.lent = outer
        return result


def _mend_columns(world: Entities) -> str:
    """Undo writes of NaN and infinity through NumPy views, and name a component that had one."""
    spoiled = ""
    for table, before in (world.lent or {}).items():
        numbers, highest = table.numbers, limits.COLUMN_VALUE
        if not -highest < numbers.min() <= numbers.max() < highest:
            is_bad = ~(np.abs(numbers) < highest)
            numbers[is_bad] = np.pad(before, ((0, len(numbers) - len(before)), (0, 0)))[is_bad]
            if is_bad[table.present].any():  # rows without the component do no harm
                spoiled = table.kind.__name__
    return spoiled
