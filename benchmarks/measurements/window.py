"""What the window costs. It needs a display."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

import game.view  # noqa: F401 (it sets up pyglet, so it comes first)

# isort: split
import arcade
import numpy as np

from benchmarks.contenders import sidewinder, swarm_world
from benchmarks.endless.pilot import Pilot
from benchmarks.timing import Row, median_ms
from benchmarks.workload import Swarm
from game.api import Chase, Command, Health, body_of
from game.level.catalogue import find_level, shipped_levels
from game.level.lineup import seat_tables, with_lineup
from game.level.source import Source
from game.loading import load_level
from game.replay.file import read_replay
from game.util.folders import ASSETS
from game.util.kernel import compile_kernels
from game.view.render.quads import SpriteProgram
from game.view.render.scene import Scene
from game.view.screens.play import PlayScreen
from game.view.window import GameWindow

SPRITES, FRAMES = 10_000, 30
FRAMES_A_LEVEL = 900
HORDE, HORDE_WAVES = 5000, (11, 12, 13, 14)
FRAME_BUDGET, RETRY_BUDGET = 4.0, 100.0  # ms
_FIRST_FRAME = "import os, arcade\narcade.Window.flip = lambda window: os._exit(0)\n"
_STARTS = {
    "menu": "import game.view\n" + _FIRST_FRAME + "from game.cli import main\nmain([])",
    "empty": _FIRST_FRAME + "arcade.Window(1280, 720).run()",
}


def starting() -> Iterator[Row]:
    ms = median_ms(
        {
            name: lambda code=code: subprocess.run([sys.executable, "-c", code], check=True)
            for name, code in _STARTS.items()
        },
        calls=10,
    )
    yield "start to the menu's first frame", ms["menu"], "an empty arcade window", ms["empty"]


def _without_drawing(work: Callable[[], Iterator[Row]]) -> list[Row]:
    """All is done but the draw calls, in which a software renderer does a graphics card's work."""
    geometry: Any = arcade.gl.Geometry
    kinds = [geometry, *geometry.__subclasses__()]
    renders = [kind.render for kind in kinds]
    for kind in kinds:
        kind.render = lambda *args, **kwargs: None
    try:
        return list(work())
    finally:
        for kind, render in zip(kinds, renders, strict=True):
            kind.render = render


def sprites(window: GameWindow, label: str) -> Iterator[Row]:
    swarm = Swarm(SPRITES)
    world = swarm_world(swarm)
    sidewinder(swarm, 1, world)()
    scene, size = Scene(world, window.ui, window.renderer), world.tiles.width
    texture = arcade.load_texture(ASSETS / "images" / "disc.png")
    listed = arcade.SpriteList[arcade.Sprite]()
    listed.extend(arcade.Sprite(texture, 8 / 128 * 720 / size) for _ in range(SPRITES))
    for _ in range(2):  # so that headings are interpolated too
        world.step()
        scene.after_tick()
    places = [(np.random.default_rng(n).random((SPRITES, 2)) * 720).tolist() for n in range(2)]
    program = SpriteProgram(window.ctx)

    def ours() -> None:
        sheet = scene.frame(0.5).sheet
        sheet.pictures.texture.use(0)
        view = size / 2, size / 2, 2 / size * 720 / 1280, -2 / size
        program.draw(sheet.quads, view, (0, 0, size, size), 720 / size)
        window.ctx.finish()

    def theirs() -> None:
        places.reverse()
        for sprite, place in zip(listed, places[0], strict=True):
            sprite.position = place
        listed.draw()
        window.ctx.finish()

    ms = median_ms({"ours": ours, "theirs": theirs}, FRAMES)
    yield f"10,000 moving sprites, {label}", ms["ours"], "SpriteList", ms["theirs"]


