"""Playing a level: the briefing, the game, the pause, and the result."""

import time
from math import ceil
from pathlib import Path
from typing import Literal

from arcade import key

from game.actions.clock import TickClock
from game.actions.session import Session
from game.assembly import Assembly, assemble
from game.engine.world import World
from game.level.catalogue import level_after
from game.systems.players import Seats, total_score, vitals_of
from game.view import hud, theme
from game.view.briefing import Reminder, draw_briefing, draw_countdown
from game.view.dialog import Dialog
from game.view.drivers import Drivers
from game.view.editor.entry import edit
from game.view.ghost import MOST_ENTITIES, Ghost
from game.view.inspector import Inspector
from game.view.menu import Item
from game.view.reloader import Reloader
from game.view.results import keep_run, verdict_of
from game.view.scene import Scene
from game.view.screens.settings import SettingsScreen
from game.view.window import MENU_KEYS, GameWindow, Screen

Stage = Literal["ready", "countdown", "playing", "paused", "won", "lost"]
_RESULT_DELAY = 0.6  # s in which the last moment can be seen
_LONGEST_UPDATE = 0.05  # s; a level too heavy for the machine slows down, and the window lives
_COUNT = 0.6  # s a number of the countdown


class PlayScreen(Screen):
    def __init__(self, window: GameWindow, assembly: Assembly, seed: int = 0) -> None:
        super().__init__(window)
        self.session, self._drivers = Session(assembly, seed), Drivers(window)
        self._inspector: Inspector | None = None
        self._reloader = Reloader(self.session, window.notices)
        self._begin()
        for action, name in self._drivers.bindings.unknown_keys():
            window.notices.warn(f'The action "{action}" names an unknown key "{name}".')

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def _loaded(self) -> float:
        """The share of the kernels that this level needs."""
        seats = self.world.resource(Seats)
        return self.window.warmup.progress(with_bots=len(seats.people) < len(seats.by_number))

    def _begin(self) -> None:
        window, assembly = self.window, self.session.assembly
        self._stage: Stage = "ready"
        self._dialog: Dialog | None = None
        self._stage_began, self._is_kept, self._wants_to_start = 0.0, False, False
        self._clock = TickClock(self.world.dt)
        self._scene = Scene(self.world, self.canvas, window.renderer)
        self._drivers.seat(self.world)
        self._reminder = Reminder(self._drivers)
        self._ghost: Ghost | None = None
        has_room = len(self.world.row_of) <= MOST_ENTITIES
        if window.settings.show_ghost and has_room and len(self._drivers.people) == 1:
            self._ghost = Ghost.of_best_run(assembly, self.canvas, window.renderer)
        self._adopt_world()

    def _adopt_world(self) -> None:
        self._scene.world = self.world
        self.window.audio.preload(self.world.registry.vocabulary.sounds.values())

    def on_show(self) -> None:
        self._drivers.rebind(self.world)
        self.window.audio.loop_music_of(self.world)

    def on_leave(self) -> None:
        self.window.audio.stop_engine()
        self._keep()

    def _enter(self, stage: Stage) -> None:
        self._stage, self._stage_began = stage, self._scene.now

    def update(self, seconds: float) -> None:
        # Once the level has ended, time must pass for its result to appear.
        is_held = self._inspector and self._inspector.is_paused and self._dialog is None
        if self._stage != "paused" and not is_held:
            self._advance(seconds)
        if self._stage == "playing" and not is_held:
            self.window.audio.run_engine(self.world, self._drivers.people[0])
        else:
            self.window.audio.stop_engine()
        self._reload()
        self.window.notices.warn_of_faults(self.world)
        name = self.world.level.settings.name
        self.caption = f"{name} - score {total_score(self.world)} - {self._stage}"

    def _advance(self, seconds: float) -> None:
        counted = self._count
        self._scene.now += seconds
        if self._stage == "ready" and self._wants_to_start and self._loaded == 1:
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

    def survives(self, error: Exception) -> bool:
        is_excused = self.world.guard.excuse(self.world, "window", error)
        self.window.notices.warn_of_faults(self.world)
        return is_excused

    def _tick(self) -> None:
        if self._ghost:
            self._ghost.step()
        self.session.step(self._drivers.actions(self.world))
        self._scene.after_tick()
        self.window.audio.play_events(self.world)
        if self.world.status != "playing":
            self._end()

    def _reload(self) -> None:
        if self._reloader.poll():
            if self.world.tick:
                self._adopt_world()
            else:
                self._begin()
            self.on_show()
        self.standing_warning = self._reloader.warning

    def _keep(self) -> list[str]:
        was_kept, self._is_kept = self._is_kept, True
        return [] if was_kept else keep_run(self.session, self.window.notices)

    def _end(self) -> None:
        has_won, verdict = self.world.status == "won", verdict_of(self.world)
        self._enter("won" if has_won else "lost")
        self.window.audio.cue("win" if has_won else "lose")
        again = "Play again" if has_won else "Try again"
        items = [Item(again, self.restart, self._label("restart"))]
        source = self.session.assembly.source
        if following := source.is_from_disk and not source.seats and level_after(source.path):
            onward = "Next level" if has_won else "Skip this level"
            items.insert(0 if has_won else 1, Item(onward, lambda: self._open(following)))
        dialog = self._show_dialog(verdict.title, verdict.colour, verdict.lines, items)
        dialog.lines += self._keep()  # last, so that a full disk does not hide the result

    def _open(self, level: Path) -> None:
        assembly = assemble(level, self.session.assembly.chosen_mods)
        self.window.swap(PlayScreen(self.window, assembly))

    def _label(self, action: str) -> str:
        return self._drivers.bindings.label(action, on_pad=self.window.was_pad_last)

    def _show_dialog(
        self, title: str, colour: theme.Colour, lines: list[str], items: list[Item]
    ) -> Dialog:
        self._dialog = Dialog(title, colour, lines, items + self.ways_out(), self.window.audio)
        return self._dialog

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
        goes_back = button == "b" and self._dialog
        self._respond(["pause"] if goes_back else actions, MENU_KEYS.get(button, 0))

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
        elif self._loaded == 1:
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
        light = 0.45 if self._shows_dialog else 1.0
        scene.draw(hud.map_box(canvas), share, light=light, beneath=ghost)
        if self._inspector:
            self._inspector.draw(canvas, world, scene.camera)
        hud.draw_hud(canvas, world)
        if self._dialog and self._shows_dialog:
            self._dialog.draw(canvas)
        elif self._stage == "ready" and self._inspector is None:
            player = vitals_of(world, self._drivers.people[0])
            _, player_y = scene.camera.to_canvas(player.x, player.y)
            loaded = self._loaded if self._loaded < 1 else None
            draw_briefing(canvas, world, self._drivers, player_y, loaded)
        elif self._stage == "countdown":
            draw_countdown(canvas, self._count)
        elif self._stage == "playing":
            self._reminder.draw(canvas, world, scene.now)
