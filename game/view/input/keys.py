"""The names of keys and gamepad buttons. A mouse button counts as a key."""

import arcade
from arcade import key

MOUSE_SYMBOLS = {  # below zero, where no key has one
    arcade.MOUSE_BUTTON_LEFT: -1,
    arcade.MOUSE_BUTTON_RIGHT: -2,
    arcade.MOUSE_BUTTON_MIDDLE: -3,
}
_SYMBOLS = {
    name: symbol
    for name, symbol in vars(key).items()
    if name.isupper() and not name.startswith(("MOD_", "MOTION_"))
} | {
    f"{prefix}_{side}": symbol
    for prefix in ("MOUSE", "MOUSE_BUTTON")
    for side, symbol in zip(("LEFT", "RIGHT", "MIDDLE"), MOUSE_SYMBOLS.values(), strict=True)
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
    "RETURN": "Enter",
    "MOUSE_LEFT": "Click",
    "MOUSE_RIGHT": "Right click",
    "MOUSE_MIDDLE": "Middle click",
}
_BUTTON_LABELS = {
    "righttrigger": "RT",
    "lefttrigger": "LT",
    "rightshoulder": "RB",
    "leftshoulder": "LB",
    "rightstick": "RS",
    "leftstick": "LS",
}
_UNLOCKED_KEYPAD = {  # which key it is, and which it stands in for
    key.NUM_INSERT: (key.NUM_0, key.INSERT),
    key.NUM_END: (key.NUM_1, key.END),
    key.NUM_DOWN: (key.NUM_2, key.DOWN),
    key.NUM_PAGE_DOWN: (key.NUM_3, key.PAGEDOWN),
    key.NUM_LEFT: (key.NUM_4, key.LEFT),
    key.NUM_BEGIN: (key.NUM_5, key.NUM_5),
    key.NUM_RIGHT: (key.NUM_6, key.RIGHT),
    key.NUM_HOME: (key.NUM_7, key.HOME),
    key.NUM_UP: (key.NUM_8, key.UP),
    key.NUM_PAGE_UP: (key.NUM_9, key.PAGEUP),
    key.NUM_DELETE: (key.NUM_DECIMAL, key.DELETE),
}


def key_name(symbol: int) -> str:
    """The same with NumLock as without. A key that arcade has no name for goes by its number."""
    symbol, _ = _UNLOCKED_KEYPAD.get(symbol, (symbol, symbol))
    return _NAMES.get(symbol, f"#{symbol}")


def as_navigation(symbol: int) -> int:
    """Without NumLock, the keypad stands in for the arrows and the keys above them."""
    return _UNLOCKED_KEYPAD.get(symbol, (symbol, symbol))[1]


def symbol_of(name: str) -> int | None:
    if name[:1] == "#" and name[1:].isdecimal():
        return int(name[1:])
    return _SYMBOLS.get(name, _SYMBOLS.get(f"KEY_{name}"))


def usual_name(name: str) -> str:
    """Many keys have two names, such as ENTER and RETURN. An unknown one stays as it is."""
    symbol = symbol_of(name)
    return name if symbol is None else key_name(symbol)


def key_label(name: str) -> str:
    symbol = symbol_of(name) or 0
    if name[:1] == "#" and 160 < symbol < 256:  # these symbols are Latin-1
        return chr(symbol).upper()
    return _LABELS.get(name) or name.removeprefix("KEY_").replace("_", " ").title()


def button_label(button: str) -> str:
    return _BUTTON_LABELS.get(button) or key_label(button.upper())
