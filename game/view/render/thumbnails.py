"""Small pictures of levels."""

import time
from collections import OrderedDict
from pathlib import Path

from game.level.source import Source
from game.loading import preview
from game.util.errors import GameError
from game.view.render.scene import Scene
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.window import GameWindow

_MOST_KEPT = 30
_BETWEEN_LOADS = 0.02  # s; a page fills in level by level, and the menu answers meanwhile


class Thumbnails:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._scenes: OrderedDict[Path, Scene | None] = OrderedDict()
        self._loaded_at = 0.0

    def draw(self, level: Path, box: Box) -> None:
        if level not in self._scenes:
            if time.monotonic() - self._loaded_at < _BETWEEN_LOADS:
                return
            self._scenes[level], self._loaded_at = self._load(level), time.monotonic()
            if len(self._scenes) > _MOST_KEPT:
                self._scenes.popitem(last=False)
        self._scenes.move_to_end(level)
        if scene := self._scenes[level]:
            scene.draw(box, whole_map=True, with_cues=False)
        else:
            self._window.ui.text("Has problems", *box.centre, 17, theme.RED, align="centre")

    def _load(self, level: Path) -> Scene | None:
        try:
            world = preview(Source(level))
        except GameError:
            return None
        return Scene(world, self._window.ui, self._window.renderer) if world else None
