"""Doors and portals whose other half is missing."""

from collections import Counter
from collections.abc import Iterator

from game.ecs.entities import Blueprint
from game.level.values import quoted
from game.lint.issue import LintIssue
from game.lint.things import Things, gifts_of, part
from game.pieces.doors import Door, Key, Keyring, Switch
from game.pieces.portals import Portal


def doors_opened_by(blueprint: Blueprint) -> set[str]:
    names = {each.name for each in (part(blueprint, Key), part(blueprint, Switch)) if each}
    given = gifts_of(blueprint).get("Keyring")
    names.update(given.get("names", ()) if isinstance(given, dict) else ())
    return names.union((part(blueprint, Keyring) or Keyring()).names)


def loose_ends(things: Things) -> Iterator[LintIssue]:
    if things.has_mods:
        return
    settled = set[str]().union(*map(doors_opened_by, things.possible))
    for spawn in things.having(Door):
        door = spawn.blueprint.components[Door]
        if door.name not in settled and not door.inverted:
            settled.add(door.name)
            cause = f"never opens: no key or switch is named {quoted(door.name)}."
            yield things.issue(spawn, "warning", cause)
    ends = Counter(
        each.components[Portal].name
        for blueprint, spawns in things.groups()
        for each in things.family(blueprint) * min(len(spawns), 2)
        if Portal in each.components
    )
    for spawn in things.having(Portal):
        if ends[name := spawn.blueprint.components[Portal].name] == 1:
            cause = f"leads nowhere: no other portal is named {quoted(name)}."
            yield things.issue(spawn, "warning", cause)
