"""Who plays each seat: a person at the keys or a gamepad, or a bot."""

import time
from collections.abc import Hashable

from game.bots.rivals import Rivals
from game.components import Compass
from game.engine.world import Actions, World
from game.pieces.players import body_of
from game.systems.seats import Seats
from game.view.input.keys import key_name
from game.view.input.layout import WINDOW_ACTIONS
from game.view.input.mixer import ActionMixer
from game.view.window import GameWindow


def pad_owner(slot: int, pads: int, people: list[int]) -> int | None:
    """Pads go to the last seats, so that player 1 is the one left with the keyboard."""
    if len(people) == 1:
        return people[0]
    place = max(len(people) - pads, 0) + slot
    return people[place] if place < len(people) else None


class Drivers:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._mixers: dict[int, ActionMixer] = {}

    def seat(self, world: World) -> None:
        """For a new run. Keys that are down stay down."""
        self.people = world.resource(Seats).people or [1]
        self._mixers = {number: self._mixers.get(number) or ActionMixer() for number in self.people}
        self._rivals = Rivals()
        self.rebind(world)
        self.forget_presses()

    def rebind(self, world: World) -> None:
        self.bindings = self._window.bindings(world.registry.actions, self.people)

    def uses_pad(self, player: int) -> bool:
        """Whether prompts should show this player buttons rather than keys."""
        if len(self.people) == 1:
            return self._window.was_pad_last
        pads = len(self._window.gamepads.slots)
        return player in [pad_owner(slot, pads, self.people) for slot in range(pads)]

    def press_key(self, symbol: int) -> list[str]:
        """Gives the actions that the key stands for."""
        return self._press(key_name(symbol), self.bindings.of_key(symbol))

    def press_button(self, slot: int, button: str) -> list[str]:
        player = pad_owner(slot, len(self._window.gamepads.slots), self.people) or 0
        return self._press(
            (slot, button), [(player, each) for each in self.bindings.of_button(button)]
        )

    def _press(self, control: Hashable, meanings: list[tuple[int, str]]) -> list[str]:
        for player, action in meanings:
            if player in self._mixers and action not in WINDOW_ACTIONS:
                self._mixers[player].press(control, action, time.monotonic())
        return [action for _, action in meanings]

    def release_key(self, symbol: int) -> None:
        self._release(key_name(symbol))

    def release_button(self, slot: int, button: str) -> None:
        self._release((slot, button))

    def _release(self, control: Hashable) -> None:
        for mixer in self._mixers.values():
            mixer.release(control, time.monotonic())

    def forget_presses(self) -> None:
        for mixer in self._mixers.values():
            mixer.forget_presses()

    def clear(self) -> None:
        for mixer in self._mixers.values():
            mixer.clear()

    def actions(self, world: World) -> Actions:
        now = time.monotonic()
        people = {
            number: mixer.take(now, keeps_direction=world.has(body_of(world, number) or 0, Compass))
            for number, mixer in self._mixers.items()
        }
        return {**people, **self._rivals.act(world)}
