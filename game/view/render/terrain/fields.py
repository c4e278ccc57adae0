"""Outlines become distance fields on the graphics card, a few samples to a tile."""

from game.view.render.gl_calls import blend
from game.view.render.terrain.outlines import Outlines
from game.view.render.terrain.passes import FIELDS, OUTLINES, Passes, Scratch

_ACROSS = 4  # layers side by side, as in window.glsl
_STEP = 128  # samples by which the room grows, since a new texture would be a hitch in play


class Fields:
    def __init__(self, passes: Passes) -> None:
        self._passes, ctx = passes, passes.ctx
        self._numbers = Scratch(ctx, 1, "f4", is_smooth=False)
        self._sharp = Scratch(ctx, 1, "f4", is_smooth=True)
        self._rounded = Scratch(ctx, 4, "f4", is_smooth=True)
        self._attach()

    def _attach(self) -> None:
        self._targets = [
            self._passes.ctx.framebuffer(color_attachments=[each.texture])
            for each in (self._sharp, self._rounded)
        ]

    def make_room(self, layers: int, width: int, height: int) -> tuple[int, int]:
        """For layers of so many samples. Returns the size of the texture that holds them all."""
        size = width * min(layers, _ACROSS), height * -(-layers // _ACROSS)
        size = -(-size[0] // _STEP) * _STEP, -(-size[1] // _STEP) * _STEP
        if self._sharp.make_room(*size) | self._rounded.make_room(*size):
            self._attach()
        return self._rounded.texture.size

    def compute(self, outlines: Outlines) -> None:
        """For the window that is bound. This changes the framebuffer."""
        passes, flowing = self._passes, outlines.flowing
        layers, _, columns = outlines.numbers.shape
        if not layers:
            return
        self._numbers.upload(outlines.numbers.reshape(-1, columns), OUTLINES)
        blend(passes.ctx, None)
        self._targets[0].use()
        passes.draw(passes.program("flowing"), flowing, (0, 0, 0))
        passes.draw(passes.program("exact"), layers - flowing, (flowing, outlines.rail_layer, 0))
        self._targets[1].use()
        self._sharp.texture.use(FIELDS)
        passes.draw(passes.program("rounding"), layers, (0, outlines.harmful, flowing))
        self._rounded.texture.use(FIELDS)
