"""Running the pieces' and the mods' drawings, and making what they drew ready for the card."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from game.engine import quads as q
from game.engine.drawing import Draw, Text
from game.engine.quads import NO_QUADS, QuadRecords, Quads
from game.engine.registry import Drawing
from game.physics.rays import share_before_wall
from game.physics.tilemap import Terrain, TileMap
from game.util.kernel import kernel
from game.util.kernel_types import Ints
from game.util.trig import direction
from game.view.render.frame import Frame
from game.view.render.sprites import Layered
from game.view.ui import theme
from game.view.ui.canvas import Canvas

_MOST_MARKS = 3_000  # of one lasting drawing
_WEDGE = 2.5  # ° of a cone between two rays
_MOST_WEDGES = 40_000  # in a drawing; more cones share them, and are coarser
_FARTHEST_SIGHT = 1e5  # px
_LARGEST_TEXT = 200.0  # canvas units


class Drawings:
    def __init__(self) -> None:
        self._marks: dict[Drawing, _Marks] = defaultdict(_Marks)

    def after_tick(self, frame: Frame) -> None:
        lasting = [each for each in frame.world.registry.drawings if each.lasts]
        for drawing, draw in _run(lasting, frame):
            self._marks[drawing].add(_finished(draw, drawing, frame), frame.time)

    def of(self, frame: Frame, space: str) -> tuple[list[Layered], list[Text]]:
        drawings = [each for each in frame.world.registry.drawings if each.space == space]
        drawn = {id(each): draw for each, draw in _run([d for d in drawings if not d.lasts], frame)}
        layers: list[Layered] = []
        texts: list[Text] = []
        for drawing in drawings:
            if drawing.lasts:
                marks = self._marks[drawing].fading(frame.time, drawing.lasts)
                layers.append((drawing.layer, marks))
            elif draw := drawn.get(id(drawing)):
                layers.append((drawing.layer, _finished(draw, drawing, frame)))
                texts += draw.texts
        return layers, texts


def _run(drawings: list[Drawing], frame: Frame) -> Iterator[tuple[Drawing, Draw]]:
    """Those that drew something. Not one that has failed, since half a drawing would mislead."""
    world, draw = frame.world, Draw(frame)
    guard, tables = world.guard, world.tables
    for drawing in drawings:
        if (needs := drawing.needs) is None or (needs in tables and tables[needs].count):
            guard.call(world, drawing.hook, draw)
            if not draw.is_empty:
                if not (guard.switched_off and drawing.hook in guard.switched_off):
                    yield drawing, draw
                draw = Draw(frame)


def _finished(draw: Draw, drawing: Drawing, frame: Frame) -> Quads:
    quads = draw.quads
    if not draw.has_cones:
        return quads
    is_cone = quads[:, q.FORM] == q.CONE
    counts = np.ceil(quads[:, q.A].clip(0, 360) / _WEDGE) * is_cone
    if is_on_map := drawing.space == "map":
        left, top, right, bottom = frame.bounds()
        x, y, radius = quads[:, q.X], quads[:, q.Y], quads[:, q.WIDTH].clip(0, _FARTHEST_SIGHT)
        counts *= (x + radius > left) & (x - radius < right)
        counts *= (y + radius > top) & (y - radius < bottom)
    counts = np.ceil(counts * min(_MOST_WEDGES / (counts.sum() + 1), 1.0)).astype(np.int64)
    counts[~is_cone] = 1
    wedges = quads.repeat(counts, axis=0)
    cut_cones(counts, frame.world.tiles.terrain, is_on_map, q.as_records(wedges))
    return wedges


@kernel
def cut_cones(counts: Ints, terrain: Terrain, has_walls: bool, quads: QuadRecords) -> None:
    """Each cone stands in `quads` as often as it is to have wedges, and becomes those."""
    start = 0
    for count in counts:
        if count > 0 and quads[start].form == q.CONE:
            cone = quads[start]
            x, y, sweep = float(cone.x), float(cone.y), min(float(cone.a), 360.0)
            first = float(cone.angle) - sweep / 2
            radius = min(max(float(cone.width), 0.0), _FARTHEST_SIGHT)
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
        if not len(self._quads):
            return NO_QUADS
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
