"""The names that an action's keys may have. They are arcade's, which only the view may import."""

import re

from game.util.errors import unknown

_WORDS = """
    BACKSPACE TAB LINEFEED CLEAR RETURN ENTER PAUSE SCROLLLOCK SYSREQ ESCAPE SPACE HOME LEFT UP
    RIGHT DOWN PAGEUP PAGEDOWN END BEGIN DELETE SELECT PRINT EXECUTE INSERT UNDO REDO MENU FIND
    CANCEL HELP BREAK MODESWITCH SCRIPTSWITCH NUMLOCK CAPSLOCK LSHIFT RSHIFT LCTRL RCTRL LMETA RMETA
    LALT RALT LWINDOWS RWINDOWS LCOMMAND RCOMMAND LOPTION ROPTION EXCLAMATION DOUBLEQUOTE HASH POUND
    DOLLAR PERCENT AMPERSAND APOSTROPHE PARENLEFT PARENRIGHT ASTERISK PLUS COMMA MINUS PERIOD SLASH
    COLON SEMICOLON LESS EQUAL GREATER QUESTION AT BRACKETLEFT BACKSLASH BRACKETRIGHT ASCIICIRCUM
    UNDERSCORE GRAVE QUOTELEFT BRACELEFT BAR BRACERIGHT ASCIITILDE MOUSE_LEFT MOUSE_RIGHT
    MOUSE_MIDDLE
"""
_PATTERN = re.compile(
    r"[A-Z]|(KEY_|NUM_)?[0-9]|F([1-9]|1[0-9]|2[0-4])|#[0-9]+|MOUSE_BUTTON_(LEFT|RIGHT|MIDDLE)"
    r"|NUM_(SPACE|TAB|ENTER|F[1-4]|HOME|LEFT|UP|RIGHT|DOWN|PRIOR|PAGE_UP|NEXT|PAGE_DOWN|END|BEGIN"
    r"|INSERT|DELETE|EQUAL|MULTIPLY|ADD|SEPARATOR|SUBTRACT|DECIMAL|DIVIDE)"
)
_THE_WINDOWS = {"R": "restarts the level", "ESCAPE": "pauses", "F11": "turns full screen on"}


def is_key(name: str) -> bool:
    return name in _WORDS.split() or bool(_PATTERN.fullmatch(name))


def key_complaint(action: str, name: str) -> str:
    """Empty for a key that an action can have."""
    if not is_key(name):
        advice = 'Keys are named as in arcade.key, such as "E", "LSHIFT" or "MOUSE_LEFT"'
        return f'the action "{action}" has an {unknown("key", name, _WORDS.split())} {advice}'
    if name in _THE_WINDOWS:
        use = _THE_WINDOWS[name]
        return f'the action "{action}" asks for {name}, which {use}. Give it another key'
    return ""
