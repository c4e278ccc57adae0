"""The names that tie rules to things and to each other: tags, doors, counters and so on.

A field says which kind it `defines` or `refers_to`, so nothing here knows any one kind.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from game.ecs.entities import Blueprint
from game.ecs.fields import FieldInfo, settings_of
from game.level.model import Level
from game.level.rules import PLAYERS, Clause, Name, Rule, RuleSettings
from game.level.values import texts_in


def referred_to(clause: Clause, kind: str = "") -> list[Name]:
    """All the names that it refers to, or those of one kind."""
    return [
        (field.about.refers_to, name)
        for field, value in clause.values()
        if field.about.refers_to and kind in ("", field.about.refers_to)
        for name in texts_in(value)
        if name != "" and not isinstance(name, bool | None)
    ]


def defined_by_thing(thing: Blueprint) -> Iterator[Name]:
    for kind, component in thing.components.items():
        fields = [each for each in settings_of(kind).values() if each.about.defines]
        yield from _defined((each, getattr(component, each.name)) for each in fields)


def defined_by_rule(rule: Rule, components: dict[str, type]) -> Iterator[Name]:
    """Those that are there once it has fired, apart from those of the prefabs that it spawns."""
    yield from _defined([(settings_of(RuleSettings)["name"], rule.settings.name)])
    for clause in rule.effects:
        yield from _defined(clause.values())
        for name, given in components_of(clause).items():
            fields = settings_of(components[name]).values() if isinstance(given, dict) else ()
            yield from _defined((each, given.get(each.name, each.default)) for each in fields)


def components_of(clause: Clause) -> dict[str, Any]:
    """Those that are written beside an effect."""
    field = clause.word.component_field
    return getattr(clause.value, field) if field else {}


def defined_names(
    level: Level, components: dict[str, type], prefabs: Iterable[str]
) -> dict[str, set[str]]:
    """By kind, every name that the level's zones, rules and things, and these prefabs, define."""
    things = {each.blueprint for each in level.spawns} | {level.prefabs[n] for n in prefabs}
    names = {"zone": set(level.zones), "tag": {PLAYERS}}
    found = [name for thing in things for name in defined_by_thing(thing)]
    found += [name for rule in level.rules for name in defined_by_rule(rule, components)]
    for kind, name in found:
        names.setdefault(kind, set()).add(name)
    return names


def _defined(values: Iterable[tuple[FieldInfo, Any]]) -> Iterator[Name]:
    for field, value in values:
        if field.about.defines:
            yield from ((field.about.defines, name) for name in texts_in(value) if name)
