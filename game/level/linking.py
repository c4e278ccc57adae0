"""A level whose `map` is in another file: the two tables become one."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from game.ecs.fields import settings_of
from game.level.definitions import Table
from game.level.images import is_inside
from game.level.importing.conversion import overlaid
from game.level.problems import Place
from game.level.values import merged, quoted
from game.physics.tilemap import TileKind

_OWN_KEYS = ("map", "classes", "solid_layers")  # which are spent once the map is read
_JOINED = ("spawn", "zone", "when")


def faults_of_link(level: Table, folder: Path) -> Iterator[tuple[Place, str]]:
    name, layers, classes = level["map"], level.get("solid_layers", []), level.get("classes", {})
    if not isinstance(name, str) or not name:
        yield ("map",), f'map is a file\'s name, such as "cave.tmx", not {quoted(name)}.'
    elif not is_inside(folder, map_file(level, folder)):
        yield (
            ("map",),
            f"{quoted(name)} is outside the level's folder. Put the map in it or below it.",
        )
    elif meant := _spelt_otherwise(map_file(level, folder)):
        yield ("map",), f"there is no map {quoted(name)}. Did you mean {quoted(meant)}?"
    for key in ("tiles", "size", "flips"):
        if key in level:
            yield (key,), f"this level has a map, so it cannot have {key} too. Delete one of them."
    if not isinstance(layers, list) or not all(isinstance(each, str) for each in layers):
        yield ("solid_layers",), f'solid_layers is a list like ["Walls"], not {quoted(layers)}.'
    if not isinstance(classes, dict):
        yield ("classes",), 'classes is a table: under [classes], write lines like Coin = "apple".'
        return
    for key, meaning in classes.items():
        if not isinstance(meaning, str | dict):
            yield (
                ("classes", key),
                f"a class means a prefab or a {{ table }}, not {quoted(meaning)}.",
            )


def map_file(level: Table, folder: Path) -> Path:
    name: str = level["map"]
    return folder / name.replace("\\", "/")


def _spelt_otherwise(file: Path) -> str:
    """If it is missing, the name beside it that was likeliest meant."""
    with suppress(OSError, ValueError):
        if not file.exists():
            names = {e.name.lower(): e.name for e in file.parent.iterdir() if e.suffix != ".toml"}
            for close in get_close_matches(file.name.lower(), names, n=1, cutoff=0.8):
                return names[close]
    return ""


def linked_table(level: Table, of_map: Table) -> Table:
    """The level's own values stand over the map's, and its lists' items come first."""
    own = {key: value for key, value in level.items() if key not in _OWN_KEYS}
    table = overlaid(of_map, own)
    for key in _JOINED:
        if isinstance(own.get(key), list) and isinstance(of_map.get(key), list):
            table[key] = own[key] + of_map[key]
    if isinstance(own.get("legend"), dict):
        table["legend"] = of_map.get("legend", {}) | own["legend"]
    for number, kind in own["tile"].items() if isinstance(own.get("tile"), dict) else ():
        if isinstance(kind, dict) and kind.keys() <= settings_of(TileKind).keys():
            table["tile"][number] = merged(TileKind, of_map.get("tile", {}).get(number, {}), kind)
    return table


def place_in_map(level: Table, of_map: Table, place: Place) -> Place | None:
    """Where a place of the linked table is in the map's, unless it is the level's own."""
    if place[1:] and place[0] in _JOINED and isinstance(place[1], int):
        own = level.get(str(place[0]))
        index = place[1] - (len(own) if isinstance(own, list) else 0)
        return (place[0], index, *place[2:]) if index >= 0 else None
    return place if depth_in(of_map, place) > depth_in(level, place) else None


def depth_in(node: Any, place: Place) -> int:
    """How many steps of the place the table has."""
    for depth, step in enumerate(place):
        if not isinstance(node, dict) or step not in node:
            return depth
        node = node[step]
    return len(place)
