"""Which prefab a Tiled object means, and what that prefab is made of."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from game.level.definitions import FIRST_PREFABS, Table, asset_tables
from game.level.importing.conversion import overlaid
from game.level.values import quoted

_LONGEST_ANCESTRY = 64
Choice = tuple[str, Table]  # the label that chose, and a spawn's table so far


class Classes:
    """A class means a prefab that the game gained later only if it is asked to: it may be the
    maker's own word for something else."""

    def __init__(self, told: Table, more: Mapping[str, Sequence[Table]]) -> None:
        self._built_in, self._more = asset_tables("prefabs/*.toml"), more
        self._own = _table(told.get("prefabs"))
        names = (*sorted(FIRST_PREFABS), *more, *self._own)
        self._spawns: Table = {plain(name): {"prefab": name} for name in names}
        for name, meaning in _table(told.get("classes")).items():
            self._spawns[plain(name)] = (
                meaning if isinstance(meaning, dict) else {"prefab": meaning}
            )
        self._later = {plain(name): name for name in self._built_in}
        self.parts_of = cache(self._parts_of)

    def choose(self, labels: Iterable[str], asked: Any) -> Choice | None:
        """By an object's `prefab` property, or else by the first label that means one."""
        if isinstance(asked, str) and (spawn := self._named(asked)):
            return "", spawn
        found = (label for label in labels if plain(label) in self._spawns)
        return next(((label, dict(self._spawns[plain(label)])) for label in found), None)

    def _named(self, name: str) -> Table | None:
        later = plain(name) in self._later and {"prefab": self._later[plain(name)]}
        return dict(self._spawns.get(plain(name)) or later or {}) or None

    def why_not(self, label: str) -> str:
        if later := self._later.get(plain(label)):
            return f"for {quoted(label)} to be the game's, give it the property prefab = {later}"
        return f"{quoted(label)} is not a prefab"

    def is_body(self, prefab: str) -> bool:
        """Whether it is one that players are given. A mod's never is unless the map says so."""
        for _ in range(_LONGEST_ANCESTRY):
            own = _table(self._own.get(prefab)).get("extends")
            parent = own if own and own != prefab else self._built_in.get(prefab, {}).get("extends")
            if not isinstance(parent, str) or parent == "playable":
                return parent == "playable"
            prefab = parent
        return False

    def _parts_of(self, prefab: str, depth: int = 0) -> Table:
        """Its components, as far as they can be told before the level is read."""
        own, parts = _table(self._own.get(prefab)), Table()
        is_fresh = own and prefab not in FIRST_PREFABS and own.get("extends") != prefab
        built_in = [] if is_fresh else [self._built_in.get(prefab, {})]
        for layer in (*self._more.get(prefab, built_in), own):
            parent = layer.get("extends")
            if isinstance(parent, str) and parent != prefab and depth < _LONGEST_ANCESTRY:
                parts = self.parts_of(parent, depth + 1)
            parts = with_parts(parts, layer)
        return parts


def with_parts(parts: Table, table: Table) -> Table:
    """A table's components over others."""
    given: Table = {name: {} if each is True else each for name, each in table.items()}
    if _table(given.get("Collider")).keys() & {"radius", "width", "height"}:
        parts = parts | {"Collider": _table(parts.get("Collider")) | {"radius": 0}}
    return {name: each for name, each in overlaid(parts, given).items() if isinstance(each, dict)}


def plain(label: str) -> str:
    """So that "Golden Apple" names golden_apple."""
    return re.sub(r"[\s_-]", "", label).lower()


def _table(value: Any) -> Table:
    return value if isinstance(value, dict) else {}
