"""The parts of Tiled's formats that a level can use.

pytiled-parser is not used: it unpacks layers and opens linked files without any bound, fails on
files from older versions of Tiled, and keeps no line numbers.
"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from game.level.definitions import Table
from game.level.importing.tiled.documents import read_document
from game.level.importing.tiled.properties import by_name
from game.level.values import quoted
from game.util import limits
from game.util.files import FileError

Pixels = Annotated[float, Field(ge=-limits.DISTANCE, le=limits.DISTANCE)]
Count = Annotated[int, Field(ge=0, lt=2**32)]
Index = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Colour = Annotated[str, Field(pattern=r"^(#?([0-9a-fA-F]{2})?[0-9a-fA-F]{6})?$")]  # [AA]RRGGBB


def _as_list(tiles: Any) -> Any:
    """Tiled before 1.2 keyed a tileset's tiles by their ids."""
    if not isinstance(tiles, dict):
        return tiles
    return [tile | {"id": key} for key, tile in tiles.items() if isinstance(tile, dict)]


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True, coerce_numbers_to_str=True)

    line: int = Field(1, alias="_line")
    name: str = ""
    type: str = ""
    class_: str = Field("", alias="class")
    properties: Annotated[dict[str, Any], BeforeValidator(by_name)] = {}

    def property(self, name: str) -> Any:
        """Its value whatever the capitals of its name, or None."""
        return next((value for key, value in self.properties.items() if key.lower() == name), None)

    def says_solid(self) -> bool | None:
        said = [self.property(name) for name in ("solid", "collides")]
        words = [str(value).strip().lower() for value in said if value is not None]
        return any(word in ("true", "yes", "1", "1.0") for word in words) if words else None


class Point(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    x: Pixels = 0.0
    y: Pixels = 0.0


class Frame(BaseModel):
    model_config = ConfigDict(defer_build=True)

    tileid: Count = 0
    duration: Count = 0  # ms


class Tile(Part):
    id: Count
    image: str = ""
    x: Count = 0  # these four cut a region from the image
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[Frame] = []
    objectgroup: Any = None


class Tileset(Part):
    firstgid: Count = 1
    source: str = ""
    image: str = ""
    transparentcolor: str = Field("", pattern=r"^(#?[0-9a-fA-F]{6})?$")
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    columns: Count = 0
    tiles: Annotated[list[Tile], BeforeValidator(_as_list)] = []
    tileproperties: dict[str, Any] = {}  # before Tiled 1.2
    objectalignment: str = "unspecified"
    tileoffset: Point | None = None
    tilerendersize: str = "tile"
    fillmode: str = "stretch"


class Object(Part):
    id: Count = 0
    x: Pixels = 0.0
    y: Pixels = 0.0
    width: Pixels = 0.0
    height: Pixels = 0.0
    rotation: Pixels = 0.0
    gid: Count = 0
    visible: bool = True
    template: str = ""
    opacity: float = 1.0
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []
    text: Any = None


class Template(Part):
    object: Object
    tileset: Tileset | None = None


class Chunk(Part):
    x: Index = 0
    y: Index = 0
    width: Count = 0
    height: Count = 0
    data: Any = None


class Layer(Chunk):
    visible: bool = True
    offsetx: Pixels = 0.0
    offsety: Pixels = 0.0
    encoding: str = ""
    compression: str = ""
    opacity: float = 1.0
    tintcolor: Colour = ""
    parallaxx: Pixels = 1.0
    parallaxy: Pixels = 1.0
    mode: str = "normal"  # of blending
    draworder: str = "topdown"
    image: str = ""
    transparentcolor: Colour = ""
    repeatx: bool = False
    repeaty: bool = False
    chunks: list[Chunk] = []
    objects: list[Object] = []
    layers: list["Layer"] = []


class Map(Part):
    orientation: str = "orthogonal"
    infinite: bool = False
    width: Count
    height: Count
    tilewidth: int = Field(ge=1, le=limits.DISTANCE)
    tileheight: int = Field(ge=1, le=limits.DISTANCE)
    renderorder: str = "right-down"
    backgroundcolor: Colour = ""
    parallaxoriginx: Pixels = 0.0
    parallaxoriginy: Pixels = 0.0
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


P = TypeVar("P", bound=Part)


def read_part(kind: type[P], path: Path) -> P:
    document, expected = read_document(path), kind.__name__.lower()
    if document.get("type", expected) != expected:
        found = document["type"] if document["type"] in ("map", "tileset", "template") else "file"
        raise FileError(path, f"this {found} is not a Tiled {expected}.", document["_line"])
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        raise _first_fault(path, document, error) from error


def read_linked(kind: type[P], file: Path, owner: Path, line: int) -> P:
    """A tileset or a template. Its faults are reported at the line that names it."""
    try:
        if not is_file(file):
            raise FileError(file, "there is no such file.")
        return read_part(kind, file)
    except FileError as error:
        raise FileError(owner, f"its {kind.__name__.lower()} {error}", line) from error


def linked_path(owner: Path, name: str) -> Path:
    return owner.parent / name.replace("\\", "/")


def is_file(path: Path) -> bool:
    """False too for a name that no file could have, and for a pipe, on which reading would hang."""
    try:
        return path.is_file()
    except OSError:
        return False


def _first_fault(path: Path, document: Table, error: ValidationError) -> FileError:
    fault = error.errors()[0]
    node: Any = document
    line = document["_line"]
    for step in fault["loc"]:
        with suppress(LookupError, TypeError):
            node = node[step]
            line = node["_line"]
    name = next(step for step in reversed(fault["loc"]) if isinstance(step, str))
    if fault["type"] == "missing":
        return FileError(path, f"{name} is missing here.", line)
    complaint = fault["msg"].replace("Input should", "must")
    return FileError(path, f"{name} {complaint}, not {quoted(fault['input'])}.", line)
