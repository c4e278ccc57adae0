"""The cells whose ground moves, and so is drawn in every frame."""

import numpy as np
from arcade.gl import BufferDescription, Geometry

from game.view.render.shaders import blend
from game.view.render.terrain.cells import Cells, Rect
from game.view.render.terrain.painter import Style
from game.view.render.terrain.passes import SURFACE, Passes


class MovingGround:
    def __init__(self, passes: Passes, style: Style) -> None:
        self._passes, self._style = passes, style
        self._geometries: dict[int, tuple[BufferDescription, Geometry]] = {}  # by coat
        self._counts: dict[int, int] = {}

    def find(self, cells: Cells, rect: Rect) -> None:
        style, palette = self._style, self._style.palette
        self._counts = {}
        if style.is_still or not palette.moves[cells.indexes].any():
            return
        floor, solid = cells.halves(palette)
        tiles = np.where(palette.moves[solid], solid, floor)
        owners = np.where(palette.moves[tiles], tiles + 1, 0)
        # Its outline may spill into the cells round it.
        spill = owners * palette.spills[tiles]
        wider = np.maximum(np.maximum(spill[:, :-2], spill[:, 2:]), spill[:, 1:-1])
        beside = np.maximum(np.maximum(wider[:-2], wider[2:]), wider[1:-1])
        inner = owners[1:-1, 1:-1]
        framed = np.zeros((rect.height - 2, rect.width), owners.dtype)
        framed[:, 1:-1] = np.where(inner, inner, beside)
        line = framed.ravel()
        starts = (line[1:] != line[:-1]).nonzero()[0] + 1
        is_run = line[starts[:-1]] > 0
        starts, lengths = starts[:-1][is_run], (starts[1:] - starts[:-1])[is_run]
        indexes, runs = line[starts] - 1, np.empty((len(starts), 5), np.float32)
        runs[:, 0], runs[:, 1] = (
            starts % rect.width + rect.left,
            starts // rect.width + rect.top + 1,
        )
        runs[:, 2], runs[:, 3:] = (
            lengths,
            palette.push[indexes] * style.paces_a_tile / style.tile_size,
        )
        coats = palette.ground[indexes]
        for coat in set(coats.tolist()):
            own, buffer = runs[coats == coat], self._geometry(coat)[0].buffer
            buffer.orphan(own.nbytes)
            buffer.write(own.tobytes())
            self._counts[coat] = len(own)

    def _geometry(self, coat: int) -> tuple[BufferDescription, Geometry]:
        if coat not in self._geometries:
            ctx = self._passes.ctx
            buffer = ctx.buffer(reserve=20, usage="dynamic")
            layout = BufferDescription(buffer, "3f 2f", ["run", "speed"], instanced=True)
            self._geometries[coat] = layout, ctx.geometry([layout], mode=ctx.TRIANGLES)
        return self._geometries[coat]

    def draw(self, is_dark: bool) -> None:
        ctx, palette = self._passes.ctx, self._style.palette
        if self._counts:
            blend(ctx, (ctx.ONE, ctx.ONE))
        for coat, count in self._counts.items():
            palette.block(coat).bind_to_uniform_block(SURFACE)
            surface = palette.coats[coat].surface
            program = self._passes.program("moving", surface.pattern, is_dark and not surface.glow)
            self._geometry(coat)[1].render(program, vertices=6, instances=count)
