"""Which part of the map a box of the window shows."""

from dataclasses import dataclass
from math import exp

from game.physics.tilemap import TileMap
from game.view.ui.canvas import Box

_CLOSEST_VIEW = 200.0  # px of map; a tiny level is not blown up further
_SQUEEZE = 0.85  # a map is shown whole if that makes it no smaller than this
_NOWHERE = Box(0, 0, 1, 1)
_FOLLOW_RATE, _ZOOM_RATE = 7.0, 5.0  # 1/s
_LEAD, _LEAD_RATE = 0.45, 2.0  # s of travel that it looks ahead, and 1/s at which that settles
_LONGEST_LEAD = 0.2  # of the view


@dataclass
class Camera:
    x: float = 0.0  # the map's px at the box's centre
    y: float = 0.0
    zoom: float = 1.0  # canvas units a px
    box: Box = _NOWHERE
    lead_x: float = 0.0  # px
    lead_y: float = 0.0
    magnification: float = 1.0  # as far as it has come towards what `world.camera.zoom` asks

    @property
    def view(self) -> tuple[float, float, float, float]:
        """For a shader: the centre, and clip-space units a px."""
        return self.x, self.y, 2 * self.zoom / self.box.width, -2 * self.zoom / self.box.height

    def frame(
        self, tiles: TileMap, box: Box, view_height: float | None, magnification: float = 1.0
    ) -> None:
        """Choose the zoom. Without a `view_height`, all of the map is shown."""
        rim = tiles.size if has_rim(tiles) else 0.0
        whole = min(box.width / (tiles.width + rim), box.height / (tiles.height + rim))
        close = box.height / view_height if view_height else 0.0
        self.box = box
        closest = max(box.height / _CLOSEST_VIEW, close)
        usual = close if whole < close * _SQUEEZE else min(whole, closest)
        self.zoom = max(usual * magnification, min(usual, whole))

    def magnify(self, factor: float, seconds: float) -> None:
        self.magnification += (factor - self.magnification) * (1.0 - exp(-_ZOOM_RATE * seconds))

    def follow(self, tiles: TileMap, x: float, y: float, seconds: float) -> None:
        """Move towards a point, without showing more beyond the map than need be."""
        share = 1.0 - exp(-_FOLLOW_RATE * seconds)
        rim = tiles.size / 2 if has_rim(tiles) else 0.0
        x = _kept_inside(x, self.box.width / self.zoom / 2 - rim, tiles.width)
        y = _kept_inside(y, self.box.height / self.zoom / 2 - rim, tiles.height)
        self.x, self.y = self.x + (x - self.x) * share, self.y + (y - self.y) * share

    def lead(self, dx: float, dy: float, seconds: float) -> None:
        """Note a move of what it follows, so as to show more of what lies ahead."""
        share = 1.0 - exp(-_LEAD_RATE * seconds)
        self.lead_x += (dx / seconds * _LEAD - self.lead_x) * share
        self.lead_y += (dy / seconds * _LEAD - self.lead_y) * share

    def ahead_of(self, x: float, y: float) -> tuple[float, float]:
        reach = _LONGEST_LEAD / self.zoom
        across, down = self.box.width * reach, self.box.height * reach
        return x + min(max(self.lead_x, -across), across), y + min(max(self.lead_y, -down), down)

    def to_canvas(self, x: float, y: float) -> tuple[float, float]:
        centre_x, centre_y = self.box.centre
        return centre_x + (x - self.x) * self.zoom, centre_y + (y - self.y) * self.zoom

    def to_map(self, x: float, y: float) -> tuple[float, float]:
        centre_x, centre_y = self.box.centre
        return self.x + (x - centre_x) / self.zoom, self.y + (y - centre_y) / self.zoom


def has_rim(tiles: TileMap) -> bool:
    """Whether the solid outside needs drawing, as the map has no wall of its own in the corner."""
    return not tiles.wrap and not tiles.is_solid(0, 0)


def _kept_inside(centre: float, half_view: float, length: float) -> float:
    if 2 * half_view >= length:
        return length / 2
    return min(max(centre, half_view), length - half_view)
