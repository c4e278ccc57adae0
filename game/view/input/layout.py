"""The keys and buttons that actions have until the user chooses others.

Player 1's are declared with the actions, but for those of `form_keys`.
"""

from game.engine.commands import BUILT_IN_SPECIAL

FORMS = 4  # that have keys in every level
# The window's own actions. They are rebound like the rest, but never reach a world.
REWIND = "rewind time"  # with a space, which no mod's action can have
WINDOW_ACTIONS = {"restart": ("R",), "pause": ("ESCAPE",), REWIND: ("X",)}
OTHER_PLAYERS_KEYS = {
    player: dict(zip(("up", "left", "down", "right", "fire"), map(str.split, keys), strict=True))
    for player, keys in {
        # Shift is only a second key: five presses of it open a box on Windows.
        2: ("UP", "LEFT", "DOWN", "RIGHT", "PERIOD RSHIFT"),
        3: ("I", "J", "K", "L", "U"),
        4: ("NUM_8", "NUM_4", "NUM_5", "NUM_6", "NUM_0"),
    }.items()
}
# For an action that would have no key, by player.
SPARE_KEYS = {
    1: ("C", "Z", "V", "F", "E", "G", "B", "T", "TAB"),
    2: ("BRACKETRIGHT", "BRACKETLEFT", "END", "PAGEDOWN", "DELETE", "HOME", "PAGEUP"),
    3: ("H", "N", "Y", "P", "KEY_6", "KEY_5", "MINUS"),
    4: ("NUM_ADD", "NUM_SUBTRACT", "NUM_MULTIPLY", "NUM_DIVIDE", "NUM_DECIMAL"),
}
SPARE_WINDOW_KEYS = ("BACKSPACE", "F4", "F6", "F7", "F8", "F9")
KEPT_KEYS = {
    "F1": "opens the inspector",
    "F2": "holds the game in the inspector",
    "F3": "steps the game in the inspector",
    "F5": "goes back to the editor",
    "F11": "turns full screen on and off",
}
BUTTONS = {
    "up": ("up", "righttrigger"),
    "down": ("down", "lefttrigger"),
    "left": ("left",),
    "right": ("right",),
    "fire": ("a", "rightshoulder"),  # the thumb that aims cannot press A
    "restart": ("back",),
    "pause": ("start",),
    REWIND: ("leftstick",),
}
SPARE_BUTTONS = ("x", "b", "y", "leftshoulder", "rightstick", "leftstick")
# Each player's special, and then its forms. A mod's actions choose before these.
_FORM_KEYS = {
    1: ("Q LSHIFT MOUSE_RIGHT", *(f"KEY_{number}" for number in range(1, 10))),
    2: ("SLASH", "M", "COMMA", "SEMICOLON", "APOSTROPHE"),
    3: ("O", "KEY_7", "KEY_8", "KEY_9", "KEY_0"),
    4: ("NUM_7", "NUM_1", "NUM_2", "NUM_3", "NUM_9"),
}
_FORM_BUTTONS = ("lefttrigger", "x", "y", "b", "righttrigger")
PEDALS = ("lefttrigger", "righttrigger")  # which they stay, for a body with no use for those


def form_action(number: int) -> str:
    """As in an inputs file, so that no mod's action has this name."""
    return f"morph({number})"


def form_number(action: str) -> int | None:
    digits = action.removeprefix("morph(").removesuffix(")")
    return int(digits) if digits.isdecimal() else None


def action_label(action: str) -> str:
    if number := form_number(action):
        return f"form {number}"
    return "special move" if action == BUILT_IN_SPECIAL else action.replace("_", " ")


def form_keys(player: int, forms: int = FORMS) -> dict[str, list[str]]:
    """The special and so many forms, with their keys."""
    return _by_form_action(_FORM_KEYS[player], forms)


def form_buttons(forms: int = FORMS) -> dict[str, list[str]]:
    return _by_form_action(_FORM_BUTTONS, forms)


def _by_form_action(controls: tuple[str, ...], forms: int) -> dict[str, list[str]]:
    actions = [BUILT_IN_SPECIAL, *map(form_action, range(1, forms + 1))]
    return {action: " ".join(controls[n : n + 1]).split() for n, action in enumerate(actions)}
