"""One screen melting into the next."""

from collections.abc import Callable

from arcade import ArcadeContext
from arcade.gl import Framebuffer

from game.view.ui import theme
from game.view.ui.canvas import Canvas
from game.view.ui.motion import ease_out

_SECONDS = 0.26
_GROWTH = 0.04  # of the frame that is leaving


class Transition:
    def __init__(self, ctx: ArcadeContext, canvas: Canvas) -> None:
        self._ctx, self._canvas = ctx, canvas
        self._frame: Framebuffer | None = None
        self._began: float | None = None

    def begin(self, paint: Callable[[], None]) -> None:
        """`paint` draws the screen that is leaving, for the last time."""
        canvas = self._canvas
        if canvas.clock.is_calm:
            return
        if self._frame is None or self._frame.size != canvas.pixels:
            self._frame = self._ctx.framebuffer(
                color_attachments=[self._ctx.texture(canvas.pixels)]
            )
        with self._frame.activate():
            paint()
            canvas.flush()
        self._began = canvas.clock.now

    def draw(self) -> None:
        canvas = self._canvas
        if self._frame is None or self._began is None:
            return
        if (share := ease_out(canvas.clock.share(self._began, _SECONDS))) == 1:
            self._began = None
        else:
            with canvas.posed(zoom=1 + _GROWTH * share, about=canvas.whole.centre):
                canvas.cover(self._frame.color_attachments[0], theme.faded(theme.WHITE, 1 - share))
