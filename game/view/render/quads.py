"""Drawing any number of quads with one instanced call."""

from typing import Any

from arcade import ArcadeContext
from arcade.gl import BufferDescription

from game.engine.quads import Quads
from game.util.folders import ASSETS
from game.view.render.shaders import link

View = tuple[float, float, float, float]  # the centre, and clip-space units a pixel


class QuadProgram:
    """For the interface: 13 numbers a quad, as quad.vert takes them."""

    def __init__(self, ctx: ArcadeContext, fragment_shader: str) -> None:
        shaders = ASSETS / "shaders"
        program = ctx.load_program(
            vertex_shader=shaders / "quad.vert", fragment_shader=shaders / fragment_shader
        )
        self._attach(ctx, program, "4f 1f 4f 4f", ["box", "angle", "source", "colour"])

    def _attach(self, ctx: ArcadeContext, program: Any, formats: str, names: list[str]) -> None:
        self._ctx, self.uniforms = ctx, program
        self._buffer = ctx.buffer(reserve=13 * 16 * 4, usage="stream")
        layout = BufferDescription(self._buffer, formats, names, instanced=True)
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


class SpriteProgram(QuadProgram):
    """For sprites and drawings: the quads of game.engine.quads."""

    def __init__(self, ctx: ArcadeContext) -> None:
        forms = "sprites/forms.glsl"
        program = link(ctx, [forms, "sprites/sprite.vert"], [forms, "sprites/sprite.frag"], {})
        self._attach(ctx, program, "4f 4f 4f 4f", ["box", "look", "finish", "extra"])

    def aim(self, clip: tuple[float, ...], zoom: float, brightness: float = 1.0) -> None:
        """`clip` is left, top, right and bottom, and `zoom` is screen pixels a unit."""
        self.uniforms["clip"], self.uniforms["pixel_size"] = clip, 1 / zoom
        self.uniforms["brightness"] = brightness
