"""One moment of a world as one player sees it, and what the view remembers of the ticks before."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from game.components import Heading, Position
from game.ecs.entities import Rows
from game.ecs.names import RUNNING_MOD
from game.engine.quads import WIDTH, Quads, X, Y
from game.engine.world import World
from game.util.kernel_types import Floats
from game.view.render.camera import Camera
from game.view.render.pictures import Pictures
from game.view.render.sprite_quads import heading_at
from game.view.render.sprites import SpriteSheet

T = TypeVar("T")
_REMEMBERED = 5.0  # s


class History:
    def __init__(self) -> None:
        self.headings_before = self._headings = np.empty(0)  # by row
        self._events: dict[type, deque[tuple[float, Sequence[Any]]]] = defaultdict(deque)

    def after_tick(self, world: World, now: float) -> None:
        self.headings_before = self._headings
        self._headings = world.table(Heading).records["degrees"].copy()
        for kind, events in world.all_events().items():
            ticks = self._events[kind]
            ticks.append((now, events))
            while now - ticks[0][0] > _REMEMBERED:
                ticks.popleft()

    def recent(self, kind: type[T], seconds: float, most: int, now: float) -> list[tuple[float, T]]:
        found: list[tuple[float, T]] = []
        for time, events in reversed(self._events.get(kind, ())):
            if now - time >= min(seconds, _REMEMBERED) or len(found) >= most:
                break
            found += [(max(now - time, 0.0), event) for event in reversed(events[-most:])]
        return found[:most][::-1]


class Frame:
    """What `Draw` asks the view. The sprites are made only when somebody needs them."""

    def __init__(
        self,
        world: World,
        history: History,
        pictures: Callable[[], Pictures],
        camera: Camera,
        *,
        screen: tuple[float, float],
        share: float,
        time: float,
        is_calm: bool,
        viewer: int | None,
    ) -> None:
        """`share` is how far it is from the tick before the last to the last."""
        self.world, self.camera, self._history, self._pictures = world, camera, history, pictures
        self._screen, self._share = screen, share
        self.time, self.is_calm, self.viewer = time, is_calm, viewer
        self.tile_size = world.tiles.size

    @cached_property
    def sheet(self) -> SpriteSheet:
        before, time = self._history.headings_before, 0.0 if self.is_calm else self.time
        return SpriteSheet(self.world, self._pictures(), self._share, before, time)

    def bounds(self) -> tuple[float, float, float, float]:
        camera, box = self.camera, self.camera.box
        return *camera.to_map(box.left, box.top), *camera.to_map(box.right, box.bottom)

    def screen_size(self) -> tuple[float, float]:
        return self._screen

    def to_screen(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.camera.to_canvas(x, y)

    def recent(self, kind: type[T], seconds: float, most: int) -> list[tuple[float, T]]:
        return self._history.recent(kind, seconds, most, self.time)

    def pose(self, entity: int) -> tuple[float, float, float]:
        """Its place and width."""
        if (place := self.sheet.place(entity)) < 0:
            at = self.world.get(entity, Position)
            return at.x, at.y, 0.0
        quads = self.sheet.quads
        return quads.item(place, X), quads.item(place, Y), abs(quads.item(place, WIDTH))

    def heading(self, entity: int) -> float:
        row, poses = self.world.row_of[entity], self.sheet.poses
        return float(heading_at(poses, row, 1.0 - self._share)) if poses.has_heading[row] else 0.0

    def places(self, rows: Rows) -> tuple[Floats, Floats]:
        at, places = self.world.table(Position).records, self.sheet.place_of[rows]
        x, y, is_drawn = at["x"][rows], at["y"][rows], places >= 0
        x[is_drawn], y[is_drawn] = self.sheet.quads[places[is_drawn], X : Y + 1].T
        return x, y

    def visible(self, kind: type, margin: float) -> list[int]:
        if not self.world.count(kind):
            return []
        rows = self.world.rows_with(kind, Position)
        entities: list[int] = self.world.entity_at[rows[self._beyond_view[rows] < margin]].tolist()
        return entities

    @cached_property
    def _beyond_view(self) -> Floats:
        """For every row, in px. It is below 0 within the view."""
        at, camera = self.world.table(Position).records, self.camera
        across = np.abs(at["x"] - camera.x) - camera.box.width / camera.zoom / 2
        down = np.abs(at["y"] - camera.y) - camera.box.height / camera.zoom / 2
        beyond: Floats = np.maximum(across, down)
        return beyond

    def picture(self, name: str, frame: Any = 0) -> tuple[Any, float, float]:
        """Its layer of the texture, and how much of that it fills across and down."""
        scope, pictures = RUNNING_MOD.get(), self._pictures()
        layer = pictures.layer(scope.resolve("image", name) if scope else name)
        _, across, down, frames, more = pictures.records.item(layer)
        if frames == 1 or (type(frame) is int and frame == 0):
            return layer, across, down
        frame = np.mod(frame, frames).astype(int)
        return np.where(frame > 0, more + frame - 1, layer)[()], across, down

    def sprites(self, entities: Iterable[int]) -> tuple[Quads, Rows]:
        return self.sheet.quads, self.sheet.places_of_all(entities)

    def sprite(self, entity: int) -> Quads | None:
        place = self.sheet.place(entity)
        return None if place < 0 else self.sheet.quads[place]

    def join(self, entities: Iterable[int]) -> None:
        self.sheet.joined.append(list(entities))
