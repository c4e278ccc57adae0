"""The manual's pictures, made from the shipped replays: `python -m tools.showcase`."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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
CLIP_SECONDS, FRAME_RATE, CLIP_SIZE = 3.2, 15, (704, 396)
STILL_SIZE, STILLS_ACROSS = (560, 315), 3
EDITED_LEVEL, EDITED_PLACE = "family_silver", (48, 18)  # column and row


class Shot(NamedTuple):
    """The camera stands still, which keeps the animation's file small."""

    level: str
    start: float  # s into its gold run
    centre: tuple[float, float]  # tiles
    zoom: float
    caption: str = ""


CLIPS = (
    Shot("daisy_chain", 22.8, (29.5, 43.5), 1.35, "Shed your skin, and it holds the plates."),
    Shot("valet_parking", 7.9, (55, 17.2), 1.15, "Your car rolls on without you."),
    Shot("calling_card", 9.8, (23, 8), 1.45, "Your decoy draws the guards."),
    Shot("lift_off", 17.4, (71, 25.5), 1.15, "Your gunship keeps firing."),
    Shot("ski_jump", 2.6, (34, 10), 1.25, "Change at full speed, and fly."),
    Shot("thousand_cinders", 36.3, (41, 40), 1.25, "Let a thousand come."),
)
STILLS = (
    Shot("duck_pond", 17.4, (37, 25), 1.3),
    Shot("skittle_alley", 25.3, (22, 36), 1.5),
    Shot("glitterball", 20.8, (31, 14), 1.5),
    Shot("red_admiral", 71.0, (27, 14), 1.9),
    Shot("old_tusker", 20.0, (25, 26), 1.4),
    Shot("the_furnace", 15.0, (22, 19), 1.4),
)  # one from each world


def frames(window: GameWindow, shot: Shot, count: int) -> Iterator[Image.Image]:
    """With a caption comes the HUD too."""
    replay = read_replay(find_level(shot.level).with_suffix(".replay"))
    playback = Playback(level_for(replay), replay)
    world, box = playback.world, window.ui.whole
    scene = Scene(world, window.ui, window.renderer)

    def draw() -> None:
        world.camera.reset()
        world.camera.look_at(shot.centre[0] * world.tiles.size, shot.centre[1] * world.tiles.size)
        world.camera.zoom(shot.zoom)
        scene.draw(box, min(1 - (world.time - scene.now) / world.dt, 1), with_cues=False)
        if shot.caption:
            hud.draw_hud(window.ui, world, scene.places)
            x, y = box.width / 2, 115
            window.ui.text(shot.caption, x, y, 52, align="centre", bold=True, edged=True)

    for frame in range(count):
        moment = shot.start + frame / FRAME_RATE
        while world.time < moment and not playback.is_over:
            scene.now = playback.step().time
            scene.after_tick()
        scene.now = moment
        yield capture(window, draw)


def save_animation(window: GameWindow) -> None:
    first, *rest = (
        frame.resize(CLIP_SIZE, Image.Resampling.LANCZOS)
        for shot in CLIPS
        for frame in frames(window, shot, round(CLIP_SECONDS * FRAME_RATE))
    )
    first.save(
        FOLDER / "play.webp",
        save_all=True,
        append_images=rest,
        duration=1000 // FRAME_RATE,
        quality=45,
        kmax=0,  # no key frames, which nobody seeks to
    )


def save_stills(window: GameWindow) -> None:
    width, height = STILL_SIZE
    sheet = Image.new("RGB", (width * STILLS_ACROSS, height * len(STILLS) // STILLS_ACROSS))
    for index, shot in enumerate(STILLS):
        row, column = divmod(index, STILLS_ACROSS)
        still = next(frames(window, shot, 1)).resize(STILL_SIZE, Image.Resampling.LANCZOS)
        sheet.paste(still, (column * width, row * height))
    sheet.save(FOLDER / "worlds.webp", quality=82)


def screens(window: GameWindow) -> Iterator[tuple[str, Image.Image]]:
    editor = EditorScreen(window, Project.open(find_level(EDITED_LEVEL)))
    editor.panel.show("Rules")
    editor.view.go_to(EDITED_PLACE)
    for name, screen in (("levels", LevelsScreen(window)), ("editor", editor)):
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
        save_animation(window)
        save_stills(window)
        for name, picture in screens(window):
            picture.save(FOLDER / f"{name}.webp", quality=82)


if __name__ == "__main__":
    main()
