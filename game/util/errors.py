"""Errors whose message is meant for the user, and the wording that they share."""

import difflib
from collections.abc import Iterable


class GameError(Exception):
    """Something that the user can put right. Shown as it is, never as a traceback."""


class LimitError(GameError):
    """A world outgrew a stated limit, and stops."""


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is no known `kind`, with the likeliest correction or else the choices."""
    by_lower_case = {choice.lower(): choice for choice in known}
    text = str(name)[:80]
    message = f'unknown {kind} "{text}".'
    if close := difflib.get_close_matches(text.lower(), by_lower_case, n=1):
        return f'{message} Did you mean "{by_lower_case[close[0]]}"?'
    if 0 < len(by_lower_case) <= 12:
        return f"{message} Choose from: {', '.join(by_lower_case.values())}."
    return message
