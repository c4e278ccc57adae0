"""Names and texts: showing any as text, in a terminal or in the window, and numbering them."""

import io
import re
import sys
from collections.abc import Iterator
from itertools import count
from typing import Any, TextIO
from urllib.parse import quote

# Control characters but tab and newline, and the surrogates that stand for the stray bytes of a
# file name that is not UTF-8.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    r"""What would act on a terminal, or cannot be encoded, is spelt out: \x1b."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def numbered(name: str, joint: str) -> Iterator[str]:
    """Names to try until one is free: with a "-", these are cave, cave-2, cave-3 and so on."""
    yield name
    yield from (f"{name}{joint}{number}" for number in count(2))


class _PrintableStream:
    def __init__(self, stream: TextIO) -> None:
        self.unfiltered = stream
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def write(self, text: str) -> int:
        self.unfiltered.write(printable(text))
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # on a Windows console, click would write there and pass us by
            raise AttributeError(name)
        return getattr(self.unfiltered, name)


def make_output_printable() -> None:
    """From now on, whatever goes to standard output or error is `printable`, in any encoding."""
    for name in ("stdout", "stderr"):
        if stream := getattr(sys, name):  # pythonw has none
            setattr(sys, name, _PrintableStream(unfiltered(stream)))


def unfiltered(stream: TextIO) -> TextIO:
    """For bytes, and for control characters of our own, such as a progress bar's."""
    return stream.unfiltered if isinstance(stream, _PrintableStream) else stream


def as_word(name: str) -> str:
    """With what would split or end it escaped, as in my%20mod. `urllib.parse.unquote` undoes it."""
    return re.sub(r"""[\s,;:#%"'\[\]]""", lambda found: quote(found[0], safe=""), name)
