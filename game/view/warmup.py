"""Getting the kernels compiled behind the window, and which levels have to wait for that."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.engine.world import World
from game.util.kernel import foreseen_builds
from game.util.kernel_loader import LOADER, Build

_MOST_INTERPRETED = 64  # entities whose tick and picture fit in a frame without compiled code
_MOST_DRAWN = 2_000  # and whose picture alone leaves the window alive
_STRAIN, _STRAIN_SPAN = 0.7, 1.0  # a share of the time that goes to interpreting, over this many s
_LONGEST_START, _LONGEST_FRAME = 5.0, 0.1  # s for which the loader is held back
_SWITCH_INTERVAL = 5e-4  # s that the window waits for the interpreter when it wakes


class Warmup:
    def __init__(self, is_live: bool, warn: Callable[[str], None]) -> None:
        """A window that is not live only takes pictures, and may wait for a kernel."""
        self._has_started = False
        self.is_strained = False  # interpreting cannot keep up, until the kernels are ready
        self._span = time.monotonic(), LOADER.interpreted_seconds
        if is_live:
            LOADER.patience, LOADER.warn = "never", warn
            LOADER.hold_back(_LONGEST_START)  # until the first frame is drawn
            sys.setswitchinterval(_SWITCH_INTERVAL)

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Round an update or a drawing. The kernels load in the time between those."""
        if self._has_started:
            LOADER.hold_back(_LONGEST_FRAME)
        try:
            yield
        finally:
            if self._has_started:
                LOADER.hold_back(0.0)
                self._measure_strain()

    def start(self) -> None:
        if not self._has_started:
            self._has_started = True
            self.foresee()
            LOADER.hold_back(0.0)

    def foresee(self) -> None:
        """Get the kernels of all that has been imported, before they are called."""
        if self._has_started:
            LOADER.request(sorted(foreseen_builds(), key=_is_for_bots))

    @property
    def is_done(self) -> bool:
        return self._has_started and LOADER.is_idle

    def progress(self, world: World | None = None, with_bots: bool = True) -> float:
        """From 0 to 1, towards playing this world at full speed, or any. A small one is at 1."""
        is_small = world is not None and len(world.row_of) <= _MOST_INTERPRETED
        if self.is_done or (is_small and not (with_bots or self.is_strained)):
            return 1.0
        needed = [build for build in foreseen_builds() if with_bots or not _is_for_bots(build)]
        LOADER.request(needed)
        return sum(build.settled.is_set() for build in needed) / len(needed)

    def can_draw(self, world: World) -> bool:
        return len(world.row_of) <= _MOST_DRAWN or self.progress(world, with_bots=False) == 1

    def _measure_strain(self) -> None:
        (began, before), now = self._span, time.monotonic()
        if now - began >= _STRAIN_SPAN:
            self.is_strained |= LOADER.interpreted_seconds - before > _STRAIN * (now - began)
            self._span = now, LOADER.interpreted_seconds
        self.is_strained &= not LOADER.is_idle


def _is_for_bots(build: Build) -> bool:
    """They take longest to compile, so they come last, and a level without bots starts sooner."""
    return build.function.__module__.startswith("game.bots.")
