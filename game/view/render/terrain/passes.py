"""The terrain's programs, made when they are first needed, and the textures that they share."""

from typing import Any, NamedTuple

from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import NDArray

from game.view.render.shaders import Program

# Texture units; sprites have unit 0.
CELLS, FIELDS, OUTLINES, TILE_PICTURES, PICTURE_SIZES, SHEET, LIGHT_MAP = range(1, 8)
WINDOW, SURFACE, VIEW = range(1, 4)  # bindings of uniform blocks; arcade has 0
_SLOTS = {
    "cells": CELLS,
    "fields": FIELDS,
    "outlines": OUTLINES,
    "tile_pictures": TILE_PICTURES,
    "picture_sizes": PICTURE_SIZES,
    "sheet": SHEET,
    "light_map": LIGHT_MAP,
    "Window": WINDOW,
    "Surface": SURFACE,
    "View": VIEW,
}

_WINDOW, _PAINT = "terrain/window.glsl", ["noise.glsl", "paint.glsl"]
_CELLS, _LAYERS = [_WINDOW, "terrain/cells.vert"], [_WINDOW, "terrain/fields.vert"]
_SPOT, _BANDS = [*_PAINT, _WINDOW, "terrain/spot.glsl"], "terrain/bands.glsl"
_RUNS = ["terrain/view.glsl", "terrain/runs.vert"]
_LIT = ["terrain/view.glsl", "terrain/lit.glsl"]
# The files of the vertex stage, and those that come before NAME.frag. {} is a pattern or a prop.
_STAGES = {
    "exact": (_LAYERS, [_WINDOW, "terrain/outlines.glsl"]),
    "flowing": (_LAYERS, [_WINDOW, "terrain/outlines.glsl"]),
    "rounding": (_LAYERS, ["noise.glsl", _WINDOW]),
    "ground": (_CELLS, [*_SPOT, "patterns/{}.glsl"]),
    "trim": (_CELLS, [*_SPOT, _BANDS]),
    "shadow": (_CELLS, _SPOT),
    "wall": (_CELLS, [*_SPOT, _BANDS, "patterns/{}.glsl"]),
    "props": ([*_PAINT, _WINDOW, "terrain/props.vert"], [*_SPOT, "props/{}.glsl"]),
    "picture": (_CELLS, _SPOT),
    "still": (_RUNS, _LIT),
    "moving": (_RUNS, [*_PAINT, *_LIT, "patterns/{}.glsl"]),
}


class Constants(NamedTuple):
    """Fixed in a program, since a software renderer compiles and runs every branch that is left."""

    covers: int = 0  # which cells, as in cells.vert
    bands: int = 0
    has_lamp: bool = False
    is_dark: bool = False
    has_shore: bool = False
    is_molten: bool = False

    @property
    def source(self) -> str:
        return "\n".join(
            f"const {type(value).__name__} {name.upper()} = {str(value).lower()};"
            for name, value in self._asdict().items()
        )


_USUAL = Constants()


class Passes:
    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx = ctx
        self._programs: dict[tuple[str, str, Constants], Program] = {}
        self._geometry = ctx.geometry(mode=ctx.TRIANGLES)

    def has(self, name: str, variant: str, constants: Constants) -> bool:
        return (name, variant, constants) in self._programs

    def program(self, name: str, variant: str = "", constants: Constants = _USUAL) -> Program:
        if (key := (name, variant, constants)) not in self._programs:
            vertex, fragment = _STAGES[name]
            self._programs[key] = Program.of_files(
                self.ctx,
                vertex,
                [*(file.format(variant) for file in fragment), f"terrain/{name}.frag"],
                _SLOTS,
                constants.source,
            )
        return self._programs[key]

    def draw(self, program: Program, quads: int, job: tuple[int, int, int]) -> None:
        if quads:
            program.set(job=job)
            self._geometry.render(program.linked, vertices=6 * quads)


class Scratch:
    """A texture that is used again and again, and grows as it must."""

    def __init__(self, ctx: ArcadeContext, components: int, dtype: str, is_smooth: bool) -> None:
        self._ctx, self._components, self._dtype = ctx, components, dtype
        self._filter = ctx.LINEAR if is_smooth else ctx.NEAREST
        self.texture = self._new(64, 64)

    def _new(self, width: int, height: int) -> Texture2D:
        edge = self._ctx.CLAMP_TO_EDGE
        return self._ctx.texture(
            (width, height),
            components=self._components,
            dtype=self._dtype,
            filter=(self._filter, self._filter),
            wrap_x=edge,
            wrap_y=edge,
        )

    def make_room(self, width: int, height: int) -> bool:
        """Whether that took a new texture."""
        had_width, had_height = self.texture.size
        if width <= had_width and height <= had_height:
            return False
        self.texture = self._new(max(width, had_width), max(height, had_height))
        return True

    def upload(self, texels: NDArray[Any], unit: int) -> None:
        height, width = texels.shape[:2]
        self.make_room(width, height)
        self.texture.write(texels.tobytes(), viewport=(0, 0, width, height))
        self.texture.use(unit)
