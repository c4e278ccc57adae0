"""The README's pictures, made from the shipped replays: `python -m tools.showcase`."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from game.editor.project import Project
from game.level.catalogue import find_level
from game.replay.file import read_replay
from game.replay.origin import level_for
from game.replay.playback import Playback
from game.view.editor.screen import EditorScreen
from game.view.library.library import library_of
from game.view.render.capture import capture
from game.view.render.scene import Scene
from game.view.screens.levels import LevelsScreen
from game.view.ui import hud
from game.view.window import GameWindow

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images"
CLIPS = (
    ("daisy_chain", 4.9, "Your skin holds the plates down."),
    ("valet_parking", 7.5, "Your car rolls on without you."),
    ("calling_card", 9.2, "Your decoy draws the guards."),
    ("lift_off", 18.6, "Your gunship keeps firing."),
)  # each level, the second that it starts at, and its caption
CLIP_SECONDS, FRAME_RATE, CLIP_SIZE = 3.4, 15, (704, 396)


def clip(window: GameWindow, level: str, start: float, caption: str) -> Iterator[Image.Image]:
    replay = read_replay(find_level(level).with_suffix(".replay"))
    playback = Playback(level_for(replay), replay)
    world = playback.world
    scene = Scene(world, window.ui, window.renderer)

    def draw() -> None:
        scene.draw(window.ui.whole, min(1 - (world.time - scene.now) / world.dt, 1))
        hud.draw_hud(window.ui, world, scene.places)
        box = window.ui.whole
        window.ui.text(caption, box.width / 2, 115, 52, align="centre", bold=True, edged=True)

    for frame in range(int(CLIP_SECONDS * FRAME_RATE)):
        moment = start + frame / FRAME_RATE
        while world.time < moment and not playback.is_over:
            scene.now = playback.step().time
            scene.after_tick()
        scene.now = moment
        yield capture(window, draw).resize(CLIP_SIZE, Image.Resampling.LANCZOS)


def screens(window: GameWindow) -> Iterator[tuple[str, Image.Image]]:
    for name, screen in (
        ("levels", LevelsScreen(window)),
        ("editor", EditorScreen(window, Project.open(find_level("paperweight")))),
    ):
        window.push(screen)
        for _ in range(60):  # thumbnails and checks arrive over several frames
            window.on_update(1 / 30)
            picture = capture(window, screen.draw)
            library_of(window).pictures.wait()
        yield name, picture


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SIDEWINDER_HOME"] = home
        window = GameWindow(visible=False)
        first, *rest = (frame for each in CLIPS for frame in clip(window, *each))
        first.save(
            FOLDER / "play.webp",
            save_all=True,
            append_images=rest,
            duration=1000 // FRAME_RATE,
            quality=35,
        )
        for name, picture in screens(window):
            picture.save(FOLDER / f"{name}.webp", quality=88)


if __name__ == "__main__":
    main()
