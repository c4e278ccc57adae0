"""Whether what a step waits for has come about."""

from dataclasses import dataclass
from typing import Any

from game.bots.following.places import Places
from game.bots.following.route_file import Condition, Step
from game.bots.measures import distance, is_solid
from game.components import Health
from game.engine.world import World
from game.systems.room import Point
from game.systems.seats import vitals_of

_NEAR = 0.5  # tiles, unless the route says
# A person sees these coming. The rest have to be noticed first.
_FORESEEN = ("near", "time", "speed", "length", "collected", "mark")


@dataclass(frozen=True)
class Scene:
    """A world as one player's steps see it."""

    world: World
    places: Places
    player: int
    marks: set[str]  # that either player has passed
    patience: float = 1.0  # multiplies the time after which a step is given up

    def things(self, name: str) -> list[int]:
        return self.places.things(self.world, name, self.player)

    def points(self, name: str) -> list[Point]:
        return self.places.points(self.world, name, self.player)


def has_come(step: Step, scene: Scene) -> bool:
    return any(all(_holds(each, scene) != each.is_negated for each in all_) for all_ in step.until)


def is_sudden(step: Step) -> bool:
    return any(each.word not in _FORESEEN for group in step.until for each in group)


def _holds(condition: Condition, scene: Scene) -> bool:
    world = scene.world
    words: tuple[Any, ...] = (condition.word, *condition.values)
    match words:
        case "open", place:
            return not _is_barred(scene, place)
        case "shut", place:
            return _is_barred(scene, place)
        case "gone", place:
            return not scene.things(place)
        case "near", one, other, *tiles:
            reach, others = (*tiles, _NEAR)[0] * world.tiles.size, scene.points(other)
            return any(distance(a, b) <= reach for a in scene.points(one) for b in others)
        case "health", place, most:
            healths = (world.find(each, Health) for each in scene.things(place))
            return bool(sum(each.points for each in healths if each) <= most)
        case "collected", least:
            return bool(_collected(world) >= least)
        case "time", seconds:
            return bool(world.time >= seconds)
        case "speed", least:
            return bool(abs(vitals_of(world, scene.player).speed) >= least)
        case "length", least:
            return bool(vitals_of(world, scene.player).length >= least)
        case "mark", name:
            return name in scene.marks
    return world.status == "won"


def _collected(world: World) -> float:
    """The goal counts it, whether or not the level has that goal."""
    standing = world.guard.call(world, world.registry.goals["collect"], 1)
    return float(standing.counted)


def _is_barred(scene: Scene, place: str) -> bool:
    world = scene.world
    return any(is_solid(world, each) for each in scene.things(place)) or any(
        world.tiles.is_solid_at(*point) for point in scene.points(place)
    )
