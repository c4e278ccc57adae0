"""What the map's size costs in the editor. Drawing is measured only where there is a display."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from unittest import mock

import numpy as np

from benchmarks.timing import Row, Step, median_ms
from game.editor.project import Project

if TYPE_CHECKING:
    from game.view.window import GameWindow

SMALL, LARGE = 32, 512  # tiles a side
STROKE = [(column, 10 + column % 3) for column in range(5, 25, 2)]
SPAWNS = 2_000
CALLS = 50


def write_level(folder: Path, side: int, style: str) -> Path:
    tiles = np.random.default_rng(side).choice([0, 0, 1, 2], (side, side)).tolist()
    if style == "text":
        text = "tiles = '''\n" + "".join(f"{''.join(map(str, row))}\n" for row in tiles) + "'''\n"
    else:
        text = "tiles = [\n" + "".join(f"  {row},\n" for row in tiles) + "]\n"
    text += '\n[[spawn]]\nprefab = "walker"\nplayer = 1\nat = [1, 1]\n'
    places = np.random.default_rng(0).integers(SMALL, LARGE, (SPAWNS * (side == LARGE), 2)).tolist()
    text += "".join(f'\n[[spawn]]\nprefab = "apple"\nat = {at}\n' for at in places)
    path = folder / f"{style}-{side}.toml"
    path.write_text(text)
    return path


@cache
def hidden_window() -> "GameWindow | None":
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return None
    from game.view.window import GameWindow

    return GameWindow(visible=False)


def opened(path: Path) -> tuple[Project, Step]:
    """The level after its first frame, and what draws another."""
    project, window = Project.open(path), hidden_window()
    if window is None:
        return project, project.board.catch_up
    from game.view.editor.screen import EditorScreen

    screen = EditorScreen(window, project)

    def draw() -> None:
        window.paint_background(window.get_framebuffer_size())
        screen.draw()
        window.ui.flush()
        window.ctx.finish()

    draw()
    screen.view.go_to((16, 16))
    screen.view.camera.zoom = 1.0  # so that both sizes cover as many pixels
    return project, draw


def opening_ms(path: Path) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        project, _ = opened(path)
        times.append(time.perf_counter() - start)
        project.close()
    return 1000 * statistics.median(times)


def stroke(project: Project, show: Step) -> Step:
    def paint() -> None:
        toolbox = project.toolbox
        toolbox.choose_ink(4 if toolbox.ink == 3 else 3)
        toolbox.press(STROKE[0])
        for spot in STROKE[1:]:
            toolbox.drag(spot)
            project.board.catch_up()
        toolbox.release()
        project.document.commit()
        show()

    return paint


def undo(project: Project, show: Step) -> Step:
    def take_back() -> None:
        project.toolbox.undo()
        show()

    return take_back


def measure_style(folder: Path, style: str) -> Iterator[Row]:
    paths = {str(side): write_level(folder, side, style) for side in (SMALL, LARGE)}
    large = f"{LARGE}² as {style} with {SPAWNS:,} spawns"
    yield f"editor: open {large}", opening_ms(paths[str(LARGE)]), "the aim", 1000.0
    levels = {side: opened(path) for side, path in paths.items()}
    works: dict[str, Callable[[Project, Step], Step]] = {"stroke": stroke, "undo": undo}
    for is_drawn in [False, True] if hidden_window() else [False]:
        for name, work in works.items():
            steps = {
                side: work(project, draw if is_drawn else project.board.catch_up)
                for side, (project, draw) in levels.items()
            }
            ms, what = median_ms(steps, CALLS), name + " and its frame" * is_drawn
            yield f"editor: {what} on {large}", ms[str(LARGE)], f"on {SMALL}²", ms[str(SMALL)]
    for project, _ in levels.values():
        project.close()


def measure() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, SIDEWINDER_HOME=folder),
    ):
        for style in ("text", "arrays"):
            yield from measure_style(Path(folder), style)
