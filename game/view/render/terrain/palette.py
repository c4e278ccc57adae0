"""How each kind of tile on a map is painted."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from math import atan2, cos, pi, sin
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Buffer
from numpy.typing import NDArray

from game.level.themes import Theme
from game.physics.tilemap import TileKind
from game.view.render.pictures import Pictures
from game.view.render.terrain.surfaces import Band, Surface, channels, surfaces
from game.view.render.terrain.tile_pictures import TilePictures

_MOST_RAGGED_HARM = 0.03  # paces
_LEDGE = Band((0.0, 0.12), "#10121ab0")  # the edge of a floor that a level has made solid


class Role(IntEnum):
    """In the order of painting."""

    FLOWING = 0
    HARMFUL = 1  # flowing, but it takes in the whole of every tile
    SQUARE = 2
    BED = 3  # flat, yet solid: the sea, or the grass behind a barrier
    RAIL = 4
    WALL = 5


class Coat(NamedTuple):
    """Tiles that are painted as one shape."""

    role: Role
    rank: int
    name: str
    heading: tuple[float, float]

    @property
    def surface(self) -> Surface:
        surface = surfaces()[self.name]
        if self.role == Role.HARMFUL:
            return replace(surface, ragged=min(surface.ragged, _MOST_RAGGED_HARM))
        if self.role == Role.BED and not surface.props:
            return replace(surface, bands=(_LEDGE,), ragged=0.0)
        return surface


def surface_name(kind: TileKind, theme: Theme, pictures: Pictures) -> str | None:
    """None if the tile has a picture that is not one of the game's own tiles."""
    name = kind.image.removeprefix("tile_")
    if not pictures.has(kind.image):
        name = _suggested_by(kind)
    elif not (kind.image.startswith("tile_") and pictures.is_built_in(kind.image)):
        return None
    name = theme.surfaces.get(name, name)
    return (kind.blocks and surfaces()[name].when_solid) or name


def _suggested_by(kind: TileKind) -> str:
    """A tile without a picture looks like what it does."""
    suggestions = {
        "block": kind.blocks,
        "lava": kind.damage,
        "conveyor_right": kind.push_x or kind.push_y,
        "ice": kind.friction,
        "mud": kind.speed_scale < 1,
    }
    return next((name for name, fits in suggestions.items() if fits), "plain")


def _coats_of(kind: TileKind, name: str | None) -> tuple[Coat | None, Coat | None]:
    """Its ground and its wall."""
    if name is None:
        return None, None
    surface = surfaces()[name]
    if surface.rail_on:
        return _coat(Role.BED, surface.rail_on, kind), _coat(Role.RAIL, name, kind)
    if surface.height:
        return None, _coat(Role.WALL, name, kind)
    walked_on = Role.HARMFUL if kind.damage else Role.SQUARE if surface.is_square else Role.FLOWING
    return _coat(Role.BED if kind.blocks else walked_on, name, kind), None


def _coat(role: Role, name: str, kind: TileKind) -> Coat:
    heading = surfaces()[name].heading
    if surfaces()[name].moves and (kind.push_x or kind.push_y):
        angle = round(atan2(kind.push_y, kind.push_x) * 4 / pi) * pi / 4  # so that coats are few
        heading = round(cos(angle), 4), round(sin(angle), 4)
    return Coat(role, list(surfaces()).index(name), name, heading)


class Palette:
    """Its arrays go by a tile's index. Coats and pictures count from 1, and 0 is none.

    Three indexes follow the map's own: the wall round the map, what lies beyond, and nothing.
    """

    def __init__(
        self, ctx: ArcadeContext, kinds: Sequence[TileKind], theme: Theme, pictures: Pictures
    ) -> None:
        self.rim, self.beyond, self.nothing = range(len(kinds), len(kinds) + 3)
        names = [surface_name(kind, theme, pictures) for kind in kinds]
        names += [theme.surfaces.get("block", "block"), theme.beyond, None]
        kinds = [*kinds, TileKind(solid=True), TileKind(solid=True), TileKind()]
        pairs = list(map(_coats_of, kinds, names))
        self.coats = dict(enumerate(sorted({each for pair in pairs for each in pair if each}), 1))
        self.surfaces = {number: coat.surface for number, coat in self.coats.items()}
        number_of = {coat: number for number, coat in self.coats.items()}
        numbers = [[number_of[coat] if coat else 0 for coat in pair] for pair in pairs]
        self.ground, self.wall = np.array(numbers, np.uint32).T.copy()
        self.is_solid = np.array([kind.blocks for kind in kinds])
        self.push = np.array([(kind.push_x, kind.push_y) for kind in kinds], np.float32)
        self.moves = np.array([bool(ground and ground.surface.moves) for ground, _ in pairs])
        self.spills = np.array([bool(ground and ground.role != Role.SQUARE) for ground, _ in pairs])
        glows = [(ground and ground.surface.glow) or "#000000" for ground, _ in pairs]
        self.glow = np.array([channels(f"{glow}00") for glow in glows], np.float32)
        lamps = [(wall and wall.surface.lamp) or "#000000" for _, wall in pairs]
        self.lamp = np.array([int(lamp[1:], 16) for lamp in lamps])

        images = ["" if name else kind.image for kind, name in zip(kinds, names, strict=True)]
        self.own = TilePictures(ctx, pictures, list(dict.fromkeys(filter(None, images))))
        self.picture = np.array([self.own.number_of.get(image, 0) for image in images], np.uint32)
        self._swatches = [
            f"tile_{name}" if name else image for name, image in zip(names, images, strict=True)
        ]
        self._pictures = pictures
        self._ctx = ctx
        self._blocks: dict[int, Buffer] = {}

    @cached_property
    def colours(self) -> NDArray[np.uint8]:
        """Of each tile, as seen from afar."""
        pictures = self._pictures
        means = [
            pictures.full_size(name, 1).getpixel((0, 0)) if name else (0, 0, 0, 0)
            for name in self._swatches
        ]
        return np.array(means, np.uint8)

    def block(self, number: int) -> Buffer:
        """A coat's uniforms."""
        if number not in self._blocks:
            coat = self.coats[number]
            values = np.array(coat.surface.uniforms(coat.heading), np.float32)
            self._blocks[number] = self._ctx.buffer(data=values.tobytes())
        return self._blocks[number]
