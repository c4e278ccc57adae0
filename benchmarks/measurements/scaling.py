"""Ten times the work should take ten times the time and memory, and memory should stay flat."""

import gc
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from math import isqrt
from pathlib import Path

import numpy as np
from click.testing import CliRunner

from benchmarks.contenders import sidewinder, swarm_world
from benchmarks.timing import Row, Step, median_ms
from benchmarks.workload import Swarm
from game.cli import main
from game.editor.project import Project
from game.level.catalogue import find_level
from game.loading import load_level
from game.replay.file import Replay
from game.replay.playback import Playback
from game.replay.session import Session

USUAL_TILES = 10_000
MB = 1 << 20


def _level(folder: Path, scale: int) -> Path:
    side = isqrt(USUAL_TILES * scale)
    marks = np.random.default_rng(1).choice(list(".~#*"), (side, side), p=[0.8, 0.12, 0.06, 0.02])
    marks[:3, :3], marks[1, 1] = ".", "@"
    legend = '[legend]\n"@" = { prefab = "walker", player = 1 }\n"*" = { prefab = "apple" }\n'
    path = folder / f"level{scale}.toml"
    path.write_text("tiles = '''\n" + "\n".join(map("".join, marks.tolist())) + f"\n'''\n{legend}")
    np.savetxt(path.with_suffix(".csv"), (marks == "#") * 3, "%d", ",")
    return path


def _command(*args: object) -> None:
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr


def _saving(path: Path) -> Step:
    project, names = Project.open(path), count()

    def save() -> None:
        project.document.set(("name",), str(next(names)))
        project.save()

    return save


def _seeking(scale: int) -> Step:
    loaded, replay = load_level(find_level("snake8")), Replay([(200 * scale, {})])

    def seek() -> None:
        playback = Playback(loaded, replay)
        while not playback.is_over:
            playback.move_towards(replay.ticks)

    return seek


def _peak_mb(step: Step) -> float:
    tracemalloc.start()
    step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MB


def tenfold(folder: Path) -> Iterator[Row]:
    level = {scale: _level(folder, scale) for scale in (1, 10)}
    works: dict[str, Callable[[int], Step]] = {
        "load": lambda scale: lambda: load_level(level[scale]).new_world(),
        "check": lambda scale: partial(_command, "check", level[scale]),
        "import": lambda scale: partial(
            _command,
            "import",
            level[scale].with_suffix(".csv"),
            "-o",
            folder / "out.toml",
            "--force",
        ),
        "save": lambda scale: _saving(level[scale]),
        "copy a world": lambda scale: load_level(level[scale]).new_world().copy,
        "seek a replay": _seeking,
    }
    for name, make in works.items():
        steps = {"usual": make(1), "large": make(10)}
        ms = median_ms(steps, calls=5)
        yield f"{name}, ten times the size", ms["large"], "12 × the usual", 12 * ms["usual"]
        yield (
            f"{name}, ten times the size (MB)",
            _peak_mb(steps["large"]),
            "12 × the usual",
            12 * _peak_mb(steps["usual"]),
        )


def _held_mb() -> float:
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / MB


def memory() -> Iterator[Row]:
    tracemalloc.start()
    before, swarm = _held_mb(), Swarm(20_000)
    step = sidewinder(swarm, 1, swarm_world(swarm))
    step()
    yield "memory a body (KB)", (_held_mb() - before) * 1024 / swarm.count, "the limit", 2
    del step
    loaded = load_level(find_level("shooter"))
    loaded.level.goal.clear()  # type: ignore[attr-defined]
    session = Session(loaded)
    world = session.world
    world.get(1, world.component("Health")).safe_until = 10**9
    held = []
    for minutes in (1, 59):
        for _ in range(minutes * 3600):
            world.step({1: ("fire",)})
        held.append(_held_mb())
    yield "heap after an hour of play (MB)", held[1], "after a minute", held[0]
    for restarts in (100, 900):
        for _ in range(restarts):
            session.restart()
            session.step({})
        gc.collect()
        session.restart()  # esper's contexts of collected worlds go when the next one is made
        held.append(_held_mb())
    yield "heap after 1,000 restarts (MB)", held[3], "after 100", held[2]
    tracemalloc.stop()


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from tenfold(Path(folder))
    yield from memory()
