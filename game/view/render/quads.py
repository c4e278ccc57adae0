"""Drawing any number of quads with one instanced call."""

from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription
from numpy.typing import NDArray

from game.util.folders import ASSETS
from game.view.render.sprite_quads import QUAD

Quads = NDArray[np.float32]  # one row a quad, with the columns of QUAD:
X, Y, WIDTH, HEIGHT, ANGLE, SOURCE, FLASH = range(7)  # SOURCE is the first of four
COLOUR, OPACITY = slice(9, 12), 12
QUAD_FLOATS = QUAD.itemsize // 4
View = tuple[float, float, float, float]  # the centre, and clip-space units a pixel


class QuadProgram:
    def __init__(self, ctx: ArcadeContext, fragment_shader: str) -> None:
        self._ctx = ctx
        self.uniforms: Any = ctx.load_program(
            vertex_shader=ASSETS / "shaders" / "quad.vert",
            fragment_shader=ASSETS / "shaders" / fragment_shader,
        )
        self._buffer = ctx.buffer(reserve=4 * QUAD_FLOATS, usage="stream")
        names = ["box", "angle", "source", "colour"]
        layout = BufferDescription(self._buffer, "4f 1f 4f 4f", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def draw(self, quads: Quads, view: View, is_opaque: bool = False) -> None:
        if not len(quads):
            return
        self._buffer.orphan(quads.nbytes)
        self._buffer.write(quads.data.cast("B"))
        self.uniforms["view"] = view
        self._ctx.blend_func = self._ctx.ONE, self._ctx.ONE_MINUS_SRC_ALPHA
        (self._ctx.disable if is_opaque else self._ctx.enable)(self._ctx.BLEND)
        self._geometry.render(self.uniforms, vertices=4, instances=len(quads))
