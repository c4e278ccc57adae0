"""Which keys give which actions."""

from collections.abc import Mapping, Sequence

import arcade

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
}
# The window's own actions. They are rebound like the rest, but never reach a world.
WINDOW_ACTIONS = {"restart": ("R",), "pause": ("ESCAPE",)}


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
    return _LABELS.get(
        name, "Esc" if name == "ESCAPE" else name.removeprefix("KEY_").replace("_", " ").title()
    )


class Bindings:
    def __init__(
        self, defaults: Mapping[str, Sequence[str]], chosen: Mapping[str, Sequence[str]]
    ) -> None:
        """A key that the user chose for one action no longer gives another by default."""
        actions = {**defaults, **WINDOW_ACTIONS}
        taken = {name for action in actions for name in chosen.get(action, ())}
        self.names = {
            action: list(chosen.get(action) or [name for name in keys if name not in taken])
            for action, keys in actions.items()
        }

    def actions_of(self, symbol: int) -> list[str]:
        return [action for action, names in self.names.items() if symbol in map(_symbol, names)]

    def labels(self, action: str) -> list[str]:
        return [_label(name) for name in self.names[action]]

    def label(self, action: str) -> str:
        return next(iter(self.labels(action)), "no key")

    def unknown_keys(self) -> list[tuple[str, str]]:
        return [
            (action, name)
            for action, names in self.names.items()
            for name in names
            if _symbol(name) is None
        ]
