"""Who plays each seat: a person at the keys, the mouse or a gamepad, or a bot."""

import time
from collections.abc import Hashable
from functools import partial
from math import hypot

from game.bots.rivals import Rivals
from game.components import Compass
from game.engine.commands import BUILT_IN_SPECIAL, Command, Commands, Vector
from game.engine.controls import DIRECTIONS
from game.engine.questions import Question, Questions
from game.engine.traits import HasSpecial, Morphs
from game.engine.world import World
from game.systems.seats import Seats, body_of
from game.view.input.bindings import Bindings
from game.view.input.keys import MOUSE_SYMBOLS, key_name
from game.view.input.layout import FORMS, WINDOW_ACTIONS, form_action, form_number
from game.view.input.mixer import ActionMixer
from game.view.input.pointing import Mouse, SteadyPointer, stick_pointer
from game.view.render.camera import Camera
from game.view.window import GameWindow

Meanings = list[tuple[int, str]]  # the players and actions that a key or button stands for
_LEAST_TURN = 0.35  # of full tilt; a stick that springs back must not turn a snake on its way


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
        self._last_forms: dict[int, str] = {}  # the form's action that each player pressed last
        self.mouse = Mouse()  # the first person's

    def seat(self, world: World) -> None:
        """For a new run. Keys that are down stay down."""
        self.people = world.resource(Seats).people or [1]
        self._mixers = {number: self._mixers.get(number) or ActionMixer() for number in self.people}
        self._pointers = {number: SteadyPointer() for number in self.people}
        self._answers: dict[int, int] = {}
        self._rivals = Rivals()
        self.rebind(world)
        self.forget_presses()

    def rebind(self, world: World) -> None:
        self._world = world
        forms = max(FORMS, self._most_forms())
        self.bindings = Bindings(world.registry.actions, self._window.settings, self.people, forms)

    def label(self, player: int, action: str) -> str:
        """Of the key or the button, whichever this player uses."""
        return self.bindings.label(action, player, self.uses_pad(player))

    def uses_pad(self, player: int) -> bool:
        """Whether prompts should show this player buttons rather than keys."""
        if len(self.people) == 1:
            return self._window.was_pad_last
        pads = len(self._window.gamepads.slots)
        return player in [pad_owner(slot, pads, self.people) for slot in range(pads)]

    def press_key(self, symbol: int) -> Meanings:
        return self._press(key_name(symbol), self.bindings.of_key(symbol))

    def press_mouse(self, button: int) -> Meanings:
        meanings = self.press_key(MOUSE_SYMBOLS[button]) if button in MOUSE_SYMBOLS else []
        if meanings:
            self.mouse.press(button, {action for _, action in meanings})
        return meanings

    def press_button(self, slot: int, button: str) -> Meanings:
        player = self._owner(slot) or 0
        meanings = [(player, action) for action in self._of_button(player, button)]
        by_degrees = self._window.gamepads.is_gradual(slot, button) and not self._is_on_grid(player)
        as_keys = [each for each in meanings if not (by_degrees and each[1] in DIRECTIONS)]
        self._press((slot, button), as_keys)
        return meanings

    def _of_button(self, player: int, button: str) -> list[str]:
        return self.bindings.of_button(button, _form_actions(self._world, player) if player else ())

    def _owner(self, slot: int) -> int | None:
        return pad_owner(slot, len(self._window.gamepads.slots), self.people)

    def _press(self, control: Hashable, meanings: Meanings) -> Meanings:
        for player, action in meanings:
            if player in self._mixers and action not in WINDOW_ACTIONS:
                self._mixers[player].press(control, action, time.monotonic())
                if form_number(action):
                    self._last_forms[player] = action
        return meanings

    def release_mouse(self, button: int) -> None:
        if button in MOUSE_SYMBOLS:
            self.mouse.release(button)
            self.release_key(MOUSE_SYMBOLS[button])

    def release_key(self, symbol: int) -> None:
        self._release(key_name(symbol))

    def release_button(self, slot: int, button: str) -> None:
        self._release((slot, button))

    def _release(self, control: Hashable) -> None:
        for mixer in self._mixers.values():
            mixer.release(control, time.monotonic())

    def forget_presses(self) -> None:
        self.mouse.forget_presses()
        for mixer in self._mixers.values():
            mixer.forget_presses()

    def clear(self) -> None:
        self.mouse.clear()
        for mixer in self._mixers.values():
            mixer.clear()

    def unanswered(self, world: World) -> Question | None:
        """A question for a person, which the next tick has to wait for."""
        for question in world.resource(Questions).due:
            if question.player in self.people and question.player not in self._answers:
                return question
        return None

    def answer(self, player: int, index: int) -> None:
        """The presses that chose it do nothing in the level."""
        self._answers[player] = index
        self._mixers[player].let_go_of("fire")
        self.forget_presses()

    def commands(self, world: World, camera: Camera) -> Commands:
        """For the next tick. `camera` is the first person's."""
        self._world = world
        if self._most_forms() > self.bindings.forms:
            self.rebind(world)
        people = {number: self._command(world, number, camera) for number in self.people}
        return {**people, **self._rivals.act(world)}

    def _is_on_grid(self, player: int) -> bool:
        """There a stick works as keys do, so that flicks between slow ticks queue up."""
        compass = self._world.find(body_of(self._world, player) or 0, Compass)
        return bool(compass and compass.on_grid)

    def _most_forms(self) -> int:
        return max([_count_forms(self._world, number) for number in self.people])

    def _command(self, world: World, player: int, camera: Camera) -> Command:
        body = body_of(world, player) or 0
        keeps_direction = world.has(body, Compass)
        held = self._mixers[player].take(time.monotonic(), keeps_direction)
        pads = [
            each
            for slot, each in self._window.gamepads.sticks.items()
            if self._owner(slot) == player
        ]
        stick = _furthest([each.steering(partial(self._of_button, player)) for each in pads])
        if keeps_direction and (hypot(*stick) < _LEAST_TURN or self._is_on_grid(player)):
            stick = 0.0, 0.0
        by_mouse = self.mouse.take(world, body, held, camera) if player == self.people[0] else None
        by_stick = stick_pointer(world, body, _furthest([each.aim for each in pads]))
        pointer = self._pointers[player].take(world, body, held, by_stick or by_mouse)
        # Only the last that was pressed: two keys held at once would swap forms in every tick.
        asked = self._last_forms.get(player, "")
        form = form_number(asked) if asked in held else None
        buttons = tuple(action for action in held if not form_number(action))
        return Command(buttons, stick, pointer, self._answers.pop(player, None), form)


def _form_actions(world: World, player: int) -> list[str]:
    """Those of the special and the forms that a player's body has a use for."""
    body = body_of(world, player) or 0
    special = [BUILT_IN_SPECIAL] if world.traits_of(body, HasSpecial) else []
    return [*special, *map(form_action, range(1, _count_forms(world, player) + 1))]


def _count_forms(world: World, player: int) -> int:
    traits = world.traits_of(body_of(world, player) or 0, Morphs)
    return max([len(each.prefabs) for each in traits], default=0)


def _furthest(tilts: list[Vector]) -> Vector:
    return max(tilts, key=lambda tilt: hypot(*tilt), default=(0.0, 0.0))
