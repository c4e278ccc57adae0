"""The ways into the window, and what to say when there can be none."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.world import World
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.util.errors import GameError
from game.util.files import write_atomically
from game.util.garbage import without_collections

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.editor.project import Project
    from game.profile.trials import Rival
    from game.view.window import GameWindow, Screen

_NO_DISPLAY = (
    "Sidewinder cannot open a window: there is no display. Start it from a desktop, or under a "
    "virtual one with  xvfb-run sidewinder …  The commands run and check need no window."
)
_NO_OPENGL = (
    "Sidewinder cannot open a window: it needs OpenGL 3.3. Update the graphics driver; on Debian "
    "or Ubuntu:  sudo apt install libgl1 libgl1-mesa-dri libfontconfig1 libfreetype6"
)


def _new_window(visible: bool = True) -> "GameWindow":
    with _explaining_graphics_errors():
        import arcade  # noqa: F401 (this already loads OpenGL)
    from game.view.window import GameWindow

    with _explaining_graphics_errors():
        return GameWindow(visible)


@contextmanager
def _explaining_graphics_errors() -> Iterator[None]:
    try:
        yield
    except (GameError, ModuleNotFoundError):
        raise
    except Exception as error:  # each platform and driver fails with its own kinds
        is_display = type(error).__name__ == "NoSuchDisplayException"
        raise GameError(f"{_NO_DISPLAY if is_display else _NO_OPENGL}\n({error})") from error


def _run(*first_screens: Callable[["GameWindow"], "Screen"]) -> None:
    with without_collections():
        window = _new_window()

        from game.view.screens.title import TitleScreen

        window.open_file = partial(_open_dropped, window)
        window.screens.append(TitleScreen(window))
        window.screens += [make(window) for make in first_screens]
        window.screens[-1].on_show()
    window.run()
    window.close()


def _open_dropped(window: "GameWindow", path: Path) -> None:
    from game.view.screens.dropping import open_dropped

    open_dropped(window, path)


def open_menu() -> None:
    _run()


def open_level_window(loaded: LoadedLevel, seed: int | None) -> None:
    def play(window: "GameWindow") -> "Screen":
        from game.view.screens.play import PlayScreen

        return PlayScreen(window, loaded, seed)

    _run(play)


def open_race_window(loaded: LoadedLevel, rival: "Rival") -> None:
    def race(window: "GameWindow") -> "Screen":
        from game.view.screens.play import PlayScreen

        return PlayScreen(window, loaded, rival=rival)

    _run(race)


def open_replay_window(loaded: LoadedLevel, replay: Replay) -> None:
    def watch(window: "GameWindow") -> "Screen":
        from game.view.screens.watch import WatchScreen

        return WatchScreen(window, loaded, replay)

    _run(watch)


def open_editor_window(project: "Project") -> None:
    def edit(window: "GameWindow") -> "Screen":
        from game.view.editor.screen import EditorScreen

        return EditorScreen(window, project)

    _run(edit)


def save_screenshot(world: World, ticks: Iterable[World], output: Path) -> None:
    """Run the ticks, and save what the window would then show."""
    window = _new_window(visible=False)

    from game.view.render.capture import capture
    from game.view.render.scene import Scene
    from game.view.ui import hud

    scene = Scene(world, window.ui, window.renderer)
    for _ in ticks:
        scene.now = world.time
        scene.after_tick()

    def draw() -> None:
        scene.draw(window.ui.whole)
        hud.draw_hud(window.ui, world, scene.places)
        scene.draw_over_hud()

    _save(window, capture(window, draw), output)


def save_map(world: World, output: Path) -> None:
    window = _new_window(visible=False)

    from game.view.render.capture_map import capture_map

    _save(window, capture_map(window, world), output)


def _save(window: "GameWindow", picture: "Image", output: Path) -> None:
    encoded = io.BytesIO()
    picture.save(encoded, "PNG")
    window.close()
    write_atomically(output, encoded.getvalue())
