"""Showing a map's ground and walls through a camera."""

from array import array
from collections import OrderedDict
from collections.abc import Hashable
from functools import lru_cache, partial
from math import ceil, floor
from typing import NamedTuple
from weakref import WeakKeyDictionary

from arcade import ArcadeContext

from game.level.themes import Theme
from game.physics.tilemap import TileMap
from game.view.render.gl_calls import blend
from game.view.render.pictures import Pictures
from game.view.render.terrain.cells import Rect
from game.view.render.terrain.painter import PACE, Painter, Style
from game.view.render.terrain.palette import Palette
from game.view.render.terrain.passes import SHEET, VIEW, Passes
from game.view.render.terrain.sheet import CHUNK, Sheet

_WHOLE_UP_TO = 4  # views; a map no larger is painted whole, and then play paints nothing
_SMALL_MAP, _SMALL_PACE = 640 * 640, 16  # pixels; such a picture is painted twice as fine
_KEPT_PIXELS, _KEPT_SHEETS = 8_000_000, 6  # the oldest sheet goes while both are passed
_LOOP = 3600.0  # s; a larger time would cost the shaders their precision


class Lens(NamedTuple):
    """What a viewport shows."""

    x: float  # the map's px at its centre
    y: float
    zoom: float  # its pixels a px of the map
    settled_zoom: float  # it is painted at this one, and stretched while the zoom is on its way
    width: int  # pixels
    height: int
    pane: int


class Scenery(NamedTuple):
    """How a map is shown."""

    theme: Theme
    time: float | None = None  # s; with None the ground stands still
    margin: float = 0.0  # px beyond the map's edges that are drawn too; it may be infinite
    paints_ahead: bool = False  # the camera will roam, at this zoom
    settled_zoom: float | None = None  # of a camera whose zoom is changing from frame to frame
    steps: int | None = None  # of painting in this frame, if more frames will follow to finish it
    pane: int = 0  # views of one map that scroll apart need different numbers


