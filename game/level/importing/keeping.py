"""Importing over a level: what its maker added to it stays."""

from game.level.definitions import Table
from game.level.importing.conversion import overlaid

_OF_THE_MAP = (
    "format",
    "own_tiles_from",
    "tiles",
    "flips",
    "size",
    "map",
    "solid_layers",
    "classes",
)
_MAY_BE_EDITED = ("tile", "spawn", "legend")  # an edit of these cannot be told from the last import


def additions(old: Table) -> Table:
    """The parts of a level that no import wrote."""
    added = {key: value for key, value in old.items() if key not in (*_OF_THE_MAP, *_MAY_BE_EDITED)}
    added.pop("tile_size", None)
    if isinstance(images := added.get("images"), dict):
        added["images"] = {
            name: each for name, each in images.items() if not name.startswith("tiled_")
        }
    if isinstance(layers := added.get("layer"), dict):
        added["layer"] = {
            name: each
            for name, each in layers.items()
            if not (isinstance(each, dict) and each.get("ground"))
        }
    return {key: value for key, value in added.items() if value != {}}


def with_additions(new: Table, added: Table) -> Table:
    """Where both speak, the map has its way."""
    table = overlaid(added, new)
    if isinstance(added.get("layer"), dict):  # over the map's own, as they were
        table["layer"] = new.get("layer", {}) | added["layer"] | new.get("layer", {})
    if isinstance(added.get("zone"), list) and "zone" in new:
        names = [zone["name"] for zone in new["zone"]]
        own = [each for each in added["zone"] if isinstance(each, dict)]
        table["zone"] = new["zone"] + [zone for zone in own if zone.get("name") not in names]
    return {key: table[key] for key in (*new, *added)}


def loses_edits(old: Table, new: Table) -> bool:
    """Whether the old level has things or ground that the new one lacks."""
    return any(old.get(key) and old[key] != new.get(key) for key in (*_MAY_BE_EDITED, "classes"))
