"""Breaking into a mod's code that never returns."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from game.util import limits
from game.util.errors import GameError

T = TypeVar("T")
_BETWEEN_LOOKS, _BETWEEN_TRIES = 0.25, 0.001  # s


class EndlessLoop(GameError):
    def __init__(self) -> None:
        super().__init__(f"it ran for {limits.MOD_SECONDS:g} s, as an endless loop would")


class Watchdog:
    """It counts processor time, so standing in a debugger is no offence."""

    def __init__(self) -> None:
        self._call: list[int] | None = None  # a new list for each call, with its thread's id
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def run(self, function: Callable[..., T], *args: Any) -> T:
        """Call it, and raise EndlessLoop in it if it overruns."""
        if self._thread.ident is None:
            self._thread.start()
        outer = self._call
        self._call = outer or [threading.get_ident()]
        try:
            return function(*args)
        finally:
            self._call = outer

    def _watch(self) -> None:
        watched, spent = None, 0.0
        while True:
            start = time.process_time()
            time.sleep(_BETWEEN_LOOKS if spent < limits.MOD_SECONDS else _BETWEEN_TRIES)
            call = self._call
            if call is None or call is not watched:
                watched, spent = call, 0.0
                continue
            frame = sys._current_frames()[call[0]]
            package = _module_of(frame).partition(".")[0]
            if not _waits_for_a_compiler(frame):
                spent += min(time.process_time() - start, _BETWEEN_LOOKS)
            # In the middle of the game's own code, an error would leave the world half changed.
            if spent >= limits.MOD_SECONDS and package not in ("game", "esper"):
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(call[0]), ctypes.py_object(EndlessLoop)
                )
                watched, spent = None, 0.0


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _waits_for_a_compiler(innermost: FrameType) -> bool:
    modules = (_module_of(frame) for frame, _ in traceback.walk_stack(innermost))
    return any(
        module == "game.util.kernel_loader" or module.startswith("numba.") for module in modules
    )


WATCHDOG = Watchdog()
