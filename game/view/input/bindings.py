"""Which keys and gamepad buttons give which actions.

Whatever the settings and the mods ask for, no key serves two players, and no action is left
without one while there is one to spare.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from game.profile.settings import UserSettings
from game.view.input import layout
from game.view.input.keys import (
    as_navigation,
    button_label,
    key_label,
    key_name,
    symbol_of,
    usual_name,
)
from game.view.input.layout import WINDOW_ACTIONS


class Slot(NamedTuple):
    """One player's action. The window's own actions, and all buttons, count as player 1's."""

    player: int
    action: str

    @classmethod
    def named(cls, name: str) -> "Slot":
        player, _, action = name.partition(":")
        return cls(int(player), action) if player in ("2", "3", "4") else cls(1, name)

    @property
    def name(self) -> str:
        """As in replays: "left" is player 1's, and "2:left" player 2's."""
        return self.action if self.player == 1 else f"{self.player}:{self.action}"

    @property
    def owner(self) -> int | str:
        """Only actions of one owner can share a key."""
        return self.action if self.action in WINDOW_ACTIONS else self.player

    def __str__(self) -> str:
        action = f'"{layout.action_label(self.action)}"'
        return action if self.player == 1 else f"player {self.player}'s {action}"


Controls = dict[Slot, list[str]]  # names of keys, or of buttons


def _share_out(
    chosen: Controls, rounds: Sequence[Controls], spares: Callable[[Slot], Sequence[str]]
) -> Controls:
    """The user's choices come first. Then each round has its defaults in order, and its spares."""
    given: Controls = {slot: [] for defaults in rounds for slot in defaults}

    def grant(wishes: Iterable[tuple[Slot, list[str]]]) -> None:
        owners: dict[str, object] = {name: None for names in given.values() for name in names}
        for slot, names in wishes:
            given[slot] = given[slot] or [
                name for name in names if owners.setdefault(name, slot.owner) == slot.owner
            ]

    # Of two that chose one key, it goes to the one with fewer others.
    grant(sorted(chosen.items(), key=lambda wish: len(wish[1])))
    for defaults in rounds:
        grant(defaults.items())
        for slot in defaults:
            taken = {name for names in given.values() for name in names}
            given[slot] = given[slot] or [name for name in spares(slot) if name not in taken][:1]
    return given


def _usable(names: Sequence[str]) -> list[str]:
    """The window answers F11 before any screen can."""
    known = (usual_name(name) for name in names if symbol_of(name) is not None)
    return [name for name in dict.fromkeys(known) if name != "F11"]


