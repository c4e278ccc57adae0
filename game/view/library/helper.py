"""The process that loads levels for the menus."""

import io
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.level.catalogue import Entry
from game.level.source import Source
from game.loading import preview
from game.profile.settings import UserSettings
from game.profile.standings import Standings, Summary
from game.util.errors import GameError
from game.util.helper_process import serve

if TYPE_CHECKING:
    from game.view.window import GameWindow

_MOST_CUT = 1.6  # a map that is longer than its box by more than this is not enlarged to fill it


def summary(entry: Entry, mods: list[str]) -> Summary:
    return Standings(UserSettings(mods=mods)).summary(entry)


def picture(level: Path, size: tuple[int, int], stamp: bytes) -> bytes | None:
    """A JPEG with this stamp for its comment; None for a level that cannot be read."""
    from PIL import ImageOps

    from game.view.render.capture import capture
    from game.view.render.scene import Scene

    if (world := preview(Source(level))) is None:
        return None
    window, (width, height), tiles = _hidden_window(), size, world.tiles
    zooms = width / tiles.width, height / tiles.height
    zoom = min(max(zooms), min(zooms) * _MOST_CUT)
    whole = max(round(tiles.width * zoom), width), max(round(tiles.height * zoom), height)
    scene = Scene(world, window.ui, window.renderer)
    frame = capture(
        window, lambda: scene.draw(window.ui.whole, whole_map=True, with_cues=False), whole
    )
    ImageOps.fit(frame, size).save(encoded := io.BytesIO(), "JPEG", quality=92, comment=stamp)
    return encoded.getvalue()


@cache
def _hidden_window() -> "GameWindow":
    from game.view.window import GameWindow

    window = GameWindow(visible=False)
    window.set_caption("Thumbnails")  # or whatever looks for the game's window may find this one
    return window


def _answer(task: str, *arguments: Any) -> object:
    with suppress(GameError):
        return summary(*arguments) if task == "summary" else picture(*arguments)
    return None


if __name__ == "__main__":
    serve(_answer)
