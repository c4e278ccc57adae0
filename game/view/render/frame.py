"""One moment of a world as one player sees it, and what the view remembers of the ticks before."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from game.components import Heading, Position
from game.ecs.entities import Rows
from game.ecs.names import RUNNING_MOD
from game.engine.quads import WIDTH, Quads, X, Y
from game.engine.world import World
from game.physics.arrays import Positions
from game.util.kernel import tick_kernel
from game.util.kernel_types import Floats, Ints
from game.view.render.camera import Camera
from game.view.render.pictures import Pictures
from game.view.render.sprite_quads import heading_at
from game.view.render.sprites import SpriteSheet

T = TypeVar("T")
_REMEMBERED = 5.0  # s
_FEW = 2  # sprites that are sooner made one by one than with all the others


class History:
    def __init__(self) -> None:
        self.headings_before = self._headings = np.empty(0)  # by row
        self._events: dict[type, deque[tuple[float, Sequence[Any]]]] = defaultdict(deque)

    def note_headings(self, world: World) -> None:
        self.headings_before = self._headings
        self._headings = world.table(Heading).records["degrees"].copy()

    def after_tick(self, world: World, now: float) -> None:
        self.note_headings(world)
        for kind, events in world.all_events().items():
            ticks = self._events[kind]
            ticks.append((now, events))
            while now - ticks[0][0] > _REMEMBERED:
                ticks.popleft()

    def recent(self, kind: type[T], seconds: float, most: int, now: float) -> list[tuple[float, T]]:
        found: list[tuple[float, T]] = []
        if ticks := self._events.get(kind):
            seconds = min(seconds, _REMEMBERED)
            for time, events in reversed(ticks):
                age = now - time if now > time else 0.0
                if age >= seconds or len(found) >= most:
                    break
                for event in reversed(events[len(found) - most :]):
                    found.append((age, event))
            found.reverse()
        return found


class Frame:
    """What `Draw` asks the view. The sprites are made only when somebody needs them."""

    def __init__(
        self,
        world: World,
        history: History,
        pictures: Pictures,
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
        self.tile_size, self._sizes_asked = world.tiles.size, 0

    @cached_property
    def sheet(self) -> SpriteSheet:
        return self._sheet_of(None)

    def _sheet_of(self, only: int | None) -> SpriteSheet:
        before, time = self._history.headings_before, 0.0 if self.is_calm else self.time
        return SpriteSheet(self.world, self._pictures, self._share, before, time, only)

    def bounds(self) -> tuple[float, float, float, float]:
        camera, box = self.camera, self.camera.box
        return *camera.to_map(box.left, box.top), *camera.to_map(box.right, box.bottom)

    def screen_size(self) -> tuple[float, float]:
        return self._screen

    def to_screen(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.camera.to_canvas(x, y)

    def recent(self, kind: type[T], seconds: float, most: int) -> list[tuple[float, T]]:
        return self._history.recent(kind, seconds, most, self.time)

    def place(self, entity: int) -> tuple[float, float]:
        if (place := self.sheet.place(entity)) < 0:
            at = self.world.get(entity, Position)
            return at.x, at.y
        return self.sheet.quads.item(place, X), self.sheet.quads.item(place, Y)

    def size(self, entity: int) -> float:
        self._sizes_asked += 1
        is_one_of_few = self._sizes_asked <= _FEW and "sheet" not in vars(self)
        sheet = self._sheet_of(entity) if is_one_of_few else self.sheet
        place = sheet.place(entity)
        return 0.0 if place < 0 else abs(sheet.quads.item(place, WIDTH))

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
        world, camera = self.world, self.camera
        rows, (_, _, width, height) = world.rows_with(kind, Position), camera.box
        across, down = width / camera.zoom / 2 + margin, height / camera.zoom / 2 + margin
        view = float(camera.x), float(camera.y), float(across), float(down)
        found, positions = np.empty(len(rows), np.int64), world.table(Position).records
        count = find_in_view(rows, positions, world.entity_at, view, found)
        entities: list[int] = found[:count].tolist()
        return entities

    def picture(self, name: str, frame: Any = 0) -> tuple[Any, float, float]:
        """Its layer of the texture, and how much of that it fills across and down."""
        scope = RUNNING_MOD.get()
        name = scope.resolve("image", name) if scope else name
        layer, across, down, frames, more = self._pictures.find(name)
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


@tick_kernel
def find_in_view(
    rows: Ints,
    positions: Positions,
    entity_at: Ints,
    view: tuple[float, float, float, float],
    found: Ints,
) -> int:
    """`view` is a centre and half a size. Returns how many entities it has put in `found`."""
    count = 0
    for row in rows:
        if abs(positions[row].x - view[0]) < view[2] and abs(positions[row].y - view[1]) < view[3]:
            found[count] = entity_at[row]
            count += 1
    return count
