"""Starting the window, and drawing sprites. It needs a display."""

import subprocess
import sys
from collections.abc import Iterator

from benchmarks.windows import new_window, without_drawing

# isort: split
import arcade
import numpy as np

from benchmarks.contenders import sidewinder, swarm_world
from benchmarks.timing import Row, median_ms
from benchmarks.workload import Swarm
from game.util.folders import ASSETS
from game.view.render.quads import SpriteProgram
from game.view.render.scene import Scene
from game.view.window import GameWindow

SPRITES, FRAMES = 10_000, 30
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
        view = size / 2, size / 2, 2 / size * 720 / 1280, -2 / size
        program.draw(sheet.pictures.slots.bind(sheet.quads), view, (0, 0, size, size), 720 / size)
        window.ctx.finish()

    def theirs() -> None:
        places.reverse()
        for sprite, place in zip(listed, places[0], strict=True):
            sprite.position = place
        listed.draw()
        window.ctx.finish()

    ms = median_ms({"ours": ours, "theirs": theirs}, FRAMES)
    yield f"10,000 moving sprites, {label}", ms["ours"], "SpriteList", ms["theirs"]


def measure() -> Iterator[Row]:
    with new_window() as window:
        yield from starting()
        with without_drawing():
            yield from sprites(window, "Python's share")
        yield from sprites(window, "whole frame")
