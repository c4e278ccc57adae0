"""Playing a level: the briefing, the game, the pause, and the result."""

import sys
import time
from math import ceil
from pathlib import Path
from typing import Literal

from arcade import key

from game.actions.clock import TickClock
from game.actions.session import Session
from game.assembly import Assembly, assemble
from game.components import Throttle
from game.engine.world import World
from game.level.catalogue import level_after
from game.systems.players import Seats, body_of, total_score, vitals_of
from game.view import hud, theme
from game.view.briefing import Prompt, draw_briefing, draw_reminder, prompts_of
from game.view.canvas import Box
from game.view.dialog import Dialog
from game.view.drivers import Drivers
from game.view.editor.entry import edit
from game.view.ghost import Ghost
from game.view.inspector import Inspector
from game.view.menu import Item
from game.view.results import keep_run, verdict_of
from game.view.scene import Scene
from game.view.screens.settings import SettingsScreen
from game.view.window import MENU_KEYS, GameWindow, Screen

Stage = Literal["ready", "countdown", "playing", "paused", "won", "lost"]
_RESULT_DELAY = 0.6  # s in which the last moment can be seen
_RELOAD_EVERY = 0.25  # s
_LONGEST_UPDATE = 0.05  # s; a level too heavy for the machine slows down, and the window lives
_COUNT = 0.6  # s a number of the countdown
_REMINDER = 4.0  # s that a new body's keys are shown


