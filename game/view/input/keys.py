"""Which keys and gamepad buttons give which actions."""

from collections.abc import Mapping, Sequence

import arcade

from game.profile.settings import UserSettings

_SYMBOLS = {
    name: symbol
    for name, symbol in vars(arcade.key).items()
    if name.isupper() and not name.startswith(("MOD_", "MOTION_"))
}
_NAMES = {symbol: name for name, symbol in reversed(_SYMBOLS.items())}
_LABELS = {
    "UP": "↑",
    "DOWN": "↓",
    "LEFT": "←",
    "RIGHT": "→",
    "LSHIFT": "Left Shift",
    "RSHIFT": "Right Shift",
    "LCTRL": "Left Ctrl",
    "RCTRL": "Right Ctrl",
    "ESCAPE": "Esc",
}
# The window's own actions. They are rebound like the rest, but never reach a world.
WINDOW_ACTIONS = {"restart": ("R",), "pause": ("ESCAPE",)}
_MOVES = ("up", "left", "down", "right", "fire")
_OTHER_PLAYERS_KEYS = {
    2: ("UP", "LEFT", "DOWN", "RIGHT", "RSHIFT"),
    3: ("I", "J", "K", "L", "U"),
    4: ("NUM_8", "NUM_4", "NUM_5", "NUM_6", "NUM_0"),
}
_BUTTONS = {
    "up": ["up", "righttrigger"],
    "down": ["down", "lefttrigger"],
    "left": ["left"],
    "right": ["right"],
    "fire": ["a"],
    "restart": ["back"],
    "pause": ["start"],
}
_SPARE_BUTTONS = ("x", "b", "y", "rightshoulder", "leftshoulder")  # for mods' actions
_BUTTON_LABELS = {
    "righttrigger": "RT",
    "lefttrigger": "LT",
    "rightshoulder": "RB",
    "leftshoulder": "LB",
}


def key_name(symbol: int) -> str:
    """A key that arcade has no name for, as on other layouts, goes by its number."""
    return _NAMES.get(symbol, f"#{symbol}")


def _symbol(name: str) -> int | None:
    if name[:1] == "#" and name[1:].isdecimal():
        return int(name[1:])
    return _SYMBOLS.get(name, _SYMBOLS.get(f"KEY_{name}"))


def _label(name: str) -> str:
    symbol = _symbol(name) or 0
    if name[:1] == "#" and 160 < symbol < 256:  # these symbols are Latin-1
        return chr(symbol).upper()
    return _LABELS.get(name) or name.removeprefix("KEY_").replace("_", " ").title()


def slot_name(player: int, action: str) -> str:
    """As in replays: "left" is player 1's, and "2:left" player 2's."""
    return action if player == 1 else f"{player}:{action}"


def _with_choices(
    defaults: Mapping[str, Sequence[str]], chosen: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """What the user chose for one action no longer gives another by default."""
    taken = {name for action in defaults for name in chosen.get(action, ())}
    return {
        action: list(chosen.get(action) or [name for name in names if name not in taken])
        for action, names in defaults.items()
    }


class Bindings:
    def __init__(
        self,
        actions: Mapping[str, Sequence[str]],
        settings: UserSettings,
        players: Sequence[int] = (1,),
    ) -> None:
        """`actions` have their default keys. Alone, any player has player 1's."""
        self._alone = players[0] if len(players) == 1 else None
        others = {
            slot_name(player, action): [keys[_MOVES.index(action)]] if action in _MOVES else []
            for player, keys in _OTHER_PLAYERS_KEYS.items()
            if player in players and not self._alone
            for action in actions
        }
        shared = {name for names in others.values() for name in names}
        first = {action: [k for k in keys if k not in shared] for action, keys in actions.items()}
        self.keys = _with_choices({**first, **others, **WINDOW_ACTIONS}, settings.keys)
        added = [action for action in actions if action not in _BUTTONS]
        spare = dict.fromkeys(added, ()) | dict(zip(added, zip(_SPARE_BUTTONS), strict=False))
        self.buttons = _with_choices({**_BUTTONS, **spare}, settings.buttons)

    def of_key(self, symbol: int) -> list[tuple[int, str]]:
        """The players and actions that a key gives."""
        slots = [
            slot.rpartition(":")
            for slot, names in self.keys.items()
            if symbol in map(_symbol, names)
        ]
        return [(self._alone or int(player or 1), action) for player, _, action in slots]

    def of_button(self, button: str) -> list[str]:
        return [action for action, buttons in self.buttons.items() if button in buttons]

    def labels(self, action: str, player: int = 1, on_pad: bool = False) -> list[str]:
        if on_pad:
            return [
                _BUTTON_LABELS.get(each) or _label(each.upper()) for each in self.buttons[action]
            ]
        is_shared = self._alone or action in WINDOW_ACTIONS
        return [_label(name) for name in self.keys[slot_name(1 if is_shared else player, action)]]

    def label(self, action: str, player: int = 1, on_pad: bool = False) -> str:
        return next(iter(self.labels(action, player, on_pad)), "none")

    def unknown_keys(self) -> list[tuple[str, str]]:
        return [
            (slot, name)
            for slot, names in self.keys.items()
            for name in names
            if _symbol(name) is None
        ]
