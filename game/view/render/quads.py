"""Drawing any number of quads with one instanced call."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription

from game.engine.quads import FORM, IMAGE, SHADOW, Quads
from game.util.folders import ASSETS
from game.view.render.shaders import Program, blend

_SWARM = 300  # quads
View = tuple[float, float, float, float]  # the centre, and clip-space units a pixel


class QuadProgram:
    """For the interface: 13 numbers a quad, as quad.vert takes them."""

    def __init__(self, ctx: ArcadeContext, fragment_shader: str) -> None:
        shaders = ASSETS / "shaders"
        program = ctx.load_program(
            vertex_shader=shaders / "quad.vert", fragment_shader=shaders / fragment_shader
        )
        self._attach(ctx, Program(program), "4f 1f 4f 4f", ["box", "angle", "source", "colour"])

    def _attach(self, ctx: ArcadeContext, program: Program, formats: str, names: list[str]) -> None:
        self._ctx, self.program = ctx, program
        self._buffer = ctx.buffer(reserve=13 * 16 * 4, usage="stream")
        layout = BufferDescription(self._buffer, formats, names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def draw(self, quads: Quads, view: View, is_opaque: bool = False) -> None:
        if not len(quads):
            return
        self._buffer.orphan(quads.nbytes)
        self._buffer.write(quads.data.cast("B"))
        self.program.set(view=view)
        blend(self._ctx, None if is_opaque else (self._ctx.ONE, self._ctx.ONE_MINUS_SRC_ALPHA))
        self._geometry.render(self.program.linked, vertices=4, instances=len(quads))


class _FormsProgram(QuadProgram):
    def __init__(self, ctx: ArcadeContext, is_plain: bool) -> None:
        forms, defines = "sprites/forms.glsl", f"const bool IS_PLAIN = {str(is_plain).lower()};"
        stages = [forms, "sprites/sprite.vert"], [forms, "sprites/sprite.frag"]
        names = ["box", "look", "finish", "extra"]
        self._attach(ctx, Program.of_files(ctx, *stages, {}, defines), "4f 4f 4f 4f", names)


class SpriteProgram:
    """For sprites and drawings: the quads of game.engine.quads.

    A software renderer pays for every branch of a shader, so a swarm of pictures without shadows
    goes through one that has no others.
    """

    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = cache(partial(_FormsProgram, ctx))

    def draw(
        self, quads: Quads, view: View, clip: Sequence[float], zoom: float, brightness: float = 1.0
    ) -> None:
        """`clip` is left, top, right and bottom, and `zoom` is screen pixels a unit."""
        start, end = _swarm_in(quads)
        for part, is_plain in (
            (quads[:start], False),
            (quads[start:end], True),
            (quads[end:], False),
        ):
            if len(part):
                forms = self._program(is_plain)
                forms.program.set(clip=clip, pixel_size=1 / zoom, brightness=brightness)
                forms.draw(part, view)


def _swarm_in(quads: Quads) -> tuple[int, int]:
    """Where the longest run of plain pictures starts and ends, if it is long."""
    if len(quads) < _SWARM:
        return 0, 0
    others = np.flatnonzero((quads[:, FORM] != IMAGE) | (quads[:, SHADOW] > 0))
    borders = np.concatenate([[-1], others, [len(quads)]])
    longest = np.diff(borders).argmax()
    start, end = int(borders[longest]) + 1, int(borders[longest + 1])
    return (start, end) if end - start >= _SWARM else (0, 0)
