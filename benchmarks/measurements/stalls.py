"""The longest frames of the screens that have long work to do. It needs a display."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import Row
from benchmarks.windows import BUDGET, FRAME, LONGEST, frame_ms, new_window, without_drawing

# isort: split
from arcade import key

from game.editor.project import Project
from game.level.catalogue import find_level
from game.loading import load_level
from game.replay.file import Replay
from game.util.folders import user_folder
from game.view.editor.screen import EditorScreen
from game.view.screens.levels import LevelsScreen
from game.view.screens.watch import WatchScreen
from game.view.window import GameWindow

LEVELS, HUGE, THINGS = 500, 2048, 5000
HALF_AN_HOUR = 30 * 60 * 60  # ticks


def _write_level(path: Path, side: int, things: int) -> Path:
    marks = np.full((side, side), ".")
    marks.flat[np.random.default_rng(side).choice(side * side, things, replace=False)] = "*"
    marks[0, 0], rows = "@", "\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"tiles = '''\n{rows.join(map(''.join, marks.tolist()))}\n'''\ngoal = {{ collect = 300 }}\n"
        '[legend]\n"@" = { prefab = "walker", player = 1 }\n"*" = { prefab = "apple" }\n'
    )
    return path


def _paced_ms(window: GameWindow) -> float:
    """The helper processes get the rest of the frame."""
    ms = frame_ms(window)
    time.sleep(max(FRAME - ms / 1000, 0))
    return ms


def _rows(what: str, times: list[float]) -> Iterator[Row]:
    yield f"{what}, median frame", statistics.median(times), "the budget", BUDGET
    yield f"{what}, 99th percentile", float(np.percentile(times, 99)), "the budget", BUDGET
    yield f"{what}, longest frame", max(times), "the budget", LONGEST


def listing(window: GameWindow) -> Iterator[Row]:
    """It goes down the whole list, seven rows a second."""
    for number in range(LEVELS):
        _write_level(user_folder() / f"levels/{number:03}.toml", 20 if number != 9 else HUGE, 300)
    window.push(LevelsScreen(window))
    frame_ms(window)
    times = []
    for frame in range(1500):
        if frame % 8 == 0:
            window.on_key_press(key.DOWN, 0)
        times.append(_paced_ms(window))
    window.pop()
    yield from _rows(f"a list of {LEVELS} levels, one huge", times)


def seeking(window: GameWindow) -> Iterator[Row]:
    loaded = load_level(find_level("manor"))
    loaded.level.goal.clear()  # type: ignore[attr-defined]
    window.push(screen := WatchScreen(window, loaded, Replay([(HALF_AN_HOUR, {})])))
    frame_ms(window)
    times = []
    for tick in (HALF_AN_HOUR, HALF_AN_HOUR // 3, HALF_AN_HOUR - 1):
        screen._seek(tick)
        times.append(frame_ms(window))
        while screen._world.tick != screen._wanted:
            times.append(frame_ms(window))
    window.pop()
    yield "seeking through a 30-minute replay, longest frame", max(times), "the budget", LONGEST


def solving(window: GameWindow) -> Iterator[Row]:
    project = Project.open(_write_level(user_folder() / "crowded.toml", 128, THINGS))
    window.push(screen := EditorScreen(window, project))
    while not project.checker.is_current:
        _paced_ms(window)
    start = time.thread_time()
    window.on_key_press(key.F6, 0)
    times = [1000 * (time.thread_time() - start)]
    while screen.solver.is_running and len(times) < 600:
        times.append(_paced_ms(window))
    window.pop()
    yield from _rows(f"the editor solves {THINGS:,} things", times)


def measure() -> Iterator[Row]:
    with new_window() as window, without_drawing():
        for work in (solving, seeking, listing):
            yield from work(window)
