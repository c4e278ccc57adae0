"""Thousands of things that are tied together by names, and of rules for each word.

A level is made of sites, each with a name, a zone and things of its own. Ten times as many sites
may take twelve times as long. The words and the things come from the game's own definitions.
"""

import json
import typing
from collections.abc import Iterator
from dataclasses import MISSING
from functools import cache, partial
from itertools import combinations_with_replacement
from math import isqrt
from pathlib import Path
from typing import Any

from benchmarks.measurements.crowds import crowd_level, growth
from benchmarks.timing import Row
from game.ecs.fields import FieldInfo, fields_of
from game.level.rules import Word
from game.level.source import Source
from game.loading import load_level

SITES, TICKS = 5_000, 40
WIDTH = 4  # tiles of a site, which is two high
RUNNER = {"prefab": "patroller", "Velocity": {"x": 240}}  # it goes through the things of its site
Table = dict[str, Any]


@cache
def _world() -> Any:
    return load_level(crowd_level('prefab = "apple"', 1)).new_world()


@cache
def named_things() -> dict[type, str]:
    """Each component that has a `name`, with the first prefab that has it."""
    prefabs = reversed(_world().level.prefabs.items())
    kinds = ((kind, prefab) for prefab, each in prefabs for kind in each.components)
    return {kind: prefab for kind, prefab in kinds if "name" in fields_of(kind)}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def _level(kinds: tuple[type, ...], rules: list[Table], count: int) -> Source:
    """Each site has its own name wherever a table says "NAME"."""
    across = isqrt(count)
    tiles = "\n".join(["." * across * WIDTH] * (2 * (count // across) + 3))
    things = [RUNNER | {"tag": "NAME"}]
    things += [{"prefab": named_things()[kind], kind.__name__: {"name": "NAME"}} for kind in kinds]
    parts = [f"tiles = '''\n{tiles}\n'''\n[[spawn]]\nprefab = 'walker'\nplayer = 1\nat = [0, 0]"]
    for site in range(count):
        x, y = site % across * WIDTH, 2 * (site // across) + 2
        tables = [("spawn", each | {"at": [x + place, y]}) for place, each in enumerate(things)]
        tables += [("zone", {"name": "NAME", "rect": [x + 1, y, 2, 1]})] * bool(rules)
        for heading, table in tables + [("when", rule) for rule in rules]:
            lines = (f"{key} = {_toml(value)}" for key, value in table.items())
            parts.append("\n".join([f"[[{heading}]]", *lines]).replace("NAME", f"n{site}"))
    return Source(Path("links.toml"), "\n".join(parts))


def _value(field: FieldInfo) -> object:
    about, origin = field.about, typing.get_origin(field.type)
    if about.refers_to:
        value = 1 if about.refers_to == "tile" else "NAME"
        return [value, value] if origin is tuple else value
    if field.type is not int and field.default not in (MISSING, None, ""):
        return field.default
    if about.names:
        return min(_world().registry.definitions.names()[about.names])
    return True if origin is typing.Literal else "NAME" if field.type is str else 1


def _fields(word: Word) -> Table:
    given = {name: each for name, each in word.fields.items() if not each.about.place}
    values = {name: _value(each) for name, each in given.items() if name != word.component_field}
    return values | ({"Health": {"points": 5}} if word.component_field else {})


def _refers_to(word: Word) -> set[str]:
    return {each.about.refers_to for each in word.fields.values()} - {""}


def scenes() -> Iterator[tuple[str, tuple[type, ...], list[Table]]]:
    """Each pair of named things; each effect, fired at once; and each condition, waited for."""
    for pair in combinations_with_replacement(named_things(), 2):
        yield " with ".join(kind.__name__ for kind in pair), pair, []
    definitions = _world().registry.definitions
    start = {"name": "NAME", "time": 0.1}
    for word in (*definitions.effects.values(), *definitions.conditions.values()):
        wanted = _refers_to(word)
        kinds = tuple(it for it in named_things() if fields_of(it)["name"].about.defines in wanted)
        # A name that no thing and no zone gives, such as a counter's, is given by an effect.
        loose = wanted - {"tag", "zone", "tile"} if not kinds else set[str]()
        giving = [
            _fields(each) for each in definitions.effects.values() if _refers_to(each) & loose
        ]
        if word.name in definitions.effects:
            rules = [start | {"do": [*giving[::-1], _fields(word)]}]
        else:
            value = _fields(word) if word.form else _fields(word)[word.name]
            rules = [start | {"do": giving[::-1] or [{"score": 1}]}]
            rules.append({word.name: value, "repeat": True, "do": [{"score": 1}]})
        yield f"rules with {word.name}", kinds, rules


def measure() -> Iterator[Row]:
    for name, kinds, rules in scenes():
        yield from growth(name, partial(_level, kinds, rules), SITES, TICKS)[0]
