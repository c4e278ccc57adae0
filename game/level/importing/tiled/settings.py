"""A map's own properties become its level's settings, goal, prefabs and rules."""

from contextlib import suppress
from math import ceil
from typing import Any

from game.ecs.fields import settings_of
from game.level.definitions import Table
from game.level.importing.conversion import overlaid
from game.level.importing.tiled.properties import as_field, is_unset
from game.level.importing.tiled.reading import MapReading
from game.level.model import Settings
from game.level.values import quoted

_OF_THE_CONVERSION = ("format", "floor", "own_tiles_from")
_TABLES = ("goal", "prefabs", "classes")
_BODY = 20  # px across, as the walker and the car are
_MOST_PARTS = 6  # of a name such as prefabs.guard.Patrol.speed


def take_settings(reading: MapReading) -> None:
    conversion, line, unknown = reading.conversion, reading.map.line, []
    given: Table = {}
    for name, value in reading.project.properties_of(reading.map).items():
        first, *rest = name.split(".", _MOST_PARTS)
        key, field = first.lower(), settings_of(Settings).get(first.lower())
        is_setting = (field or key == "when") and not rest and key not in _OF_THE_CONVERSION
        value = as_field(field, value) if not is_unset(value) else {}
        for part in reversed(rest):
            value = {part: value}
        if is_setting or (key in _TABLES and isinstance(value, dict)):
            given = overlaid(given, {key: value})
        else:
            unknown.append(name)
    if unknown:
        conversion.warn(line, f"left out the map's properties {listed(unknown)}.")
    for key, value in given.items():
        inner = [(key, each) for each in value] if key in _TABLES else []
        conversion.optional.update([(key,), *inner])
    reading.told = overlaid(overlaid(conversion.options.kept, given), conversion.options.level)
    given.pop("classes", None)
    # Objects' sizes are worked out from it, so it cannot wait for the level's reader.
    size = conversion.options.tile_size or reading.told.get("tile_size")
    if "tile_size" in given and not _is_tile_size(given.pop("tile_size")):
        conversion.warn(line, "left out the map's tile_size, which is a number from 1 to 1,024.")
    conversion.optional -= {("tile_size",), ("mods",)}
    conversion.table |= given | ({"tile_size": size} if _is_tile_size(size) else {})


def offer_scaling(reading: MapReading) -> None:
    conversion, side = reading.conversion, reading.map.tilewidth
    if side > _BODY or conversion.options.tile_size or "tile_size" in reading.told:
        return
    fitting = side * ceil(Settings.tile_size / side)
    message = (
        f"a body is {_BODY} px across, and does not fit between walls {side} px apart. Scale the "
        f"map with tile_size = {fitting}, in the level or as the map's property, or import it "
        f"with --tile-size {fitting}."
    )
    if any(kind.get("solid") for kind in conversion.table["tile"].values()):
        conversion.warn(reading.map.line, message)
    else:
        conversion.remarks.append(f"A{message[1:]}")


def _is_tile_size(value: Any) -> bool:
    about = settings_of(Settings)["tile_size"].about
    with suppress(TypeError):
        return bool(about.low <= value <= about.high) and not isinstance(value, bool)
    return False


def listed(names: list[str]) -> str:
    return ", ".join(map(quoted, names[:12])) + (
        f" and {len(names) - 12} more" if names[12:] else ""
    )
