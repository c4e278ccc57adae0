"""A map's objects become spawns."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from game.level.definitions import Table, asset_tables
from game.level.importing.conversion import Conversion
from game.level.importing.tiled.layers import Flattened
from game.level.importing.tiled.model import Layer, Map, Object, Template, linked_path, read_linked
from game.level.importing.tiled.tilesets import FoundTile, Tilesets
from game.level.values import quoted
from game.util.trig import direction

_PREFABS = "prefabs/*.toml"
_COMPONENT_FIELD = re.compile(r"([A-Z]\w*)\.(\w+)")


class ObjectReader:
    def __init__(
        self, path: Path, tiled: Map, tilesets: Tilesets, mods_prefabs: Collection[str]
    ) -> None:
        self._path, self._map, self._tilesets = path, tiled, tilesets
        self._prefabs = {_plain(name): name for name in (*asset_tables(_PREFABS), *mods_prefabs)}
        self._templates: dict[str, tuple[Object, FoundTile | None]] = {}

    def add_spawns(self, layers: Iterable[Layer], flat: Flattened, conversion: Conversion) -> None:
        spawns: list[Table] = conversion.table.setdefault("spawn", [])
        left_out: dict[str, list[int]] = defaultdict(list)  # their lines, by the reason
        for layer in layers:
            for given in layer.objects:
                thing, found = self._complete(given)
                labels = [thing.class_, thing.type, thing.name]
                labels += [found.tile.class_, found.tile.type] if found else []
                spawn = self._spawn(thing, [_plain(label) for label in labels])
                if spawn and thing.visible:
                    conversion.lines["spawn", len(spawns)] = given.line
                    spawns.append(spawn | {"at": self._cell(thing, found, layer, flat)})
                elif spawn:
                    left_out["hidden"].append(given.line)
                elif label := next(filter(None, labels), ""):
                    left_out[f"{quoted(label)} is not a prefab"].append(given.line)
                else:
                    left_out["no class or name"].append(given.line)
        conversion.left_out_objects = bool(left_out)
        for reason, lines in left_out.items():
            conversion.warn(
                lines[0], f"left out {len(lines)} object{'s' * bool(lines[1:])}: {reason}."
            )
        bodies = [spawn for spawn in spawns if _is_body(spawn["prefab"])]
        if bodies and not any("player" in spawn for spawn in spawns):
            bodies[0]["player"] = 1

    def _complete(self, thing: Object) -> tuple[Object, FoundTile | None]:
        """The object over its template, and its tile if it is one."""
        if not thing.template:
            return thing, self._tilesets.find(thing.gid)
        if thing.template not in self._templates:
            file = linked_path(self._path, thing.template)
            template = read_linked(Template, file, self._path, thing.line)
            tilesets = Tilesets(file, [template.tileset] if template.tileset else [])
            self._templates[thing.template] = template.object, tilesets.find(template.object.gid)
        base, found = self._templates[thing.template]
        own = {name: getattr(thing, name) for name in thing.model_fields_set}
        own["properties"] = base.properties | thing.properties
        return base.model_copy(update=own), self._tilesets.find(thing.gid) or found

    def _spawn(self, thing: Object, labels: list[str]) -> Table | None:
        prefab = next((self._prefabs[label] for label in labels if label in self._prefabs), None)
        if not prefab and "player" not in labels:
            return None
        spawn: Table = {"prefab": prefab or "walker"}
        if player := thing.property("player") or "player" in labels:
            spawn["player"] = _player_number(player)
        if thing.rotation % 360:
            spawn["Heading"] = {"degrees": thing.rotation % 360}
        for name, value in thing.properties.items():
            if field := _COMPONENT_FIELD.fullmatch(name):
                spawn.setdefault(field[1], {})[field[2]] = value
        return spawn

    def _cell(
        self, thing: Object, found: FoundTile | None, layer: Layer, flat: Flattened
    ) -> list[float]:
        """Of its centre. A shape hangs from its top left, and a tile stands on its bottom left."""
        anchor = found.tileset.objectalignment if found else "unspecified"
        if anchor == "unspecified":
            anchor = "bottomleft" if thing.gid else "topleft"
        across = (("left" in anchor) - ("right" in anchor)) * thing.width / 2
        down = (("top" in anchor) - ("bottom" in anchor)) * thing.height / 2
        cos, sin = direction(thing.rotation)
        x = layer.offsetx + thing.x + across * cos - down * sin
        y = layer.offsety + thing.y + across * sin + down * cos
        cell = x / self._map.tilewidth - flat.left, y / self._map.tileheight - flat.top
        rounded = [round(each - 0.5, 6) for each in cell]
        return [int(each) if each.is_integer() else each for each in rounded]


def _player_number(given: Any) -> Any:
    """Anything else is left for the level's reader to refuse."""
    is_number = given is True or re.fullmatch(r"[0-9]{1,3}(\.0)?", str(given))
    return int(float(given)) if is_number else given


def _plain(label: str) -> str:
    """So that "Golden Apple" names golden_apple."""
    return re.sub(r"[\s_-]", "", label).lower()


def _is_body(prefab: str) -> bool:
    parent = asset_tables(_PREFABS).get(prefab, {}).get("extends")
    return parent == "playable" or (parent is not None and _is_body(parent))