class PlayScreen(Screen):
    def __init__(self, window: GameWindow, assembly: Assembly, seed: int = 0) -> None:
        super().__init__(window)
        self.session, self._drivers = Session(assembly, seed), Drivers(window)
        self._inspector: Inspector | None = None
        self._checked_files_at = time.monotonic()
        self._begin()
        for action, name in self._drivers.bindings.unknown_keys():
            window.notices.warn(f'The action "{action}" names an unknown key "{name}".')

    @property
    def world(self) -> World:
        return self.session.world

    def _begin(self) -> None:
        window, assembly = self.window, self.session.assembly
        self._stage: Stage = "ready"
        self._dialog: Dialog | None = None
        self._stage_began, self._is_kept, self._wants_to_start = 0.0, False, False
        self._clock = TickClock(self.world.dt)
        self._scene = Scene(self.world, self.canvas, window.renderer)
        self._drivers.seat(self.world)
        self._prompts: dict[int, tuple[list[Prompt], float]] = {}  # by player, and since when
        wants_ghost = window.settings.show_ghost and len(self._drivers.people) == 1
        self._ghost = (
            Ghost.of_best_run(assembly, self.canvas, window.renderer) if wants_ghost else None
        )
        self._adopt_world()

    def _adopt_world(self) -> None:
        self._scene.world, self._faults_told = self.world, 0
        self.window.audio.preload(self.world.registry.vocabulary.sounds.values())

    def on_show(self) -> None:
        self._drivers.rebind(self.world)
        self.window.audio.loop_music_of(self.world)

    def on_leave(self) -> None:
        self.window.audio.run_engine(None)
        self._keep()

    def _enter(self, stage: Stage) -> None:
        self._stage, self._stage_began = stage, self._scene.now

    def update(self, seconds: float) -> None:
        is_frozen = self._stage == "paused" or bool(self._inspector and self._inspector.is_paused)
        if not is_frozen:
            self._advance(seconds)
        self._sound_engine(is_on=self._stage == "playing" and not is_frozen)
        if time.monotonic() - self._checked_files_at > _RELOAD_EVERY:
            self._reload()
        self._tell_faults()
        name = self.world.level.settings.name
        self.caption = f"{name} - score {total_score(self.world)} - {self._stage}"

    def _advance(self, seconds: float) -> None:
        counted = self._count
        self._scene.now += seconds
        if self._stage == "ready" and self._wants_to_start and self.window.warmup.is_done:
            # Alone, the first press is the start; with others, all need the same warning.
            is_contest = len(self.world.resource(Seats).by_number) > 1
            self._enter("countdown" if is_contest else "playing")
            if not is_contest:
                self._tick()
        elif self._stage == "countdown" and self._count != counted:
            self.window.audio.cue("menu_move" if self._count > 0 else "checkpoint")
            if self._count <= 0:
                self._drivers.forget_presses()
                self._enter("playing")
        elif self._stage == "playing":
            deadline = time.monotonic() + _LONGEST_UPDATE
            for _ in range(self._clock.advance(seconds, self.window.settings.game_speed / 100)):
                if self._stage == "playing" and time.monotonic() < deadline:
                    self._tick()

    @property
    def _count(self) -> int:
        return ceil(3 - (self._scene.now - self._stage_began) / _COUNT)

    def _tell_faults(self) -> None:
        for fault in self.world.guard.faults[self._faults_told :]:
            self.window.notices.warn(str(fault))
        self._faults_told = len(self.world.guard.faults)

    def survives(self, error: Exception) -> bool:
        is_excused = self.world.guard.excuse(self.world, "window", error)
        self._tell_faults()
        return is_excused

    def _tick(self) -> None:
        if self._ghost:
            self._ghost.step()
        self.session.step(self._drivers.actions(self.world))
        self._scene.after_tick()
        self.window.audio.play_events(self.world)
        if self.world.status != "playing":
            self._end()

    def _sound_engine(self, is_on: bool) -> None:
        number = self._drivers.people[0]
        car = self.world.find(body_of(self.world, number) or 0, Throttle) if is_on else None
        top_speed = car.acceleration / car.drag if car and car.drag else 0.0
        speed = abs(vitals_of(self.world, number).speed) if top_speed else 0.0
        self.window.audio.run_engine(speed / top_speed if top_speed > 0 else None)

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

    def _keep(self) -> list[str]:
        was_kept, self._is_kept = self._is_kept, True
        return [] if was_kept else keep_run(self.session, self.window.notices)

    def _end(self) -> None:
        has_won, verdict = self.world.status == "won", verdict_of(self.world)
        self._enter("won" if has_won else "lost")
        self.window.audio.cue("win" if has_won else "lose")
        items = [
            Item("Play again" if has_won else "Try again", self.restart, self._label("restart"))
        ]
        source = self.session.assembly.source
        if following := source.is_from_disk and not source.seats and level_after(source.path):
            onward = Item(
                "Next level" if has_won else "Skip this level", lambda: self._open(following)
            )
            items.insert(0 if has_won else 1, onward)
        self._show_dialog(verdict.title, verdict.colour, verdict.lines, items)
        verdict.lines.extend(self._keep())

    def _open(self, level: Path) -> None:
        self.window.swap(
            PlayScreen(self.window, assemble(level, self.session.assembly.chosen_mods))
        )

    def _label(self, action: str) -> str:
        return self._drivers.bindings.label(action, on_pad=self.window.was_pad_last)

    def _show_dialog(
        self, title: str, colour: theme.Colour, lines: list[str], items: list[Item]
    ) -> None:
        self._dialog = Dialog(title, colour, lines, items + self.ways_out(), self.window.audio)

    def ways_out(self) -> list[Item]:
        window, assembly = self.window, self.session.assembly
        editor = Item("Edit", lambda: edit(window, assembly.source.path, assembly.chosen_mods))
        return [editor, Item("Menu", window.pop), Item("Quit", window.on_close, "Q")]

    def restart(self) -> None:
        try:
            self._keep()
        finally:
            self.session.restart()
            self._begin()

    def _pause(self) -> None:
        window, actions = self.window, self.world.registry.actions
        items = [
            Item("Resume", self._resume, self._label("pause")),
            Item("Restart", self.restart, self._label("restart")),
            Item("Settings", lambda: window.push(SettingsScreen(window, actions))),
        ]
        self._show_dialog("Paused", theme.TEXT, [], items)
        self._stage, self._wants_to_start = "paused", False

    def _resume(self) -> None:
        self._dialog, self._stage = None, "playing" if self.world.tick else "ready"
        self._drivers.forget_presses()

    def lose_focus(self) -> None:
        self._drivers.clear()
        if self._stage in ("countdown", "playing"):
            self._pause()

    def press(self, symbol: int, modifiers: int) -> None:
        actions = self._drivers.press_key(symbol)
        if symbol in (key.F1, key.F2, key.F3) and not actions:
            self._inspect(symbol)
        elif symbol == key.Q and self._dialog and not actions:
            self.window.on_close()
        else:
            self._respond(["pause"] if symbol == key.ESCAPE else actions, symbol)

    def press_button(self, slot: int, button: str) -> None:
        actions = self._drivers.press_button(slot, button)
        self._respond(
            ["pause"] if button == "b" and self._dialog else actions, MENU_KEYS.get(button, 0)
        )

    def _respond(self, actions: list[str], menu_key: int) -> None:
        if "restart" in actions:
            self.restart()
        elif "pause" in actions:
            self._escape()
        elif self._dialog is None:
            self._wants_to_start |= bool(actions) or menu_key == key.ENTER
        elif self._shows_dialog or not actions:  # what was meant for the game chooses nothing
            self._dialog.menu.press(menu_key)

    def _escape(self) -> None:
        if self._stage == "paused":
            self._resume()
        elif self._dialog:
            self.window.pop()
        else:
            self._pause()

    def release(self, symbol: int) -> None:
        self._drivers.release(symbol)

    def release_button(self, slot: int, button: str) -> None:
        self._drivers.release((slot, button))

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
        is_due = self._stage == "paused" or self._scene.now - self._stage_began > _RESULT_DELAY
        return self._dialog is not None and is_due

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
        canvas, world, scene = self.canvas, self.world, self._scene
        is_moving = self._stage in ("playing", "paused") and self._inspector is None
        share = self._clock.share if is_moving else 1.0
        scene.is_calm = self.window.settings.reduced_motion
        ghost = self._ghost.quads(share) if self._ghost else None
        scene.draw(
            hud.map_box(canvas), share, light=0.45 if self._shows_dialog else 1.0, beneath=ghost
        )
        if self._inspector:
            self._inspector.draw(canvas, world, scene.camera)
        hud.draw_hud(canvas, world)
        if self._dialog and self._shows_dialog:
            self._dialog.draw(canvas)
        elif self._stage == "ready" and self._inspector is None:
            player, warmup = vitals_of(world, self._drivers.people[0]), self.window.warmup
            _, player_y = scene.camera.to_canvas(player.x, player.y)
            draw_briefing(
                canvas, world, self._drivers, player_y, None if warmup.is_done else warmup.progress
            )
        elif self._stage == "countdown":
            x, y = canvas.whole.centre
            canvas.panel(Box(x - 70, y - 70, 140, 140), radius=70)
            canvas.text(str(self._count), x, y, 90, theme.AMBER, align="centre", bold=True)
        elif self._stage == "playing":
            self._remind_of_new_bodies()

    def _remind_of_new_bodies(self) -> None:
        now, people = self._scene.now, self._drivers.people
        for number in people:
            prompts = prompts_of(self.world, self._drivers, number)
            before = self._prompts.setdefault(number, (prompts, -_REMINDER))[0]
            if prompts and [does for _, does in prompts] != [does for _, does in before]:
                self._prompts[number] = prompts, now
        fresh = {
            number: each[0] for number, each in self._prompts.items() if now - each[1] < _REMINDER
        }
        draw_reminder(
            self.canvas,
            [(number if len(people) > 1 else None, each) for number, each in fresh.items()],
        )
