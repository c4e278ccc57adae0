"""Drawing any number of quads with one instanced call."""

from collections.abc import Sequence
from functools import cache, partial

from arcade import ArcadeContext
from arcade.gl import BufferDescription

from game.engine.quads import IMAGE, QuadRecords, Quads, as_records
from game.util.kernel import kernel
from game.view.render.gl_calls import blend, refill
from game.view.render.picture_slots import SLOTS
from game.view.render.shaders import Program

_SWARM = 300  # quads
View = tuple[float, float, float, float]  # the centre, and clip-space units a pixel


class QuadProgram:
    """For the interface: 13 numbers a quad, as quad.vert takes them."""

    def __init__(self, ctx: ArcadeContext, fragment_shader: str) -> None:
        program = Program.of_files(ctx, ["quad.vert"], [fragment_shader], {})
        self._attach(ctx, program, "4f 1f 4f 4f", ["box", "angle", "source", "colour"])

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
    start, end = longest_plain_run(as_records(quads)) if len(quads) >= _SWARM else (0, 0)
    if end - start < _SWARM:
        return [(quads, False)]
    return [(quads[:start], False), (quads[start:end], True), (quads[end:], False)]


@kernel
def longest_plain_run(quads: QuadRecords) -> tuple[int, int]:
    first = start = end = 0
    for index in range(len(quads)):
        if quads[index].form != IMAGE or quads[index].shadow > 0:
            first = index + 1
        elif index - first >= end - start:
            start, end = first, index + 1
    return start, end
