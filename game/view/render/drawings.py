"""Running the pieces' and the mods' drawings, and making what they drew ready for the card."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress
from math import ceil, inf

import numpy as np

from game.engine import quads as q
from game.engine.drawing import Draw, Text
from game.engine.quads import NO_QUADS, QuadRecords, Quads
from game.engine.registry import Drawing
from game.engine.world import World
from game.physics.rays import share_before_wall
from game.physics.tilemap import Terrain, TileMap
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Record
from game.util.trig import direction
from game.view.render.frame import Frame
from game.view.render.sprites import Layered
from game.view.ui import theme
from game.view.ui.canvas import Canvas

_MOST_MARKS = 3_000  # of one lasting drawing
_WEDGE = 2.5  # ° of a cone between two rays
_MOST_WEDGES = 40_000  # in a drawing; more cones share them, and are coarser
_FARTHEST_SIGHT = 1e5  # px
_EVERYWHERE = -inf, -inf, inf, inf
_LARGEST_TEXT = 200.0  # canvas units


class _Rota:
    """Some drawings, and which of them have anything to draw in a world."""

    def __init__(self, drawings: list[Drawing], world: World) -> None:
        self._drawings = drawings
        self._needed = [not each.needs or world.occupied[each.needs] for each in drawings]

    def run(self, frame: Frame) -> Iterator[tuple[Drawing, Draw]]:
        """Those that drew something. Not one that has failed: half a drawing would mislead."""
        world, draw = frame.world, Draw(frame)
        guard = world.guard
        for drawing in compress(self._drawings, self._needed):
            guard.call(world, drawing.hook, draw)
            if not draw.is_empty:
                if not (guard.switched_off and drawing.hook in guard.switched_off):
                    yield drawing, draw
                draw = Draw(frame)


class Drawings:
    def __init__(self, world: World) -> None:
        drawings = world.registry.drawings
        self._order = {each: place for place, each in enumerate(drawings)}
        self._marks: dict[Drawing, _Marks] = defaultdict(_Marks)  # as long as any are left
        self._lasting = _Rota([each for each in drawings if each.lasts], world)
        self._by_space = {
            space: _Rota([it for it in drawings if it.space == space and not it.lasts], world)
            for space in ("map", "screen")
        }

    def after_tick(self, frame: Frame) -> None:
        for drawing, draw in self._lasting.run(frame):
            self._marks[drawing].add(_finished(draw, drawing, frame), frame.time)

    def of(self, frame: Frame, space: str) -> tuple[list[Layered], list[Text]]:
        drawn: dict[Drawing, Quads] = {}
        texts: list[Text] = []
        for drawing, draw in self._by_space[space].run(frame):
            drawn[drawing] = _finished(draw, drawing, frame)
            texts += draw.texts
        for drawing in [each for each in self._marks if each.space == space]:
            drawn[drawing] = self._marks[drawing].fading(frame.time, drawing.lasts)
            if not len(drawn[drawing]):
                del self._marks[drawing]
        in_order = sorted(drawn, key=self._order.__getitem__)
        return [(drawing.layer, drawn[drawing]) for drawing in in_order], texts


def _finished(draw: Draw, drawing: Drawing, frame: Frame) -> Quads:
    quads = draw.quads
    if not draw.has_cones:
        return quads
    is_on_map, counts = drawing.space == "map", np.empty(len(quads), np.int64)
    left, top, right, bottom = map(float, frame.bounds() if is_on_map else _EVERYWHERE)
    count_wedges(q.as_records(quads), (left, top, right, bottom), counts)
    wedges = quads.repeat(counts, axis=0)
    cut_cones(counts, frame.world.tiles.terrain, is_on_map, q.as_records(wedges))
    return wedges


@kernel
def count_wedges(quads: QuadRecords, view: tuple[float, float, float, float], counts: Ints) -> None:
    """A cone that is out of view has none, and any other shape counts as one."""
    total = 1
    for index in range(len(quads)):
        quad, counts[index] = quads[index], 0
        x, y, radius = float(quad.x), float(quad.y), _sight_of(quad)
        is_seen = (
            view[0] - radius < x < view[2] + radius and view[1] - radius < y < view[3] + radius
        )
        if quad.form == q.CONE and is_seen:
            counts[index] = ceil(min(max(float(quad.a), 0.0), 360.0) / _WEDGE)
            total += counts[index]
    share = min(_MOST_WEDGES / total, 1.0)
    for index in range(len(quads)):
        counts[index] = ceil(counts[index] * share) if quads[index].form == q.CONE else 1


def _sight_of(cone: Record) -> float:
    return min(max(float(cone.width), 0.0), _FARTHEST_SIGHT)


@kernel
def cut_cones(counts: Ints, terrain: Terrain, has_walls: bool, quads: QuadRecords) -> None:
    """Each cone stands in `quads` as often as it is to have wedges, and becomes those."""
    start = 0
    for count in counts:
        if count > 0 and quads[start].form == q.CONE:
            cone = quads[start]
            x, y, sweep = float(cone.x), float(cone.y), min(float(cone.a), 360.0)
            first = float(cone.angle) - sweep / 2
            radius = _sight_of(cone)
            for ray in range(count + 1):
                dx, dy = direction(first + sweep * ray / count)
                dx, dy = dx * radius, dy * radius
                share = share_before_wall(terrain, x, y, dx, dy, 0.0) if has_walls else 1.0
                if ray > 0:
                    wedge = quads[start + ray - 1]
                    wedge.c, wedge.d, wedge.form = dx * share, dy * share, q.WEDGE
                if ray < count:
                    quads[start + ray].a, quads[start + ray].b = dx * share, dy * share
        start += count


class _Marks:
    """What a lasting drawing has left behind."""

    def __init__(self) -> None:
        self._quads, self._laid_at = NO_QUADS, np.empty(0)

    def add(self, quads: Quads, now: float) -> None:
        self._quads = np.concatenate([self._quads, quads])[-_MOST_MARKS:]
        self._laid_at = np.concatenate([self._laid_at, np.full(len(quads), now)])[-_MOST_MARKS:]

    def fading(self, now: float, lasts: float) -> Quads:
        first = self._laid_at.searchsorted(now - lasts, "right")
        self._quads, self._laid_at = self._quads[first:], self._laid_at[first:]
        quads = self._quads.copy()
        quads[:, q.OPACITY] *= 1 - (now - self._laid_at) / lasts
        return quads


def across_edges(quads: Quads, tiles: TileMap) -> Quads:
    """On a map that wraps, what hangs over one edge also shows at the opposite one."""
    for axis, end, length in ((q.X, q.A, tiles.width), (q.Y, q.B, tiles.height)):
        is_ribbon = quads[:, q.FORM] == q.RIBBON
        reach = np.abs(quads[:, q.WIDTH]) + np.abs(quads[:, q.HEIGHT]) + tiles.size * is_ribbon
        is_near = np.abs(quads[:, axis] - length / 2) > length / 2 - reach
        if is_near.any():
            copies = np.flatnonzero(is_near)
            shift = np.where(quads[copies, axis] < length / 2, length, -length)
            moved = quads[copies]
            moved[:, axis] += shift
            moved[:, end] += shift * is_ribbon[copies]
            quads = np.insert(quads, copies, moved, axis=0)
    return quads


def on_canvas(texts: list[Text], frame: Frame) -> Iterator[Text]:
    """Those of the map's texts that are in view."""
    camera = frame.camera
    for text in texts:
        x, y = camera.to_canvas(text.x, text.y)
        if camera.box.holds(x, y):
            yield text._replace(x=x, y=y, size=text.size * camera.zoom)


def write(canvas: Canvas, text: Text, light: float = 1.0) -> None:
    """With a dark edge, so that it reads on any ground."""
    size, opacity = min(text.size, _LARGEST_TEXT), min(text.opacity, 1.0) * light
    if size >= 1 and opacity > 0:
        ink = theme.colour(text.colour, opacity)
        canvas.text(text.text, text.x, text.y, size, ink, align=text.align, bold=True, edged=True)
