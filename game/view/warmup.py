"""Loading the kernels behind the menu. The first run has to compile them."""

import gc
import sys
import threading

from game import physics

# The window gives up the interpreter at every OpenGL call, and waits this long to get it back.
_SWITCH_INTERVAL = 1e-4  # s
_FOR_PLAY = (*physics.OF_THE_VIEW, *physics.OF_A_TICK)
_FOR_BOTS = (*_FOR_PLAY, *physics.OF_BOTS)


class Warmup:
    def __init__(self) -> None:
        self._thread = threading.Thread(target=self._load, daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def is_done(self) -> bool:
        return self._thread.ident is not None and not self.is_running

    def progress(self, with_bots: bool) -> float:
        """From 0 to 1. The bots' kernels come last, so a level without bots can start sooner."""
        needed = _FOR_BOTS if with_bots else _FOR_PLAY
        return sum(map(physics.is_loaded, needed)) / len(needed)

    def _load(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        gc.disable()  # a collection among the compiler's objects would stall the window
        try:
            physics.load(_FOR_BOTS)
        finally:
            gc.freeze()  # so that no later collection walks the libraries in mid-level
            gc.enable()
            sys.setswitchinterval(usual)
