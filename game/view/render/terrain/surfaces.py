"""The built-in looks of ground and walls, as assets/themes/surfaces declares them."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import pydantic

from game.level.definitions import asset_tables

Colour = str  # "#rrggbb", or "#rrggbbaa"
_COLOURS, _PROP_COLOURS, _BANDS = 6, 3, 4  # as many as paint.glsl has room for


@dataclass(frozen=True)
class Band:
    """Trim, between two depths inside the outline. A negative depth is outside it."""

    depths: tuple[float, float]  # paces
    colour: Colour  # with an alpha of 00 it is added, as a glow
    dash_colour: Colour = ""
    dash: float = 1.0  # paces
    fades: Literal["outwards", "inwards", ""] = ""


@dataclass(frozen=True)
class Props:
    """Things scattered over solid tiles, well away from their edge."""

    shape: str  # a file of shaders/props
    share: float  # of the tiles
    radii: tuple[float, float]  # paces
    colours: tuple[Colour, ...]


@dataclass(frozen=True)
class Surface:
    pattern: str  # a file of shaders/patterns, which says what its colours and its number mean
    colours: tuple[Colour, ...]
    number: float = 0.0
    ragged: float = 0.0  # paces that its edge wanders
    bands: tuple[Band, ...] = ()
    props: Props | None = None
    glow: Colour = ""  # the light that it sheds round it
    # Ground:
    is_square: bool = False  # its outline follows the tiles, as a carpet's does
    moves: bool = False
    heading: tuple[float, float] = (1.0, 0.0)  # unless the tile pushes another way
    shore: float = 0.0  # paces from solid tiles at which its bands also run; 0 for not at all
    when_solid: str = ""  # another surface, for tiles that nobody walks on
    # Walls:
    height: float = 0.0  # paces of its side that show
    side: Colour = "#000000"
    lamp: Colour = ""  # of the lanterns along its side
    rail_on: str = ""  # it is only a rail along the edge, with this ground behind it

    def uniforms(self, heading: tuple[float, float]) -> list[float]:
        """The block `Surface` of paint.glsl."""
        props = self.props or Props("", 0.0, (0.0, 0.0), ())
        values = [*_padded(self.colours, _COLOURS), *channels(self.side)[:3], self.height]
        values += [self.ragged, self.number, *heading, *channels(self.glow or "#00000000")]
        values += channels(self.lamp or "#00000000")
        values += [props.share, *props.radii, self.shore]
        values += _padded(props.colours, _PROP_COLOURS)
        unused = Band((8.0, 9.0), "#00000000")
        for band in (*self.bands, *[unused] * _BANDS)[:_BANDS]:
            values += [*band.depths, band.dash, {"outwards": 1, "inwards": -1, "": 0}[band.fades]]
            values += _ink(band.colour) + _ink(band.dash_colour or band.colour)
        return values


def channels(colour: Colour) -> list[float]:
    """Red, green, blue and alpha, from 0 to 1."""
    return [byte / 255 for byte in bytes.fromhex(f"{colour[1:]}ff")[:4]]


def _ink(colour: Colour) -> list[float]:
    *rgb, alpha = channels(colour)
    return [*(each * (alpha or 1) for each in rgb), alpha]


def _padded(colours: tuple[Colour, ...], count: int) -> list[float]:
    return [value for each in (*colours, *["#000000"] * count)[:count] for value in channels(each)]


@cache
def surfaces() -> dict[str, Surface]:
    """By name, lowest first: where two grounds meet, the later one is laid over the other."""
    tables = dict(asset_tables("themes/surfaces/*.toml"))
    for name, table in tables.items():
        tables[name] = tables.get(table.get("like", ""), {}) | table
    return pydantic.TypeAdapter(dict[str, Surface]).validate_python(tables)