class Bindings:
    def __init__(
        self,
        actions: Mapping[str, Sequence[str]],
        settings: UserSettings,
        players: Sequence[int] = (1,),
        forms: int = layout.FORMS,
    ) -> None:
        """`actions` have their default keys. Alone, any player has player 1's."""
        self._actions, self._settings = actions, settings
        self._alone = players[0] if len(players) == 1 else None
        self._first = players[0]
        self.forms = forms  # that have keys
        self._wanted: Controls = {}
        self._labels: dict[tuple[str, int, bool], str] = {}
        self.keys = self._share_keys([1] if self._alone else players)
        self.buttons = self._share_buttons()

    def _share_keys(self, players: Sequence[int]) -> Controls:
        declared = {Slot(1, action): _usable(keys) for action, keys in self._actions.items()}
        firsts = declared if 1 in players else {}
        asked_for = {name for names in firsts.values() for name in names}
        defaults: Controls = {}
        for player, keys in layout.OTHER_PLAYERS_KEYS.items():
            for action in self._actions if player in players else ():
                names = keys.get(action, [])
                defaults[Slot(player, action)] = [n for n in names if n not in asked_for] or names
        others = {name for names in defaults.values() for name in names}

        def in_company(slot: Slot, names: list[str]) -> list[str]:
            """The arrows are player 1's second keys only while player 2 is not there."""
            lent = others.intersection(firsts.get(slot, ()))
            return [name for name in names if name not in lent] or names

        defaults |= {slot: in_company(slot, names) for slot, names in firsts.items()}
        defaults |= {Slot(1, action): list(keys) for action, keys in WINDOW_ACTIONS.items()}
        for_forms = {
            Slot(player, action): names
            for player in players
            for action, names in layout.form_keys(player, self.forms).items()
        }
        chosen = {
            slot: in_company(slot, names)
            for slot in sorted(defaults | for_forms, key=lambda slot: slot.action in WINDOW_ACTIONS)
            if (names := _usable(self._settings.keys.get(slot.name, ())))
        }
        self._wanted = defaults | for_forms | chosen

        def spares(slot: Slot) -> list[str]:
            if slot.action in WINDOW_ACTIONS:
                return [*layout.SPARE_WINDOW_KEYS]
            anyones = [name for names in layout.SPARE_KEYS.values() for name in names]
            return [*firsts.get(slot, ()), *layout.SPARE_KEYS[slot.player], *anyones]

        return _share_out(chosen, [defaults, for_forms], spares)

    def _share_buttons(self) -> Controls:
        actions = dict.fromkeys([*layout.BUTTONS, *self._actions])
        defaults = {Slot(1, action): list(layout.BUTTONS.get(action, ())) for action in actions}
        for_forms = {Slot(1, name): each for name, each in layout.form_buttons(self.forms).items()}
        chosen = {slot: self._settings.buttons.get(slot.name, []) for slot in defaults | for_forms}
        for slot, buttons in list(for_forms.items()):
            if any(each in layout.PEDALS for each in buttons):
                defaults[slot] = for_forms.pop(slot)  # in one round, two actions may share
        return _share_out(chosen, [defaults, for_forms], lambda _: layout.SPARE_BUTTONS)

    def of_key(self, symbol: int) -> list[tuple[int, str]]:
        """The players and actions that a key gives.

        A free left mouse button fires for the first player. Alone, a free keypad is the arrows.
        """
        slots = holders(self.keys, key_name(symbol))
        if not slots and key_name(symbol) == "MOUSE_LEFT":
            return [(self._first, "fire")]
        if self._alone and not slots:
            slots = holders(self.keys, key_name(as_navigation(symbol)))
        return [(self._alone or player, action) for player, action in slots]

    def of_button(self, button: str, usable: Container[str] = ()) -> list[str]:
        """A pedal is the special, or a form, only while that is `usable` by the body."""
        actions = [slot.action for slot in holders(self.buttons, button)]
        if button not in layout.PEDALS or len(actions) < 2:
            return actions
        plain = [each for each in actions if each not in layout.form_buttons()]
        return [each for each in actions if each in usable] or plain

    def labels(self, action: str, player: int = 1, on_pad: bool = False) -> list[str]:
        if on_pad:
            return [button_label(each) for each in self.buttons.get(Slot(1, action), ())]
        is_shared = self._alone or action in WINDOW_ACTIONS
        names = self.keys.get(Slot(1 if is_shared else player, action), ())
        return [key_label(name) for name in names]

    def label(self, action: str, player: int = 1, on_pad: bool = False) -> str:
        if (key := (action, player, on_pad)) not in self._labels:
            self._labels[key] = next(iter(self.labels(*key)), "none")
        return self._labels[key]

    def unknown_keys(self) -> list[tuple[str, str]]:
        """The names of actions, and of keys that a mod or the settings give them in vain."""
        return [
            (slot.name, name)
            for slot in self.keys
            for name in self._settings.keys.get(slot.name) or self._actions.get(slot.name, ())
            if symbol_of(name) is None
        ]

    def moved_keys(self) -> list[str]:
        """A sentence for each action that lost every key that it asked for."""
        return [
            f"{key_label(wanted[0])} is in use, so {slot} is on "
            f"{self.label(slot.action, slot.player)}."
            for slot, wanted in self._wanted.items()
            if wanted and not set(wanted) & set(self.keys[slot])
        ]


def holders(controls: Controls, name: str) -> list[Slot]:
    return [slot for slot, names in controls.items() if name in names]
