"""Loading the kernels behind the menu. The first run has to compile them."""

import gc
import sys
import threading

from game import physics

# The window gives up the interpreter at every OpenGL call, and waits this long to get it back.
_SWITCH_INTERVAL = 1e-4  # s


class Warmup:
    def __init__(self) -> None:
        self._loaded = 0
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
        needed = physics.__all__ if with_bots else physics.OF_A_TICK
        return min(self._loaded / len(needed), 1.0)

    def _load(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        gc.disable()  # a collection among the compiler's objects would stall the window
        try:
            for name in (*physics.OF_A_TICK, *physics.OF_BOTS):
                getattr(physics, name)
                self._loaded += 1
        finally:
            gc.freeze()  # so that no later collection walks the libraries in mid-level
            gc.enable()
            sys.setswitchinterval(usual)
