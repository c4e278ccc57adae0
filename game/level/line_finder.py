"""The line on which each key of a TOML text stands, which no TOML library reports."""

import re
import tomllib
from collections.abc import Iterator

from game.level.problems import Place
from game.level.toml_text import STRING

_TOKEN = re.compile(rf"{STRING}|#.*|[\n\[\]{{}}=,.]|[^\s\[\]{{}}=,.#'\"]+")
_PLAIN_ARRAY = re.compile(rf"{STRING}|#.*|(\[[\d \t,-]*\])")


class LineFinder:
    """Walks text that is known to be valid TOML."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Place, int] = {}
        self._line = 1
        self._tokens = self._scan(_PLAIN_ARRAY.sub(self._shorten, text))
        self._lengths: dict[Place, int] = {}  # of each array of tables, so far
        table: Place = ()
        for token in self._tokens:
            if token == "[":
                table = self._header()
            elif token != "\n":
                self._pair(table, token)

    @staticmethod
    def _shorten(array: re.Match[str]) -> str:
        """A row of tile numbers has one line, so its items need not be walked."""
        return "[]" if "," in (array[1] or "") else array[0]

    def _scan(self, text: str) -> Iterator[str]:
        for found in _TOKEN.finditer(text):
            if not found[0].startswith("#"):
                yield found[0]
                self._line += found[0].count("\n")

    def _key(self, place: Place, token: str) -> Place:
        """Read a dotted key, and the = or ] after it."""
        while token not in ("=", "]"):
            if token != ".":
                if place in self._lengths:
                    place = (*place, self._lengths[place] - 1)
                place = (*place, tomllib.loads(f"k={token}")["k"] if token[0] in "'\"" else token)
                self.lines.setdefault(place, self._line)
            token = next(self._tokens)
        return place

    def _header(self) -> Place:
        token = next(self._tokens)
        if token != "[":
            return self._key((), token)
        array = self._key((), next(self._tokens))
        next(self._tokens)
        index = self._lengths.get(array, 0)
        self._lengths[array] = index + 1
        self.lines[(*array, index)] = self._line
        return (*array, index)

    def _pair(self, table: Place, token: str) -> str:
        place = self._key(table, token)
        return self._value(place, next(self._tokens))

    def _value(self, place: Place, token: str) -> str:
        """Read a value, and return the token that ends it."""
        if token in ("[", "{"):
            closing, index = "]" if token == "[" else "}", 0
            token = next(self._tokens)
            while token != closing:
                if token in (",", "\n"):
                    token = next(self._tokens)
                elif closing == "}":
                    token = self._pair(place, token)
                else:
                    self.lines[(*place, index)] = self._line
                    token, index = self._value((*place, index), token), index + 1
            token = next(self._tokens, "\n")
        while token not in (",", "]", "}", "\n"):
            token = next(self._tokens, "\n")
        return token
