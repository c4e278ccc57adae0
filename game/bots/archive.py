"""The moments that a search has reached, and which of them to try again from."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from game.bots.bot import Memory
from game.components import Collider, Health, Velocity
from game.engine.commands import Commands
from game.engine.world import SavedWorld, World
from game.pieces.doors import Door, Keyring
from game.pieces.enemies import Enemy
from game.pieces.racing import Racer
from game.pieces.shields import Shield
from game.systems.seats import Seats, body_of, total_score, vitals_of
from game.util.random import Random

_COUNT_OF_TOTAL = re.compile(r"(\d+(?:\.\d+)?)\s*%?\s*(?:/|of)\s*(\d+(?:\.\d+)?)")
_PLACE_GRAIN, _SPEED_GRAIN, _HEADING_GRAIN = 20.0, 90.0, 90.0  # px, px/s and °
_WORN_OUT = 5  # tries
_BEATS = 4  # s
_CONTENDERS = 4  # drawn for each choice, of which the best is taken


@dataclass(eq=False)
class Waypoint:
    saved: SavedWorld
    memories: list[Memory]  # of the bots
    parent: "Waypoint | None"
    actions: list[Commands]  # of each tick since the parent
    stage: "Stage"
    distance: float  # px that the leading bot still has to go
    health: int
    tries: int = 0

    @property
    def promise(self) -> tuple[tuple[float, int], float]:
        """The higher, the nearer to a win."""
        return self.stage.merit, -self.distance

    def line(self) -> Iterator["Waypoint"]:
        """From here back to the start."""
        waypoint: Waypoint | None = self
        while waypoint:
            yield waypoint
            waypoint = waypoint.parent


@dataclass(eq=False)
class Stage:
    """Moments in which the goals, the keys and the doors all stand alike."""

    merit: tuple[float, int]  # the goals' shares that are done, and the stages that led to it
    text: str
    places: dict[Hashable, Waypoint] = field(default_factory=dict)
    tries: int = 0


class Archive:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._stages: dict[Hashable, Stage] = {}

    def stage_of(self, world: World, before: Stage | None) -> Stage:
        standings = {
            name: each
            for name, each in world.standings().items()
            if name not in world.registry.limit_goals
        }
        text = ", ".join(each.text for each in standings.values())
        doors = world.query(Door, Collider)
        bodies = [body_of(world, number) or 0 for number in players_of(world)]
        key = (
            text,
            total_score(world) if world.registry.mods or "score" in standings else 0,
            frozenset(door.name for _, (door, collider) in doors if collider.solid),
            _health_to_wear_down(world),
            *(_belongings(world, body) for body in bodies),
        )
        if key not in self._stages:
            done = sum(1.0 if each.met else _share_in(each.text) for each in standings.values())
            self._stages[key] = Stage((done, before.merit[1] + 1 if before else 0), text)
        return self._stages[key]

    def file(self, waypoint: Waypoint, place: Hashable) -> bool:
        """Keep it if no other has been there, or none as soon or to any use. Is the place new?"""
        places = waypoint.stage.places
        rival = places.get(place)
        if rival is None or waypoint.saved.tick < rival.saved.tick or rival.tries > _WORN_OUT:
            places[place] = waypoint
            waypoint.tries = rival.tries // 2 if rival else 0
        return rival is None

    def pick(self) -> Waypoint:
        """Mostly from a late stage and near its goal; ever less so, the more that is tried."""
        chance = self._chance
        stages = sorted(
            (stage for stage in self._stages.values() if stage.places),
            key=lambda stage: stage.merit,
            reverse=True,
        )
        _, stage = min(enumerate(stages), key=lambda item: (item[0] + 1) * (item[1].tries + 4))
        stage.tries += 1
        waypoints = list(stage.places.values())
        if chance.random() < 0.5:
            waypoint = min(waypoints, key=lambda w: w.distance + 15.0 * w.tries - 60.0 * w.health)
        else:
            drawn = [chance.choice(waypoints) for _ in range(_CONTENDERS)]
            waypoint = min(drawn, key=lambda each: each.tries - each.health)
        waypoint.tries += 1
        return waypoint


def players_of(world: World) -> list[int]:
    """The seats for which the search plays: all but the rivals'."""
    seats = world.resource(Seats)
    return seats.people or sorted(seats.by_number)


def place_of(world: World) -> Hashable:
    """Equal for moments in which the players are about where they were, and going the same way."""
    # With mods, there is no telling whether waiting changes anything.
    beat = world.time // 1.0 % _BEATS if world.registry.mods else 0
    return beat, *(
        (
            each.x // _PLACE_GRAIN,
            each.y // _PLACE_GRAIN,
            round(each.heading / _HEADING_GRAIN) % 4,
            each.speed // _SPEED_GRAIN,
            each.health,
        )
        for each in (vitals_of(world, number) for number in players_of(world))
    )


def _belongings(world: World, body: int) -> Hashable:
    keyring, racer = world.find(body, Keyring) or Keyring(), world.find(body, Racer) or Racer()
    return world.prefab_of(body), frozenset(keyring.names), racer.passed, world.has(body, Shield)


def _health_to_wear_down(world: World) -> float:
    """Of breakable walls, and of the enemies that stand still."""
    rows = world.rows_with(Health, Collider)
    is_wall = world.table(Collider).records["solid"][rows] != 0
    is_target = world.table(Enemy).present[rows] & ~world.table(Velocity).present[rows]
    return float(world.table(Health).records["points"][rows][is_wall | is_target].sum())


def _share_in(text: str) -> float:
    """A goal says how it stands only in words, which mostly hold something like "3 / 10"."""
    found = _COUNT_OF_TOTAL.search(text)
    return min(float(found[1]) / float(found[2]), 1.0) if found and float(found[2]) else 0.0
