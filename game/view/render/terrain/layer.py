"""Showing a map's ground and walls through a camera."""

from array import array
from collections import Counter, OrderedDict, deque
from collections.abc import Hashable
from functools import lru_cache, partial
from math import ceil, floor, prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

from arcade import ArcadeContext
from arcade.gl import Texture2D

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
_KEPT_PIXELS = 3_000_000  # beyond this, the sheets of a map go once it is out of use
_IN_USE = 6  # draws, since panes and previews take turns; and the most sheets of a map
_OFTEN = 2  # times that a zoom is painted over; it then comes and goes, and both sheets stay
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


class _Key(NamedTuple):
    fingerprint: Hashable  # of the map
    style: Style
    pane: int | None  # None for a whole map, which all panes share


class TerrainLayer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx, self._passes = ctx, Passes(ctx)
        self._painter = Painter(self._passes)
        self._view = ctx.buffer(reserve=5 * 16, usage="stream")
        self._new_palette = lru_cache(maxsize=8)(partial(Palette, ctx))
        self._palettes: WeakKeyDictionary[TileMap, tuple[Hashable, Palette]] = WeakKeyDictionary()
        self._sheets: OrderedDict[_Key, Sheet] = OrderedDict()  # the latest last
        self._in_use: deque[tuple[int, _Key]] = deque(maxlen=_IN_USE)  # each after its pane
        self._given_up: WeakKeyDictionary[TileMap, Counter[Style]] = WeakKeyDictionary()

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
        if kept := self._sheets.get(_Key(tiles.fingerprint, style, None)):
            is_whole |= scenery.paints_ahead and kept.held.contains(shown)
        key = _Key(tiles.fingerprint, style, None if is_whole else scenery.pane)
        sheet = self._sheets.get(key)
        if is_whole:
            wanted = sheet.held if sheet and sheet.held.contains(shown) else whole
            size = wanted.width, wanted.height
        else:
            ahead = 2 * CHUNK if scenery.paints_ahead else 0
            wanted, view = shown.in_steps_of(CHUNK).grown(ahead), view.grown(ahead)
            size = (view.width // CHUNK + 2) * CHUNK, (view.height // CHUNK + 2) * CHUNK
        if not sheet or wanted.width > sheet.size[0] or wanted.height > sheet.size[1]:
            is_back = self._given_up.setdefault(tiles, Counter())[style] >= _OFTEN
            texture = None if is_back else self._take_texture(tiles, scenery.pane, style, size)
            roomy = Rect(0, 0, *size).in_steps_of(CHUNK)[2:]  # so that it may serve again
            sheet = Sheet(self._passes, self._painter, style, texture or self._ctx.texture(roomy))
            self._sheets[key] = sheet
            if scenery.steps is not None:
                sheet.prepare(tiles, is_dark)
        self._sheets.move_to_end(key)
        self._in_use.append((scenery.pane, key))
        self._forget_old_sheets()
        sheet.hold(tiles, wanted, shown.grown(1), scenery.steps)
        return sheet

    def _take_texture(
        self, tiles: TileMap, pane: int, style: Style, size: tuple[int, int]
    ) -> Texture2D | None:
        """That which the pane had at its last zoom, if it will do. A new one would be a hitch."""
        key = dict(self._in_use).get(pane)
        if key is None or key.fingerprint != tiles.fingerprint or key not in self._sheets:
            return None
        width, height = self._sheets[key].size
        is_shared = any(other != pane for other, used in self._in_use if used == key)
        if is_shared or size[0] > width or size[1] > height:
            return None
        self._given_up[tiles][key.style] += key.style != style
        return self._sheets.pop(key).texture

    def _forget_old_sheets(self) -> None:
        sheets = self._sheets
        while len(sheets) > 1 and sum([prod(each.size) for each in sheets.values()]) > _KEPT_PIXELS:
            oldest = next(iter(sheets)).fingerprint
            if len(sheets) <= _IN_USE and any(key.fingerprint == oldest for _, key in self._in_use):
                break
            sheets.popitem(last=False)


def _all_that_may_show(tiles: TileMap, scale: float, view: Rect) -> Rect:
    """The map, what a view that is larger shows round it, and room for a shaking camera."""
    width, height = ceil(tiles.columns * scale), ceil(tiles.rows * scale)
    across, down = (
        ceil(max((seen - side) / 2, scale / 2) + view.height / 60)
        for seen, side in ((view.width, width), (view.height, height))
    )
    return Rect(-across, -down, width + across, height + down)
