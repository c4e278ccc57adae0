"""Every frame of every shipped level, and of Endless. It needs a display, and ten minutes or so.

The environment's LEVELS may name some, with spaces between. Each then has a row of its own.
"""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.endless.pilot import Pilot
from benchmarks.timing import Row
from benchmarks.windows import BUDGET, LONGEST, frame_ms, new_window, without_drawing
from game.api import Chase, Command, Health, body_of
from game.level.catalogue import find_level, shipped_levels
from game.level.lineup import seat_tables, with_lineup
from game.level.source import Source
from game.loading import load_level
from game.replay.file import read_replay
from game.util.kernel import compile_kernels
from game.view.render.ghost import MOST_ENTITIES, Ghost
from game.view.screens.play import PlayScreen
from game.view.window import GameWindow

FRAMES = 1800  # of a level that has no winning run
SETTLING = 20  # frames for the briefing to come
HORDE, HORDE_WAVES, HORDE_FRAMES = 5000, (11, 12, 13, 14), 600
RETRY = 100.0  # ms


class Times(NamedTuple):
    frames: list[float]
    with_ghost: list[float]
    retry: float


class GhostClock:
    """Adds up what a ghost takes, so that one run gives the times with it and without."""

    def __init__(self, ghost: Ghost | None) -> None:
        self.ms = 0.0
        for name in ("step", "quads") if ghost else ():
            setattr(ghost, name, self._timed(getattr(ghost, name)))

    def _timed(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*args: Any) -> Any:
            start, result = time.thread_time(), method(*args)
            self.ms += 1000 * (time.thread_time() - start)
            return result

        return timed


def _start(window: GameWindow, screen: PlayScreen) -> None:
    compile_kernels()  # its mods' too
    window.push(screen)
    for _ in range(SETTLING):
        frame_ms(window)
    screen.run.wants_to_start = True


def play(window: GameWindow, path: Path) -> Times:
    """Its winning run is pressed as keys, and is its ghost too. An arena has three hard bots."""
    source, file = Source(path), path.with_suffix(".replay")
    bodies = [str(table["extends"]) for table in seat_tables(source)]
    loaded = load_level(with_lineup(source, bodies[:1] + [f"{each}:hard" for each in bodies[1:]]))
    screen, replay = PlayScreen(window, loaded), read_replay(file) if file.exists() else None
    run, world, recorded = screen.run, screen.world, iter(replay or ())
    drivers: Any = screen._drivers
    live = drivers.commands
    drivers.commands = lambda *seen: live(*seen) | next(recorded, {})
    if replay and len(drivers.people) == 1 and len(world.row_of) <= MOST_ENTITIES:
        run._ghost = Ghost.of_run(loaded, replay, window.renderer)
    ghost, times = GhostClock(run._ghost), []
    _start(window, screen)
    for _ in range(replay.ticks if replay else FRAMES):
        ghost.ms = 0.0
        ms = frame_ms(window)
        times += [(ms - ghost.ms, ms)] * (run.stage == "playing")
    start = time.thread_time()
    screen.restart()
    window.on_draw()
    retry = 1000 * (time.thread_time() - start)
    window.pop()
    return Times([each for each, _ in times], [each for _, each in times], retry)


def levels(window: GameWindow, paths: list[Path], shows_all: bool) -> Iterator[Row]:
    times = {path.stem: play(window, path) for path in paths}
    for label, frames in (
        ("", {name: each.frames for name, each in times.items()}),
        (" with its ghost", {name: each.with_ghost for name, each in times.items()}),
    ):
        slow = {name: float(np.percentile(each, 99)) for name, each in frames.items()}
        usual = statistics.median(map(statistics.median, frames.values()))
        yield f"frame{label}, median, median level", usual, "the budget", BUDGET
        what = f"frame{label}, 99th percentile"
        yield f"{what}, median level", statistics.median(slow.values()), "the budget", BUDGET
        for name in sorted(slow, key=lambda name: -slow[name]):
            is_new = not label or frames[name] != times[name].frames
            if is_new and (shows_all or slow[name] > BUDGET):
                yield f"{what}, {name}", slow[name], "the budget", BUDGET
        longest, name = max((max(each), name) for name, each in frames.items())
        yield f"longest frame{label}, {name}", longest, "the budget", LONGEST
    retry, name = max((each.retry, name) for name, each in times.items())
    yield f"slowest retry, {name}", retry, "the budget", RETRY


def horde(window: GameWindow) -> Iterator[Row]:
    """Endless, in a wave of each form, with a pilot that cannot die and 5,000 foes round it."""
    times: list[float] = []
    for wave in HORDE_WAVES:
        source = Source(find_level("endless/endless"))
        source.table["seed"] = 1
        source.table["spawn"][1]["Endless"] = {"first_wave": wave, "foes": 400, "seconds": 30}
        screen, pilot = PlayScreen(window, load_level(source)), Pilot(wave)
        world, planned = screen.world, {1: Command()}
        drivers: Any = screen._drivers
        drivers.commands = lambda *_, planned=planned: dict(planned)
        _start(window, screen)
        for _ in range(HORDE_FRAMES):
            world.get(body_of(world) or 0, Health).points = 4
            planned[1], is_full = pilot.act(world), world.count(Chase) > 0.98 * HORDE
            times += [frame_ms(window)] * is_full
        window.pop()
    what = "Endless with 5,000 foes"
    yield f"frame, median, {what}", statistics.median(times), "the budget", BUDGET
    yield f"frame, 99th percentile, {what}", float(np.percentile(times, 99)), "the budget", BUDGET
    yield f"longest frame, {what}", max(times), "the budget", LONGEST


def measure() -> Iterator[Row]:
    chosen = [find_level(name) for name in os.environ.get("LEVELS", "").split()]
    with new_window() as window, without_drawing():
        yield from levels(window, chosen or list(shipped_levels()), shows_all=bool(chosen))
        yield from () if chosen else horde(window)
