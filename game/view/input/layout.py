"""The keys and buttons that actions have until the user chooses others.

Player 1's are declared with the actions. Beside each player's hand, five keys are in none of
these tables, and wait for actions that every player needs: Q and 1 to 4; Slash, Comma, M,
Semicolon and Apostrophe; O and 7 to 0; and the keypad's 7, 9 and 1 to 3.
"""

# The window's own actions. They are rebound like the rest, but never reach a world.
WINDOW_ACTIONS = {"restart": ("R",), "pause": ("ESCAPE",)}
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
    1: ("C", "X", "Z", "V", "F", "E", "G", "B", "T", "TAB"),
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
}
SPARE_BUTTONS = ("x", "b", "y", "leftshoulder", "rightstick", "leftstick")
