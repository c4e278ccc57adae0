"""The gold runs of some shipped levels, playing beside the title."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from game.level.catalogue import marked, ordered_levels
from game.loading import load_level
from game.replay.file import read_replay
from game.replay.playback import Playback
from game.view.clock import TickClock
from game.view.render.scene import Scene
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.window import GameWindow

_SHOWING = 16.0  # s of each, at most
_VIEW = 340.0  # px of map
_FADE = 0.6  # s


def shown_levels() -> list[Path]:
    """Those marked `show` in levels/order.txt, or else its first."""
    return marked("show") or [ordered_levels()[0].path]


class Backdrop:
    def __init__(self, window: GameWindow, levels: Sequence[Path]) -> None:
        self._window, self._levels = window, cycle(levels)
        self._scene: Scene | None = None
        self._is_in_view = False  # no level loads before the first frame is out

    def _next_level(self) -> Scene:
        level = next(self._levels)
        loaded = load_level(level)
        close_up = replace(loaded.level.settings, view_height=_VIEW)
        loaded = replace(loaded, level=replace(loaded.level, settings=close_up))
        self._playback = Playback(loaded, read_replay(level.with_suffix(".replay")))
        world = self._playback.world
        self._clock = TickClock(world.dt)
        self._ends_at = min(self._playback.length * world.dt + _FADE, _SHOWING)
        scene = Scene(world, self._window.ui, self._window.renderer)
        scene.is_calm = True
        return scene

    def update(self, seconds: float) -> None:
        if not self._is_in_view:
            return
        if self._scene is None or self._scene.now >= self._ends_at:
            self._scene = self._next_level()
        scene = self._scene
        if self._window.settings.reduced_motion or not self._window.warmup.is_done:
            scene.now = min(scene.now + seconds, _FADE)
            return
        scene.now += seconds
        for _ in range(self._clock.advance(seconds)):
            if not self._playback.is_over:
                self._playback.step()
                scene.after_tick()

    def draw(self, box: Box) -> None:
        self._is_in_view = True
        canvas, shown = self._window.ui, 0.0
        if scene := self._scene:
            shown = max(min(scene.now, self._ends_at - scene.now, _FADE), 0) / _FADE
            share = 1.0 if self._playback.is_over else self._clock.share
            scene.draw(box, share, with_cues=False)
        if shown < 1 and not (scene and canvas.clock.is_calm):
            canvas.snakeskin(theme.faded(theme.GROUND, 1 - shown), box)
