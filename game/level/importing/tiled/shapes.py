"""A map's objects over their templates, and where each one lies."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.level.definitions import Table
from game.level.importing.tiled.gallery import Art
from game.level.importing.tiled.model import Layer, Object, Template, linked_path, read_linked
from game.level.importing.tiled.reading import MapReading
from game.level.importing.tiled.tilesets import FoundTile, Tilesets
from game.util.trig import direction

Pair = tuple[float, float]


class Box(NamedTuple):
    """In Tiled's px. Its size is that before the object's rotation."""

    x: float  # its centre
    y: float
    width: float
    height: float


@dataclass
class Shape:
    object: Object
    layer: Layer
    found: FoundTile | None  # if it is a tile
    art: Art | None
    inherited: Table  # the properties of its class and its tile

    @cached_property
    def properties(self) -> Table:
        return self.inherited | self.object.properties

    @property
    def labels(self) -> list[str]:
        """The words that may say what it is, the weightiest first."""
        own, tile = self.object, self.found and self.found.tile
        words = [own.class_, own.type, own.name, *([tile.class_, tile.type] if tile else [])]
        return [word for word in words if word]

    @property
    def is_rectangle(self) -> bool:
        own = self.object
        is_other = own.gid or own.ellipse or own.capsule or own.text or self.points
        return bool(own.width > 0 and own.height > 0 and not is_other)

    @cached_property
    def points(self) -> list[Pair]:
        """Of a polyline or a polygon, on the map."""
        return [self._on_map(at.x, at.y) for at in self.object.polyline or self.object.polygon]

    @cached_property
    def box(self) -> Box:
        """A shape hangs from its top left, and a tile stands on its bottom left."""
        own, tileset = self.object, self.found and self.found.tileset
        if points := own.polyline or own.polygon:
            xs, ys = [at.x for at in points], [at.y for at in points]
            centre = self._on_map((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
            return Box(*centre, max(xs) - min(xs), max(ys) - min(ys))
        natural = self.art.region[2:] if self.art else (0, 0)
        width, height = own.width or natural[0], own.height or natural[1]
        anchor = tileset.objectalignment if tileset else "unspecified"
        if anchor == "unspecified":
            anchor = "bottomleft" if own.gid else "topleft"
        across = (("left" in anchor) - ("right" in anchor)) * width / 2
        down = (("top" in anchor) - ("bottom" in anchor)) * height / 2
        if self.found and self.art:
            (width, height), (right, lower) = fitted(self.found, self.art, width, height)
            across, down = across + right, down + lower
        return Box(*self._on_map(across, down), width, height)

    @property
    def upright_size(self) -> Pair:
        """Of the upright box round it."""
        cos, sin = map(abs, direction(self.object.rotation))
        _, _, width, height = self.box
        return width * cos + height * sin, width * sin + height * cos

    def _on_map(self, across: float, down: float) -> Pair:
        own, (cos, sin) = self.object, direction(self.object.rotation)
        return (
            self.layer.offsetx + own.x + across * cos - down * sin,
            self.layer.offsety + own.y + across * sin + down * cos,
        )


def fitted(found: FoundTile, art: Art, width: float, height: float) -> tuple[Pair, Pair]:
    """The size of a tile that is drawn into a box, and its tileset's offset at that size."""
    across, down = width / art.region[2], height / art.region[3]
    if found.tileset.fillmode == "preserve-aspect-fit":
        across = down = min(across, down)
    offset = found.tileset.tileoffset
    size = art.region[2] * across, art.region[3] * down
    return size, (offset.x * across, offset.y * down) if offset else (0, 0)


class ShapeReader:
    def __init__(self, reading: MapReading) -> None:
        self._reading = reading
        self._templates: dict[str, tuple[Object, FoundTile | None]] = {}

    def read(self, given: Object, layer: Layer) -> Shape:
        project, (whole, found) = self._reading.project, self._over_template(given)
        kinds = [whole.class_, whole.type, *([found.tile.class_, found.tile.type] if found else [])]
        inherited = project.defaults(next(filter(None, kinds), ""))
        inherited = inherited | (found.tile.properties if found else {})
        inherited = {name: project.filled(value) for name, value in inherited.items()}
        whole.properties = {name: project.filled(each) for name, each in whole.properties.items()}
        return Shape(whole, layer, found, found and self._reading.gallery.art_of(found), inherited)

    def _over_template(self, given: Object) -> tuple[Object, FoundTile | None]:
        path, own_tile = self._reading.path, self._reading.tilesets.find(given.gid)
        if not given.template:
            return given, own_tile
        if given.template not in self._templates:
            file = linked_path(path, given.template)
            template = read_linked(Template, file, path, given.line)
            tilesets = Tilesets(file, [template.tileset] if template.tileset else [])
            found = tilesets.find(template.object.gid)
            self._templates[given.template] = template.object, found
            self._reading.conversion.files += [file, *tilesets.files]
        base, found = self._templates[given.template]
        own = {name: getattr(given, name) for name in given.model_fields_set}
        own["properties"] = base.properties | given.properties
        return base.model_copy(update=own), own_tile or (found and found._replace(line=given.line))