class TerrainLayer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx, self._passes = ctx, Passes(ctx)
        self._painter = Painter(self._passes)
        self._view = ctx.buffer(reserve=5 * 16, usage="stream")
        self._new_palette = lru_cache(maxsize=8)(partial(Palette, ctx))
        self._palettes: WeakKeyDictionary[TileMap, tuple[Hashable, Palette]] = WeakKeyDictionary()
        self._sheets: OrderedDict[Hashable, Sheet] = OrderedDict()

    def palette(self, tiles: TileMap, theme: Theme, pictures: Pictures) -> Palette:
        kept = self._palettes.get(tiles)
        if kept is None or kept[0] != (theme, pictures):
            kinds = tuple(tiles.kinds[number] for number in tiles.numbers)
            kept = (theme, pictures), self._new_palette(kinds, theme, pictures)
            self._palettes[tiles] = kept
        return kept[1]

    def draw(
        self,
        lens: Lens,
        tiles: TileMap,
        pictures: Pictures,
        scenery: Scenery,
        brightness: float,
        is_dark: bool,
    ) -> None:
        """Into the viewport. If it `is_dark`, a light map must be bound."""
        scale = lens.zoom * tiles.size
        # On whole pixels, so that the sheet is shown exactly as it was painted.
        left = floor(lens.x * lens.zoom - lens.width / 2 + 0.5)
        top = floor(lens.y * lens.zoom - lens.height / 2 + 0.5)
        view = Rect(left, top, left + lens.width, top + lens.height)
        width, height = round(tiles.columns * scale), round(tiles.rows * scale)
        margin = 0 if tiles.wrap else round(min(scenery.margin * lens.zoom, 1e6))
        bounds = Rect(0, 0, width, height).grown(margin)
        shown = view.within(bounds)
        if shown.is_empty:
            return
        painted = lens.settled_zoom
        if tiles.width * tiles.height * painted**2 < _SMALL_MAP and painted * PACE < _SMALL_PACE:
            painted *= 2
        fineness = painted / lens.zoom
        style = Style(
            self.palette(tiles, scenery.theme, pictures),
            tiles.size,
            painted * tiles.size,
            is_still=scenery.time is None,
        )
        room = 0 if lens.zoom == lens.settled_zoom else lens.width // 16  # the view may yet grow
        sheet = self._sheet(
            tiles,
            style,
            scenery,
            shown.scaled(fineness),
            view.grown(room).scaled(fineness),
            is_dark,
        )
        smoothing = self._ctx.LINEAR if fineness != 1 else self._ctx.NEAREST
        if sheet.texture.filter != (smoothing, smoothing):
            sheet.texture.filter = smoothing, smoothing

        first = floor(left / scale), floor(top / scale)
        x, y = first[0] * scale, first[1] * scale  # pixels
        across, down = 2 / lens.width, -2 / lens.height
        sheet_width, sheet_height = (side / fineness for side in sheet.size)
        values = [
            *(scale * across, scale * down, (x - left) * across - 1, (y - top) * down + 1),
            *(scale / sheet_width, scale / sheet_height, x / sheet_width % 1, y / sheet_height % 1),
            *[side / scale - start for side, start in zip(shown, first * 2, strict=True)],
            *(*first, style.paces_a_tile, 1 / scale),
            *((scenery.time or 0.0) % _LOOP, brightness, 0, 0),
        ]
        self._view.write(array("f", values).tobytes())
        self._view.bind_to_uniform_block(VIEW)
        sheet.texture.use(SHEET)
        blend(self._ctx, None)
        sheet.runs.draw(is_dark)

    def _sheet(
        self, tiles: TileMap, style: Style, scenery: Scenery, shown: Rect, view: Rect, is_dark: bool
    ) -> Sheet:
        """One that holds what is shown."""
        whole = _all_that_may_show(tiles, style.scale, view)
        is_modest = whole.width * whole.height <= _WHOLE_UP_TO * view.width * view.height
        fits = max(whole.width, whole.height) <= self._ctx.info.MAX_TEXTURE_SIZE
        is_whole = scenery.paints_ahead and is_modest and fits and whole.contains(shown)
        if kept := self._sheets.get((tiles.fingerprint, style, None)):
            is_whole |= scenery.paints_ahead and kept.held.contains(shown)
        key = tiles.fingerprint, style, None if is_whole else scenery.pane
        sheet = self._sheets.get(key)
        if is_whole:
            wanted = sheet.held if sheet and sheet.held.contains(shown) else whole
            size = wanted.width, wanted.height
        else:
            ahead = 2 * CHUNK if scenery.paints_ahead else 0
            wanted, view = shown.in_steps_of(CHUNK).grown(ahead), view.grown(ahead)
            size = (view.width // CHUNK + 2) * CHUNK, (view.height // CHUNK + 2) * CHUNK
        if not sheet or wanted.width > sheet.size[0] or wanted.height > sheet.size[1]:
            sheet = self._sheets[key] = Sheet(self._passes, self._painter, style, size)
            self._sheets.move_to_end(key)
            self._forget_old_sheets()
            if scenery.steps is not None:
                sheet.prepare(tiles, is_dark)
        self._sheets.move_to_end(key)
        sheet.hold(tiles, wanted, shown.grown(1), scenery.steps)
        return sheet

    def _forget_old_sheets(self) -> None:
        def pixels() -> int:
            return sum(sheet.size[0] * sheet.size[1] for sheet in self._sheets.values())

        while len(self._sheets) > _KEPT_SHEETS and pixels() > _KEPT_PIXELS:
            self._sheets.popitem(last=False)


def _all_that_may_show(tiles: TileMap, scale: float, view: Rect) -> Rect:
    """The map, what a view that is larger shows round it, and room for a shaking camera."""
    width, height = ceil(tiles.columns * scale), ceil(tiles.rows * scale)
    across, down = (
        ceil(max((seen - side) / 2, scale / 2) + view.height / 60)
        for seen, side in ((view.width, width), (view.height, height))
    )
    return Rect(-across, -down, width + across, height + down)
