"""Watching a replay, with pause, speed and seeking."""

import time

from arcade import key

from game.loading import LoadedLevel
from game.replay.file import Replay
from game.replay.playback import Playback
from game.util.errors import LimitError
from game.view.clock import TickClock
from game.view.render.scene import Scene
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.hud import Hud
from game.view.ui.prompts import BACK, Hint, HintBar
from game.view.ui.widgets import clock_text, draw_bar, draw_progress
from game.view.window import GameWindow, Screen

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SKIP = 5.0  # s
_WORK_A_FRAME = 0.012  # s; a long seek takes several frames, and the window stays alive
_BAR = 88  # canvas units
_HINTS = (
    Hint("Pause", "Space", "A", key.SPACE),
    Hint("Skip", "← →", "← →"),
    Hint("One tick", ", ."),
    Hint("Speed", "↑ ↓", "↑ ↓"),
    Hint("Start", "Home", "", key.HOME),
    BACK,
)
_DRIFTED = (
    "This replay ends otherwise than it was recorded: its level, a mod or the game has changed."
)


class WatchScreen(Screen):
    foot = _BAR

    def __init__(self, window: GameWindow, loaded: LoadedLevel, replay: Replay) -> None:
        super().__init__(window)
        self._playback = Playback(loaded, replay)
        self._world = self._playback.world
        self._scene = Scene(self._world, self.canvas, window.renderer)
        self._scene.is_calm = window.settings.reduced_motion
        self._clock = TickClock(self._world.dt)
        self._hud, self._hints = Hud(self.canvas), HintBar()
        self._wanted = 0  # the tick that is to be shown
        self._speed, self._is_paused, self._is_dragging = 1.0, False, False

    def on_show(self) -> None:
        self.window.audio.loop_music_of(self._world)

    def survives(self, error: Exception) -> bool:
        self._world.stop(error)
        self._is_paused, self._wanted = True, self._world.tick
        self.window.notices.warn_of_faults(self._world)
        return True

    def update(self, seconds: float) -> None:
        playback, world = self._playback, self._world
        is_playing = not (self._is_paused or self._is_dragging) and world.tick == self._wanted
        if self.window.warmup.progress(world, with_bots=False) == 1:
            if is_playing:
                self._scene.now += seconds * self._speed
                self._seek(self._wanted + self._clock.advance(seconds, self._speed))
            self._catch_up(is_seen=is_playing)
        self.window.notices.warn_of_faults(world)
        pace = "paused" if self._is_paused else f"{self._speed:g}x"
        stage = "seeking" if self._is_seeking else "ended" if playback.is_over else pace
        self.caption = f"Replay of {world.level.settings.name} - {world.time:.0f} s - {stage}"

    def _catch_up(self, is_seen: bool) -> None:
        playback, world = self._playback, self._world
        deadline = time.monotonic() + _WORK_A_FRAME + self.canvas.pace.slack
        while world.tick != self._wanted and time.monotonic() < deadline:
            try:
                playback.move_towards(self._wanted)
            except LimitError as error:
                playback.length = world.tick
                self.window.notices.warn(f"Stopped: {error}.")
            self._seek(self._wanted)
            if is_seen:
                self._scene.after_tick()
                self.window.audio.play_events(world, self._scene.camera)
            if playback.has_drifted and not self.standing_warning:
                self.standing_warning = _DRIFTED

    def _seek(self, tick: int) -> None:
        self._wanted = min(max(tick, 0), self._playback.length)

    def press(self, symbol: int, modifiers: int) -> None:
        skip = self._world.ticks(_SKIP)
        jumps = {key.LEFT: -skip, key.RIGHT: skip, key.COMMA: -1, key.PERIOD: 1}
        jumps |= {key.HOME: -self._wanted, key.R: -self._wanted, key.END: self._playback.length}
        if symbol in jumps:
            self._seek(self._wanted + jumps[symbol])
            self._is_paused |= symbol in (key.COMMA, key.PERIOD)
        elif symbol in (key.UP, key.DOWN):
            place = _SPEEDS.index(self._speed) + (1 if symbol == key.UP else -1)
            self._speed = _SPEEDS[min(max(place, 0), len(_SPEEDS) - 1)]
        elif symbol in (key.SPACE, key.ENTER):
            self._is_paused = not self._is_paused and not self._playback.is_over
            self._seek(0 if self._playback.is_over else self._wanted)
        elif symbol == key.ESCAPE:
            self.window.pop()

    @property
    def _track(self) -> Box:
        return Box(120, self.canvas.height - _BAR + 19, self.canvas.width - 310, 10)

    def click(self, x: float, y: float, button: int) -> None:
        self._is_dragging = self._track.inset(-14).holds(x, y)
        self.point(x, y)
        if symbol := self._hints.point(x, y):
            self.press(symbol, 0)

    def point(self, x: float, y: float) -> None:
        self._hints.point(x, y)
        if self._is_dragging:
            self._seek(round((x - self._track.left) / self._track.width * self._playback.length))

    def unclick(self, x: float, y: float, button: int) -> None:
        self._is_dragging = False

    def draw(self) -> None:
        canvas, world = self.canvas, self._world
        area = canvas.whole._replace(height=canvas.height - _BAR)
        is_moving = not (self._is_paused or self._playback.is_over or self._is_dragging)
        share = self._clock.share if is_moving else 1.0
        self._scene.draw(area, share)
        self._hud.draw(world, area, self._scene.places)
        self._scene.draw_over_hud()
        self._draw_bar()
        if self._is_seeking:
            self._draw_seeking(area)
        if (loaded := self.window.warmup.progress(world, with_bots=False)) < 1:
            draw_progress(canvas, canvas.width / 2, canvas.height / 2, loaded)

    @property
    def _is_seeking(self) -> bool:
        return abs(self._wanted - self._world.tick) > self._world.ticks(_SKIP)

    def _draw_seeking(self, area: Box) -> None:
        """A moment that has not been seen yet is reached only by playing up to it."""
        canvas, world, (x, y) = self.canvas, self._world, area.centre
        canvas.panel(Box.around(x, y, 260, 64), theme.GLASS, 16)
        label = f"Going to {clock_text(self._wanted * world.dt)}"
        canvas.text(label, x, y - 10, 20, align="centre", bold=True)
        draw_bar(
            canvas, Box(x - 105, y + 12, 210, 6), world.tick / max(self._wanted, 1), theme.AMBER
        )

    def _draw_bar(self) -> None:
        canvas, track, length = self.canvas, self._track, self._playback.length
        middle, share = track.centre[1], self._wanted / max(length, 1)
        bar = Box(-1, canvas.height - _BAR, canvas.width + 2, _BAR + 1)
        canvas.panel(bar, theme.mixed(theme.PANEL, theme.GROUND, 0.3), 0, shade=0.35)
        draw_bar(canvas, track, self._world.tick / max(length, 1), theme.AMBER)
        knob = Box.around(track.left + track.width * share, middle, 22, 22)
        canvas.panel(knob, theme.INK, 11)
        canvas.panel(knob.inset(2), theme.WHITE, 11)
        canvas.icon("ui/pause" if self._is_paused else "ui/play", 34, middle, 22, theme.AMBER)
        canvas.text(f"{self._speed:g}×", 54, middle, 19, bold=True)
        outcome = {"playing": "", "won": "Won  ", "lost": "Lost  "}[self._world.status]
        total, right = outcome + clock_text(length * self._world.dt), canvas.width - 24
        canvas.text(total, right, middle, 19, align="right", bold=True)
        left = self._hints.draw(canvas, _HINTS, self.window.was_pad_last, right)
        name, y = self._world.level.settings.name, canvas.height - 30
        canvas.text(name, 24, y, 21, theme.AMBER, bold=True, within=left - 44)
