"""Drawing any number of quads with one instanced call."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription

from game.engine.quads import SHADOW, Quads
from game.util.folders import ASSETS
from game.view.render.gl_calls import blend, refill
from game.view.render.picture_slots import SLOTS
from game.view.render.shaders import Program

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

    def draw(self, quads: Quads, view: View) -> None:
        if not len(quads):
            return
        refill(self._buffer, quads)
        self.program.set(view=view)
        blend(self._ctx, (self._ctx.ONE, self._ctx.ONE_MINUS_SRC_ALPHA))
        self._geometry.render(self.program.linked, vertices=4, instances=len(quads))


class _FormsProgram(QuadProgram):
    def __init__(self, ctx: ArcadeContext, is_plain: bool) -> None:
        forms, defines = "sprites/forms.glsl", f"const bool IS_PLAIN = {str(is_plain).lower()};"
        stages = [forms, "sprites/sprite.vert"], [forms, "sprites/sprite.frag"]
        names = ["box", "look", "finish", "extra"]
        self._attach(
            ctx, Program.of_files(ctx, *stages, {"slots": SLOTS}, defines), "4f 4f 4f 4f", names
        )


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
        for part, is_plain in _parts(quads):
            if len(part):
                forms = self._program(is_plain)
                forms.program.set(clip=clip, pixel_size=1 / zoom, brightness=brightness)
                forms.draw(part, view)


def _parts(quads: Quads) -> list[tuple[Quads, bool]]:
    """The longest run of plain pictures, if it is long, and what comes before and after it."""
    if len(quads) >= _SWARM:
        # The shadow and the form lie side by side, and both are 0 in a plain picture.
        others = (quads.view(np.int64)[:, SHADOW // 2] != 0).nonzero()[0]
        if len(quads) - len(others) >= _SWARM:
            borders = np.concatenate([[-1], others, [len(quads)]])
            longest = (borders[1:] - borders[:-1]).argmax()
            start, end = borders.item(longest) + 1, borders.item(longest + 1)
            if end - start >= _SWARM:
                return [(quads[:start], False), (quads[start:end], True), (quads[end:], False)]
    return [(quads, False)]