def _frames_of(window: GameWindow, screen: PlayScreen) -> list[float]:
    """Its winning run, if it has one, is pressed as keys. Rivals and the ghost play as they do."""
    replay = screen.session.loaded.source.path.with_suffix(".replay")
    recorded = iter(read_replay(replay) if replay.exists() else ())
    drivers: Any = screen._drivers
    live = drivers.commands
    drivers.commands = lambda *seen: {**live(*seen), 1: next(recorded, {}).get(1, ())}
    window.on_draw()
    screen.press(arcade.key.ENTER, 0)
    times: list[float] = []
    while len(times) < FRAMES_A_LEVEL and screen.world.status == "playing":
        start = time.thread_time()
        window.on_update(1 / 60)
        window.on_draw()
        times.append(1000 * (time.thread_time() - start))
    return times


def levels(window: GameWindow) -> Iterator[Row]:
    slowest, worst, retries = {}, {}, {}
    for path in shipped_levels():
        source = Source(path)
        bodies = [str(table["extends"]) for table in seat_tables(source)]
        lineup = bodies[:1] + [f"{body}:hard" for body in bodies[1:]]
        screen = PlayScreen(window, load_level(with_lineup(source, lineup)))
        window.push(screen)
        _frames_of(window, screen)  # this run becomes the ghost of the next
        start = time.thread_time()
        screen.restart()
        window.on_draw()
        retries[path.stem] = 1000 * (time.thread_time() - start)
        times = _frames_of(window, screen)[:-1]  # the last one saves the run, and shows the result
        slowest[path.stem], worst[path.stem] = float(np.percentile(times, 99)), max(times)
        window.pop()
    budget = "the budget"
    yield (
        "frame, 99th percentile, median level",
        statistics.median(slowest.values()),
        budget,
        FRAME_BUDGET,
    )
    for name in sorted(slowest, key=lambda name: -slowest[name]):
        if slowest[name] > FRAME_BUDGET or slowest[name] == max(slowest.values()):
            yield f"frame, 99th percentile, {name}", slowest[name], budget, FRAME_BUDGET
    name = max(worst, key=lambda name: worst[name])
    yield f"longest frame of all, {name}", worst[name], "a frame at 60 Hz", 1000 / 60
    name = max(retries, key=lambda name: retries[name])
    yield f"slowest retry, {name}", retries[name], budget, RETRY_BUDGET


def horde(window: GameWindow) -> Iterator[Row]:
    """Endless, in a wave of each form, with a pilot that cannot die and 5,000 foes round it."""
    times: list[float] = []
    for wave in HORDE_WAVES:
        source = Source(find_level("endless/endless"))
        source.table["seed"] = 1
        source.table["spawn"][1]["Endless"] = {"first_wave": wave, "foes": 400, "seconds": 30}
        screen, pilot = PlayScreen(window, load_level(source)), Pilot(wave)
        window.push(screen)
        compile_kernels()
        world, planned = screen.world, {1: Command()}
        drivers: Any = screen._drivers
        drivers.commands = lambda *_, planned=planned: dict(planned)
        window.on_draw()
        screen.press(arcade.key.ENTER, 0)
        for _ in range(FRAMES_A_LEVEL):
            world.get(body_of(world) or 0, Health).points = 4
            planned[1], is_full = pilot.act(world), world.count(Chase) > 0.98 * HORDE
            start = time.thread_time()
            window.on_update(1 / 60)
            window.on_draw()
            times += [1000 * (time.thread_time() - start)] * is_full
        window.pop()
    for label, share in (("median", 50), ("99th percentile", 99)):
        ms = float(np.percentile(times, share))
        yield f"frame, {label}, Endless with 5,000 foes", ms, "the budget", FRAME_BUDGET


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SIDEWINDER_HOME"] = home
        yield from starting()
        window = GameWindow()
        window.warmup.start()
        compile_kernels()
        yield from _without_drawing(lambda: levels(window))
        yield from _without_drawing(lambda: horde(window))
        yield from _without_drawing(lambda: sprites(window, "Python's share"))
        yield from sprites(window, "whole frame")
        window.close()
