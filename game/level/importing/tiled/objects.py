"""A map's objects become spawns, zones and pictures."""

import re
from collections.abc import Iterable
from math import floor
from typing import Any

from game.level.definitions import Table
from game.level.importing.conversion import overlaid
from game.level.importing.tiled.classes import Classes, plain, with_parts
from game.level.importing.tiled.fitting import look_of, route_along, size_of
from game.level.importing.tiled.model import Layer
from game.level.importing.tiled.properties import (
    Members,
    Reference,
    as_value,
    channels,
    is_colour,
    is_unset,
)
from game.level.importing.tiled.reading import MapReading
from game.level.importing.tiled.shapes import Shape, ShapeReader
from game.level.values import quoted

_COMPONENT = re.compile(r"([A-Z]\w*)(?:\.(\w+))?")
_OWN_WORDS = ("player", "prefab", "tag")


class ObjectReader:
    def __init__(self, reading: MapReading, layers: Iterable[Layer]) -> None:
        self._reading, self._conversion = reading, reading.conversion
        self._classes = Classes(reading.told, reading.conversion.options.more_prefabs)
        reader = ShapeReader(reading)
        self._shapes = [reader.read(each, layer) for layer in layers for each in layer.objects]
        self._by_id = {shape.object.id: shape for shape in self._shapes}
        self._spawns: dict[int, Table] = {}  # by the id() of their shapes
        self._referred_to: set[int] = set()
        self.things: list[Shape] = []  # those that became spawns
        self.pictures: list[Shape] = []  # tiles that only show

    def read(self) -> None:
        others = []
        for shape in (each for each in self._shapes if each.layer.visible):
            spawn = self._chosen(shape)
            if spawn is not None and shape.object.visible:
                self._spawns[id(shape)] = spawn
                self.things.append(shape)
            else:
                others.append((shape, spawn is not None))
        spawns = self._conversion.table["spawn"] = list(self._spawns.values())
        for index, shape in enumerate(self.things):
            self._conversion.lines["spawn", index] = shape.object.line
            self._take_properties(shape, index)
            spawns[index]["at"] = self._reading.cell_at(*shape.box[:2])
        bodies = [each for each in spawns if self._classes.is_body(_prefab_of(each))]
        if bodies and not any(map(_has_player, [*spawns, self._reading.told])):
            bodies[0]["player"] = 1
        for index, shape in enumerate(self.things):
            self._fit(shape, index)
        for shape, is_thing in others:
            if id(shape) not in self._referred_to or not shape.points:
                self._take_other(shape, is_thing)

    def _chosen(self, shape: Shape) -> Table | None:
        own = {name.lower(): value for name, value in shape.properties.items()}
        is_player = "player" in map(plain, shape.labels)
        label, spawn = self._classes.choose(shape.labels, own.get("prefab")) or ("player", None)
        if spawn is None and not is_player:
            return None
        spawn = {"prefab": "walker"} if spawn is None else spawn
        if label and own.get("prefab"):
            self._note(shape, f"left out the prefab {quoted(own['prefab'])} of {{objects}}.")
        if player := own.get("player") or (is_player and spawn.get("player", True)):
            spawn["player"] = _player_number(player)
        if shape.object.rotation % 360:
            spawn["Heading"] = {"degrees": shape.object.rotation % 360}
        name = shape.object.name
        if tag := own.get("tag") or (plain(name) not in (plain(label), "player") and name):
            spawn["tag"] = str(tag)
        return spawn

    def _take_properties(self, shape: Shape, index: int) -> None:
        spawn, optional = self._spawns[id(shape)], self._conversion.optional
        optional.add(("spawn", index, "tag"))
        for name, value in shape.properties.items():
            if is_unset(value) or name.lower() in _OWN_WORDS:
                continue
            is_typed = isinstance(value, Members) and not name[:1].isupper()
            found = _COMPONENT.fullmatch(value.kind if is_typed else name)
            target = self._by_id.get(value) if isinstance(value, Reference) else None
            if target and target.points and not (found and found[2]):
                found = _COMPONENT.fullmatch("Patrol.waypoints")
            whole = as_value(value) if isinstance(value, str) else value
            if found and found[2]:
                self._set(shape, found[1], found[2], value)
            elif found and isinstance(whole, dict):
                spawn.setdefault(found[1], {})
                for field, inner in whole.items():
                    self._set(shape, found[1], field, inner)
            else:
                self._note(shape, f"left out the property {quoted(name)} of {{objects}}.")
                continue
            # An object's own Door.name is meant for this game, so a fault there is an error.
            if not (found[2] and found[0] in shape.object.properties):
                fields = [found[2]] if found[2] else spawn[found[1]] or ()
                optional.add(("spawn", index, found[1]))
                optional.update(("spawn", index, found[1], field) for field in fields)

    def _set(self, shape: Shape, component: str, field: str, value: Any) -> None:
        if is_unset(value):
            return
        fields: Table = {field: as_value(value)}
        target = self._by_id.get(value) if isinstance(value, Reference) else None
        if target and target.points and field != "name":
            self._referred_to.add(id(target))
            route = route_along(target, self._reading)
            fields = route if field == "waypoints" else {field: route["waypoints"]}
        elif isinstance(value, Reference):
            fields[field] = self._name_of(target, field) if target else str(int(value))
        elif is_colour(value) and (component, field) == ("Sprite", "tint"):
            alpha = channels(value)[0]
            fields |= {"opacity": round(alpha / 255, 3)} if alpha < 255 else {}
        spawn = self._spawns[id(shape)]
        known = spawn[component] if isinstance(spawn.get(component), dict) else {}
        spawn[component] = known | {key: each for key, each in fields.items() if key not in known}
        spawn[component][field] = fields[field]

    def _name_of(self, target: Shape, field: str) -> str:
        """What a field that points at an object holds: the name that links the two, or its tag."""
        own, spawn = target.object, self._spawns.get(id(target))
        if spawn is None or field != "name":
            name = own.name or str(own.id)
            return name if spawn is None else str(spawn.setdefault("tag", name))
        parts = with_parts(self._classes.parts_of(_prefab_of(spawn)), spawn)
        for component in (name for name in parts if "name" in parts[name] and name != "Team"):
            given = target.properties.get(f"{component}.name", parts[component]["name"])
            if given != "plain":
                return str(int(given) if isinstance(given, Reference) else given)
            spawn[component] = spawn.get(component, {}) | {"name": str(own.id)}
        return str(own.id)

    def _fit(self, shape: Shape, index: int) -> None:
        """The route, size and picture that it was drawn with."""
        reading, spawn = self._reading, self._spawns[id(shape)]
        parts = with_parts(self._classes.parts_of(_prefab_of(spawn)), spawn)
        is_player = _has_player(spawn)
        is_fixture = parts.get("Collider", {}).get("fills_tile") or is_player
        drawn: Table = {}
        if shape.points and ("Patrol" in parts or (shape.object.polyline and not is_fixture)):
            drawn["Patrol"] = route_along(shape, reading)
            spawn["at"] = reading.cell_at(*shape.points[0])
        elif is_player and shape.object.polyline:
            self._note(shape, "left out the route of {objects}: players go their own way.")
        elif not is_player:
            given = spawn.get("Collider")
            if not (isinstance(given, dict) and given.keys() & {"radius", "width", "height"}):
                drawn = size_of(shape, parts, reading)
            drawn = overlaid(drawn, look_of(shape, spawn, reading))
        for component, fields in drawn.items():
            if isinstance(given := spawn.get(component, {}), dict):
                spawn[component] = fields | given
                extra = fields.keys() - given.keys()
                self._conversion.optional.update(("spawn", index, component, key) for key in extra)

    def _take_other(self, shape: Shape, is_thing: bool) -> None:
        own, label = shape.object, next(iter(shape.labels), "")
        why = self._classes.why_not(label) if label else "no class or name"
        self._conversion.has_unknown_classes |= bool(label and not is_thing)
        if not own.visible:
            self._note(shape, "left out {objects}: hidden.")
        elif shape.art:
            self.pictures.append(shape)
            if label:
                self._note(shape, f"kept only the picture of {{objects}}: {why}.")
        elif shape.is_rectangle and own.name:
            self._add_zone(shape)
            is_meant = plain(label) == "zone" or (
                label == own.name and "when" in self._reading.told
            )
            if not is_meant:
                self._note(shape, f"made a zone of {{objects}}: {why}.")
        else:
            self._note(shape, f"left out {{objects}}: {'text' if own.text else why}.")
            return
        for name in own.properties if own.visible else ():
            self._note(shape, f"left out the property {quoted(name)} of {{objects}}.")

    def _add_zone(self, shape: Shape) -> None:
        """Of the tiles whose centres it holds, and at least one."""
        (x, y, _, _), (width, height) = shape.box, shape.upright_size
        first, last = (
            [floor(each + 1 - 1e-6) for each in self._reading.cell_at(x + across, y + down)]
            for across, down in ((-width / 2, -height / 2), (width / 2, height / 2))
        )
        first = [max(each, 0) for each in first]
        last = [min(pair) for pair in zip(last, self._conversion.tiles.shape[::-1], strict=True)]
        size = [max(end - start, 1) for start, end in zip(first, last, strict=True)]
        zones = self._conversion.table.setdefault("zone", [])
        self._conversion.lines["zone", len(zones)] = shape.object.line
        self._conversion.optional.update([("zone",), ("zone", len(zones))])
        zones.append({"name": shape.object.name, "rect": [*first, *size]})

    def _note(self, shape: Shape, message: str) -> None:
        self._reading.note(shape.object.line, message)


def _prefab_of(spawn: Table) -> str:
    return str(spawn.get("prefab", ""))


def _has_player(table: Table) -> bool:
    """Of a spawn, or of a level with its spawns."""
    spawns = table.get("spawn")
    inner = [each for each in spawns if isinstance(each, dict)] if isinstance(spawns, list) else []
    return any("player" in each for each in [table, *inner])


def _player_number(given: Any) -> Any:
    """Anything else is left for the level's reader to refuse."""
    is_number = given is True or re.fullmatch(r"[0-9]{1,3}(\.0)?", str(given))
    return int(float(given)) if is_number else given
