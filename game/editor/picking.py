"""Giving a setting that holds a place its value, by clicking on the map."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from game.ecs.fields import PlaceKind
from game.editor.places import Point
from game.editor.shapes import Area, Spot
from game.editor.things import Thing

_ADVICE = {
    "cell": "Click it on the map. Esc cancels.",
    "area": "Drag round it on the map. Esc cancels.",
    "route": "Click to add a stop, drag one to move it, right-click one to drop it. Enter ends.",
}


@dataclass
class Picking:
    """A value that the next presses on the map decide."""

    kind: PlaceKind
    write: Callable[[Any], object]
    points: list[Point] = field(default_factory=list)  # of a route, so far
    held: int | None = None  # the one that is being dragged

    @property
    def advice(self) -> str:
        return _ADVICE[self.kind]

    def _stop_at(self, spot: Spot) -> int | None:
        spots = [Thing({}, *point).spot for point in self.points]
        return spots.index(spot) if spot in spots else None

    def press(self, spot: Spot) -> None:
        self.held = self._stop_at(spot)

    def with_drag(self, start: Spot, end: Spot) -> list[Point]:
        """The route as a release would leave it. A click on its first or last stop adds none."""
        if self.held is not None and start != end:
            return [*self.points[: self.held], end, *self.points[self.held + 1 :]]
        return self.points if self.held in (0, len(self.points) - 1) else [*self.points, end]

    def release(self, start: Spot, end: Spot) -> None:
        if self.kind == "route":
            self._write_route(self.with_drag(start, end))
        else:
            self.write(list(end if self.kind == "cell" else Area.between(start, end)))

    def drop(self, spot: Spot) -> bool:
        """Says whether a stop was there."""
        if (index := self._stop_at(spot)) is not None:
            self._write_route(self.points[:index] + self.points[index + 1 :])
        return index is not None

    def _write_route(self, points: list[Point]) -> None:
        if points != self.points:
            self.write([[_plain(each) for each in point] for point in points] or None)
        self.points, self.held = points, None


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number
