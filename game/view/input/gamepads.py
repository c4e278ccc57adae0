"""Gamepads, plugged in at any time, as presses of named buttons and as tilts of their sticks."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyglet

from game.view.input.sticks import Sticks, along

_PRESS, _RELEASE = 0.5, 0.35  # of a stick's or trigger's travel; the gap stops it from chattering


class Gamepads:
    """Each pad has a slot. An unplugged pad's slot goes to the next that is plugged in."""

    def __init__(
        self, on_button: Callable[[int, str, bool], None], on_plug: Callable[[bool], None]
    ) -> None:
        self.slots: list[Any] = []  # None where one was unplugged
        self.sticks: dict[int, Sticks] = {}  # by slot
        self._on_button, self._on_plug = on_button, on_plug
        self._down: set[tuple[int, str, str]] = set()  # slot, button, and the control that holds it

    def watch(self) -> None:
        with suppress(OSError):  # the system has no input devices to offer
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            for pad in self._manager.get_controllers():
                self._add(pad)

    def on_connect(self, pad: Any) -> None:
        if self._add(pad):
            self._on_plug(True)

    def on_disconnect(self, pad: Any) -> None:
        if pad in self.slots:
            slot = self.slots.index(pad)
            for _, button, control in [each for each in self._down if each[0] == slot]:
                self._set(pad, button, control, False)
            self.slots[slot] = None
            del self.sticks[slot]
            self._on_plug(False)

    def _add(self, pad: Any) -> bool:
        try:
            pad.open()
        except (OSError, pyglet.input.DeviceException):
            return False
        pad.push_handlers(self)
        if None in self.slots:
            self.slots[self.slots.index(None)] = pad
        else:
            self.slots.append(pad)
        self.sticks[self.slots.index(pad)] = Sticks()
        return True

    def on_button_press(self, pad: Any, button: str) -> None:
        self._set(pad, button, "button", True)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._set(pad, button, "button", False)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self._lean(pad, "dpad", vector)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._sticks_of(pad).left = vector.x, -vector.y
            self._lean(pad, stick, vector)
        else:
            self._sticks_of(pad).right = vector.x, -vector.y

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        self._sticks_of(pad).triggers[trigger] = value
        self._travel(pad, trigger, trigger, value)

    def is_gradual(self, slot: int, button: str) -> bool:
        """Whether it is down by a stick or a trigger."""
        return not {(slot, button, "button"), (slot, button, "dpad")} & self._down

    def _sticks_of(self, pad: Any) -> Sticks:
        return self.sticks[self.slots.index(pad)] if pad in self.slots else Sticks()

    def _lean(self, pad: Any, control: str, vector: Any) -> None:
        for button, travel in along((vector.x, -vector.y)).items():
            self._travel(pad, button, control, travel)

    def _travel(self, pad: Any, button: str, control: str, travel: float) -> None:
        if not _RELEASE < travel < _PRESS:
            self._set(pad, button, control, travel >= _PRESS)

    def _set(self, pad: Any, button: str, control: str, is_down: bool) -> None:
        if pad in self.slots:
            slot = self.slots.index(pad)
            was_down = self._is_down(slot, button)
            (self._down.add if is_down else self._down.discard)((slot, button, control))
            if self._is_down(slot, button) != was_down:
                self._on_button(slot, button, is_down)

    def _is_down(self, slot: int, button: str) -> bool:
        return any(each[:2] == (slot, button) for each in self._down)
