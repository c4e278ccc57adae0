"""An hour of Endless, run after run, recorded as the window records it. It needs Linux."""

import gc
from collections.abc import Iterator

from benchmarks.endless.pilot import Pilot
from benchmarks.timing import Row, process_mb
from game.level.catalogue import find_level
from game.loading import load_level
from game.replay.session import Session

QUARTER = 15 * 60 * 60  # ticks


def _resident_mb() -> float:
    gc.collect()
    return process_mb("VmRSS")


def measure() -> Iterator[Row]:
    session, pilot, held = Session(load_level(find_level("endless/endless"))), Pilot(0), []
    for quarter in range(1, 5):
        for _ in range(QUARTER):
            if session.world.status != "playing":
                session.restart()
            session.step({1: pilot.act(session.world)})
        held.append(_resident_mb())
        if quarter > 1:
            yield f"memory after {15 * quarter} min of Endless (MB)", held[-1], "after 15", held[0]
