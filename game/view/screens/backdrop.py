"""Bots playing shipped levels beside the title."""

from itertools import cycle

from game.bots import Bot
from game.bots.rivals import Rivals
from game.level.catalogue import find_level
from game.loading import load_level
from game.view.clock import TickClock
from game.view.render.scene import Scene
from game.view.ui.canvas import Box
from game.view.window import GameWindow

_LEVELS = ("classic/car", "classic/manor", "classic/snake8", "classic/shooter")
_SHOWING = 25.0  # s of each
_FADE = 0.8  # s


class Backdrop:
    def __init__(self, window: GameWindow) -> None:
        self._window, self._levels = window, cycle(_LEVELS)
        self._scene: Scene | None = None
        self._is_in_view = False  # no level loads before the first frame is out

    def _next_level(self) -> Scene:
        world = load_level(find_level(next(self._levels))).new_world()
        self._bot, self._rivals = Bot(1, "hard"), Rivals()
        self._clock, self._ends_at = TickClock(world.dt), _SHOWING
        scene = Scene(world, self._window.ui, self._window.renderer)
        scene.is_calm = True
        return scene

    def update(self, seconds: float) -> None:
        if not self._is_in_view:
            return
        if self._scene is None or self._scene.now >= self._ends_at:
            self._scene = self._next_level()
        scene, world = self._scene, self._scene.world
        if self._window.settings.reduced_motion or not self._window.warmup.is_done:
            scene.now = min(scene.now + seconds, _FADE)
            return
        scene.now += seconds
        for _ in range(self._clock.advance(seconds)):
            if world.status == "playing":
                world.step({1: self._bot.act(world), **self._rivals.act(world)})
                scene.after_tick()
            else:
                self._ends_at = min(self._ends_at, scene.now + _FADE)

    def draw(self, box: Box) -> None:
        self._is_in_view = True
        if scene := self._scene:
            fade = max(min(scene.now, self._ends_at - scene.now, _FADE), 0) / _FADE
            share = self._clock.share if scene.world.status == "playing" else 1.0
            scene.draw(box, share, light=fade, with_cues=False)
