"""The base of the screens on which a level is played: what each key, button and click does."""

from math import inf

from arcade import key

from game.view.clock import LONGEST_FRAME
from game.view.input.drivers import Meanings
from game.view.input.keys import MOUSE_SYMBOLS, as_navigation
from game.view.input.layout import REWIND, WINDOW_ACTIONS
from game.view.screens.run import RunScreen
from game.view.ui.inspector import Inspector
from game.view.ui.menu import OWN_KEYS
from game.view.window import MENU_KEYS

_SLIP = 0.18  # s; a shorter press of the rewind key is a slip, and must not cost a medal


class SessionScreen(RunScreen):
    tells_keypad_apart = True

    def _begin(self, is_retry: bool = False) -> None:
        super()._begin(is_retry)
        self._has_played_by_mouse = False
        self._rewinds_in = inf  # s

    def update(self, seconds: float) -> None:
        self._rewinds_in -= min(seconds, LONGEST_FRAME)
        if self._rewinds_in <= 0:
            self._rewinds_in = inf
            self.start_rewinding()
        super().update(seconds)

    def lose_focus(self) -> None:
        self._drivers.clear()
        self._let_go([REWIND])
        if self.run.stage in ("countdown", "playing"):
            self._pause()

    def press(self, symbol: int, modifiers: int) -> None:
        meanings = self._drivers.press_key(symbol)
        if symbol in (key.F1, key.F2, key.F3) and not meanings:
            self._inspect(symbol)
        elif symbol == key.ESCAPE:
            self._escape()
        else:
            self._respond(meanings, as_navigation(symbol))

    def press_button(self, slot: int, button: str) -> None:
        meanings = self._drivers.press_button(slot, button)
        # Start is the pause's own button, unless it has been rebound.
        self._respond(meanings, 0 if button == "start" and meanings else MENU_KEYS.get(button, 0))

    def _respond(self, meanings: Meanings, menu_key: int) -> None:
        actions = [action for _, action in meanings]
        is_for_play = any(action not in WINDOW_ACTIONS for action in actions)
        hides_winner = "restart" in actions and self._has_company and self.run.is_over
        if self._dialog and (is_for_play or hides_winner) and self._hands.is_stray():
            return
        if self._dialog and menu_key == key.ESCAPE:
            self._escape()
        elif self._dialog and menu_key in OWN_KEYS:
            self._dialog.menu.press(menu_key)
        elif "restart" in actions:
            self._ask_to_restart()
        elif REWIND in actions:
            self._rewinds_in = _SLIP
        elif "pause" in actions:
            self._escape()
        elif self._dialog:
            self._dialog.menu.press(menu_key)
        elif self._choice:
            self._choice.press(meanings, menu_key)
        else:
            self.run.wants_to_start |= is_for_play or menu_key == key.ENTER

    def _ask_to_restart(self) -> None:
        """One player's slip must not end everybody's match, so that takes a second press."""
        if self._has_company and self.run.stage == "playing":
            self._pause()
        else:
            self.restart()

    def _escape(self) -> None:
        if self.run.stage == "paused":
            self._resume()
        elif self.run.is_over:
            self.window.pop()
        else:
            self._pause()

    def release(self, symbol: int) -> None:
        self._drivers.release_key(symbol)
        self._let_go([action for _, action in self._drivers.bindings.of_key(symbol)])

    def release_button(self, slot: int, button: str) -> None:
        self._drivers.release_button(slot, button)
        self._let_go(self._drivers.bindings.of_button(button))

    def _let_go(self, actions: list[str]) -> None:
        if REWIND in actions:
            self._rewinds_in = inf
            if self.run.stage == "rewinding":
                self.run.stop_rewinding()

    def _inspect(self, symbol: int) -> None:
        if symbol == key.F1 and self._inspector:
            self._inspector, self.world.guard.seconds = None, None
        elif self.run.loaded == 1:
            inspector = self._inspector = self._inspector or Inspector()
            if symbol == key.F2:
                inspector.is_paused = not inspector.is_paused
            elif symbol == key.F3 and self.run.stage in ("ready", "countdown", "playing"):
                inspector.is_paused = self.session.was_stepped = True
                self.run.tick()

    def point(self, x: float, y: float) -> None:
        self._drivers.mouse.place = x, y
        if self._dialog:
            self._dialog.menu.point(x, y, clicked=False)
        elif self._choice:
            self._choice.point(x, y, clicked=False)

    def click(self, x: float, y: float, button: int) -> None:
        self._drivers.mouse.place = x, y
        if self._dialog:
            if not (self._has_played_by_mouse and self._hands.is_stray()):
                self._dialog.menu.point(x, y, clicked=True)
        elif self._choice:
            self._choice.point(x, y, clicked=True)
        elif self._inspector:
            self._inspector.pick(self.world, self.run.scene.camera, x, y)
        else:
            self._has_played_by_mouse = True
            self._respond(self._drivers.press_mouse(button), 0)

    def unclick(self, x: float, y: float, button: int) -> None:
        self._drivers.release_mouse(button)
        self.release(MOUSE_SYMBOLS.get(button, 0))

    def scroll(self, x: float, y: float, steps: int) -> None:
        if self._choice:
            self._choice.scroll(steps)
        elif self._inspector:
            self._inspector.scroll(steps)
        elif self._dialog:
            self._dialog.menu.move(-steps)
