"""The page of everything that a mod may use, written from the docstrings."""

import ast
import dataclasses
import inspect
from collections.abc import Iterable, Iterator
from typing import Any

from game import api, testing
from game.ecs.schedule import Phase, in_running_order
from game.engine.camera_control import CameraControl
from game.engine.registry import Registry
from game.engine.traits import Trait
from game.physics.tilemap import TileMap
from game.util.random import Random
from tools.docstrings import Entry, entry_of, fields_of_class, members_of

OWNERS: dict[str, type] = {
    "mod": api.Mod,
    "world": api.World,
    "world.tiles": TileMap,
    "world.random": Random,
    "world.camera": CameraControl,
    "draw": api.Draw,
    "stock": api.Stock,
    "game": testing.Game,
}
# These have docstrings too, but serve the game itself and may change. So does most of a Stock.
_INTERNAL = {
    "world": (
        "all_events create create_many make_current memo placed records_and_presence remove stop"
    ),
    "world.tiles": "owner_of_wall restore wall",
}
_OF_STOCK = "every", "level", "may_gain", "total"


def public_members(owner: str) -> list[Entry]:
    """What a mod may use of `world`, `mod` and so on."""
    if owner == "world.level":
        return fields_of_class(api.Level)
    if owner == "stock":
        return [each for each in members_of(api.Stock) if each.name in _OF_STOCK]
    internal = _INTERNAL.get(owner, "").split()
    return [each for each in members_of(OWNERS[owner]) if each.name not in internal]


def exports() -> dict[str, Entry]:
    """All that `game.api` has."""
    imports = [n for n in ast.parse(inspect.getsource(api)).body if isinstance(n, ast.ImportFrom)]
    homes = {each.name: node.module or "" for node in imports for each in node.names}
    found = {}
    for name in api.__all__:
        thing = getattr(api, name)
        is_defined = inspect.isclass(thing) or inspect.isfunction(thing)
        is_ours = is_defined and thing.__module__.startswith("game.")
        found[name] = entry_of(thing.__module__ if is_ours else homes[name], name)
    return found


def api_page(registry: Registry) -> Iterator[str]:
    entries = exports()
    yield "# API reference"
    yield (
        "All that a mod may use; import it from `game.api`. [Modding](modding.md) has the tutorial "
        "and the recipes. `python -m tools.reference` writes this page from the docstrings."
    )
    for owner, kind in OWNERS.items():
        if owner != "game":
            entries.pop(kind.__name__, None)
            yield f"## `{owner if '.' in owner else kind.__name__}`"
            yield entry_of(kind.__module__, kind.__name__).meaning
            yield _listing(public_members(owner), f"{owner}.")

    yield from ("## Systems", "Phases run in this order, and so do the systems within each.")
    systems, jobs = in_running_order(registry.systems), _jobs_of_phases()
    yield "| `Phase` | job | the game's systems |\n| --- | --- | --- |\n" + "\n".join(
        f"| `{phase.name}` | {jobs[phase.name]} | "
        + ", ".join(f"`{each.name}`" for each in systems if each.phase == phase)
        + " |"
        for phase in Phase
    )

    components = sorted(name for name in registry.definitions.components if name in entries)
    yield from ("## Components", "The [level reference](level-reference.md) has their fields.")
    yield ", ".join(f"[`{name}`](level-reference.md#{name.lower()})" for name in components) + "."
    columns = (name for name in components if issubclass(getattr(api, name), api.ColumnComponent))
    yield f"These are column components: {', '.join(f'`{name}`' for name in columns)}."

    groups: dict[str, list[Entry]] = {heading: [] for heading in _GROUPS}
    for name, entry in entries.items():
        if name not in components:
            groups[_group_of(getattr(api, name))].append(_with_fields(entry))
    for heading, introduction in _GROUPS.items():
        yield from (f"## {heading}", introduction, _listing(groups[heading]))

    yield from ("## Testing", "`game.testing` needs no window. A mod's error fails the test.")
    yield _listing(entry_of(testing.__name__, name) for name in ("play", "play_level"))
    yield _listing(public_members("game"), "game.")


_GROUPS = {
    "Events and other values": "An event lasts one tick, so a system sees only those of the "
    "systems before it. Entities are ids, and a `time` is a share of the tick.",
    "Traits": "`mod.add_trait` takes one of these, and its fields.",
    "Functions": "A place is a `Point`, `(x, y)`. Angles are in degrees.",
    "Limits and types": "The limits suit a setting's `high`, and the types annotate kernels.",
}


def _group_of(thing: object) -> str:
    if inspect.isclass(thing) and thing is not Any:
        return "Traits" if issubclass(thing, Trait) else "Events and other values"
    is_function = inspect.isfunction(inspect.unwrap(thing))  # type: ignore[arg-type]
    return "Functions" if is_function else "Limits and types"


def _with_fields(entry: Entry) -> Entry:
    kind = getattr(api, entry.name)
    if not (inspect.isclass(kind) and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"))):
        return entry
    fields = fields_of_class(kind)
    notes = " ".join(f"`{each.name}`: {each.meaning}." for each in fields if each.meaning)
    usage = f"{entry.name}({', '.join(each.usage for each in fields)})"
    return Entry(entry.name, usage, f"{entry.meaning} {notes}".strip())


def _jobs_of_phases() -> dict[str, str]:
    lines = (line.strip().partition(" = ") for line in inspect.getsource(Phase).splitlines())
    return {name: rest.partition("# ")[2] for name, _, rest in lines}


def _listing(entries: Iterable[Entry], prefix: str = "") -> str:
    return "\n".join(
        f"- `{prefix}{each.usage}`: {' '.join(each.meaning.split())}"
        for each in sorted(entries, key=lambda each: each.name.lower())
    )
