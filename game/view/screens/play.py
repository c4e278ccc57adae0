"""Playing a level: the briefing, the game, the pause, and the result."""

import sys
import time
from pathlib import Path
from typing import Literal

from arcade import key

from game.actions.clock import TickClock
from game.actions.keyboard import ActionMixer
from game.actions.session import Session
from game.assembly import Assembly, assemble
from game.components import Compass
from game.engine.world import World
from game.level.catalogue import level_after
from game.profile.records import Records
from game.systems.players import body_of, total_score, vitals_of
from game.view import hud, theme
from game.view.briefing import draw_briefing
from game.view.dialog import Dialog
from game.view.inspector import Inspector
from game.view.keys import WINDOW_ACTIONS
from game.view.menu import Item
from game.view.scene import Scene
from game.view.screens.controls import ControlsScreen
from game.view.window import GameWindow, Screen

Stage = Literal["ready", "playing", "paused", "won", "lost"]
_RESULT_DELAY = 0.6  # s in which the last moment can be seen
_RELOAD_EVERY = 0.25  # s
_LONGEST_UPDATE = (
    0.05  # s; a level too heavy for the machine slows down, and the window stays alive
)


class PlayScreen(Screen):
    def __init__(self, window: GameWindow, assembly: Assembly, seed: int = 0) -> None:
        super().__init__(window)
        self.session = Session(assembly, seed)
        self._mixer = ActionMixer()
        self._inspector: Inspector | None = None
        self._checked_files_at = time.monotonic()
        self._begin()
        for action, name in self._bindings.unknown_keys():
            window.notices.warn(f'The action "{action}" names an unknown key "{name}".')

    @property
    def world(self) -> World:
        return self.session.world

    def _begin(self) -> None:
        self._stage: Stage = "ready"
        self._dialog: Dialog | None = None
        self._ended_at, self._is_recorded, self._wants_to_start = 0.0, False, False
        self._clock = TickClock(self.world.dt)
        self._scene = Scene(self.world, self.canvas, self.window.renderer)
        self._adopt_world()

    def _adopt_world(self) -> None:
        self._scene.world, self._faults_told = self.world, 0
        self._bindings = self.window.bindings(self.world.registry.actions)
        self.window.audio.preload(self.world.registry.vocabulary.sounds.values())

    def on_show(self) -> None:
        self._bindings = self.window.bindings(self.world.registry.actions)
        self.window.audio.loop(
            self.world.registry.vocabulary.music.get(self.world.level.settings.music)
        )

    def on_leave(self) -> None:
        self._record()

    def update(self, seconds: float) -> None:
        is_frozen = self._inspector is not None and self._inspector.is_paused
        if self._stage == "ready" and self._wants_to_start and self.window.warmup.is_done:
            self._stage = "playing"
            self._tick()
        elif self._stage == "playing" and not is_frozen:
            deadline = time.monotonic() + _LONGEST_UPDATE
            for _ in range(self._clock.advance(seconds)):
                if self._stage == "playing" and time.monotonic() < deadline:
                    self._tick()
        if self._stage != "paused" and not is_frozen:
            self._scene.now += seconds
        if time.monotonic() - self._checked_files_at > _RELOAD_EVERY:
            self._reload()
        for fault in self.world.guard.faults[self._faults_told :]:
            self.window.notices.warn(str(fault))
        self._faults_told = len(self.world.guard.faults)
        self.caption = (
            f"{self.world.level.settings.name} - score {total_score(self.world)} - {self._stage}"
        )

    def _tick(self) -> None:
        keeps_direction = self.world.has(body_of(self.world) or 0, Compass)
        self.session.step({1: self._mixer.take(time.monotonic(), keeps_direction)})
        self._scene.after_tick()
        self.window.audio.play_events(self.world)
        if self.world.status != "playing":
            self._end()

    def _reload(self) -> None:
        self._checked_files_at = time.monotonic()
        was_broken, old = self.session.broken_save, self.world
        if news := self.session.reload():
            self.window.notices.clear()
            self.window.notices.tell(news)
            if self.world is not old:
                (self._adopt_world if self.world.tick else self._begin)()
                self.on_show()
        broken = self.session.broken_save
        self.standing_warning = broken and f"The last good version is still running.\n{broken}"
        if broken and broken != was_broken:
            print(broken, file=sys.stderr, flush=True)

    def _record(self) -> bool:
        """Keep this run, once, and say whether it is the best."""
        run = None if self._is_recorded else self.session.replay()
        self._is_recorded = True
        return run is not None and Records.for_assembly(self.session.assembly).add(run)

    def _end(self) -> None:
        world, has_won = self.world, self.world.status == "won"
        self._stage, self._ended_at = "won" if has_won else "lost", self._scene.now
        self.window.audio.cue("win" if has_won else "lose")
        following = level_after(self.session.assembly.source.path) if has_won else None
        items = [Item("Next level", lambda: self._open(following))] if following else []
        items.append(
            Item(
                "Play again" if has_won else "Try again",
                self.restart,
                self._bindings.label("restart"),
            )
        )
        result = f"Score {total_score(world)}   ·   Time {hud.clock_text(world.time)}"
        title, colour = ("You won!", theme.GREEN) if has_won else ("Game over", theme.RED)
        self._dialog = Dialog(
            title, colour, [world.reason, result], items + self._ways_out(), self.window.audio
        )
        if self._record() and (has_won or total_score(world)):
            self._dialog.lines.append("A new best!")

    def _open(self, level: Path) -> None:
        self.window.swap(
            PlayScreen(self.window, assemble(level, self.session.assembly.chosen_mods))
        )

    def _ways_out(self) -> list[Item]:
        return [Item("Menu", self.window.pop), Item("Quit", self.window.on_close, "Q")]

    def restart(self) -> None:
        try:
            self._record()
        finally:
            self._mixer.forget_presses()
            self.session.restart()
            self._begin()

    def _pause(self) -> None:
        if self._dialog is None:
            window, label = self.window, self._bindings.label
            items = [
                Item("Resume", self._resume, label("pause")),
                Item("Restart", self.restart, label("restart")),
                Item(
                    "Keys", lambda: window.push(ControlsScreen(window, self.world.registry.actions))
                ),
            ]
            self._dialog = Dialog("Paused", theme.TEXT, [], items + self._ways_out(), window.audio)
            self._stage, self._wants_to_start = "paused", False

    def _resume(self) -> None:
        self._dialog, self._stage = None, "playing" if self.world.tick else "ready"
        self._mixer.forget_presses()

    def lose_focus(self) -> None:
        self._mixer.clear()
        if self._stage == "playing":
            self._pause()

    def press(self, symbol: int, modifiers: int) -> None:
        actions = self._bindings.actions_of(symbol)
        for action in actions:
            if action not in WINDOW_ACTIONS:
                self._mixer.press(symbol, action, time.monotonic())
        if symbol in (key.F1, key.F2, key.F3) and not actions:
            self._inspect(symbol)
        elif "restart" in actions:
            self.restart()
        elif "pause" in actions or symbol == key.ESCAPE:
            self._escape()
        elif self._dialog is None:
            self._wants_to_start |= bool(actions) or symbol == key.ENTER
        elif symbol == key.Q and not actions:
            self.window.on_close()
        elif self._shows_dialog or symbol == key.ENTER:
            self._dialog.menu.press(symbol)

    def _escape(self) -> None:
        if self._stage == "paused":
            self._resume()
        elif self._dialog:
            self.window.pop()
        else:
            self._pause()

    def release(self, symbol: int) -> None:
        self._mixer.release(symbol, time.monotonic())

    def _inspect(self, symbol: int) -> None:
        if symbol == key.F1 and self._inspector:
            self._inspector, self.world.guard.seconds = None, None
        elif self.window.warmup.is_done:
            inspector = self._inspector = self._inspector or Inspector()
            if symbol == key.F2:
                inspector.is_paused = not inspector.is_paused
            elif symbol == key.F3 and self._dialog is None:
                inspector.is_paused, self._stage = True, "playing"
                self._tick()

    @property
    def _shows_dialog(self) -> bool:
        return self._stage == "paused" or (
            self._dialog is not None and self._scene.now - self._ended_at > _RESULT_DELAY
        )

    def point(self, x: float, y: float) -> None:
        if self._dialog:
            self._dialog.menu.point(x, y, clicked=False)

    def click(self, x: float, y: float, button: int) -> None:
        if self._dialog:
            self._dialog.menu.point(x, y, clicked=True)
        elif self._inspector:
            self._inspector.pick(self.world, self._scene.camera, x, y)

    def scroll(self, x: float, y: float, steps: float) -> None:
        if self._inspector:
            self._inspector.scroll(steps)

    def draw(self) -> None:
        canvas, world, warmup = self.canvas, self.world, self.window.warmup
        is_moving = self._stage in ("playing", "paused") and self._inspector is None
        share = self._clock.share if is_moving else 1.0
        self._scene.draw(hud.map_box(canvas), share, light=0.45 if self._shows_dialog else 1.0)
        if self._inspector:
            self._inspector.draw(canvas, world, self._scene.camera)
        hud.draw_hud(canvas, world)
        if self._dialog and self._shows_dialog:
            self._dialog.draw(canvas)
        elif self._stage == "ready" and self._inspector is None:
            player = vitals_of(world, 1)
            _, player_y = self._scene.camera.to_canvas(player.x, player.y)
            draw_briefing(
                canvas, world, self._bindings, player_y, None if warmup.is_done else warmup.progress
            )
