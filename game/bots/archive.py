"""The moments that a search has reached, and which of them to try again from."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from game.bots.body import shielded_for
from game.bots.bot import Memory
from game.bots.forms.abilities import morphing_of
from game.bots.measures import is_harmful_ground
from game.bots.planner_types import FAR
from game.bots.progress import goals_text, goals_to_meet, players_of, share_done
from game.bots.puzzles.guide import crate_tiles
from game.bots.targets import shut_doors
from game.components import Collider, Health, Position, Velocity
from game.engine.commands import Commands
from game.engine.registry import Changes
from game.engine.traits import Belongs, Blocks, Carries, Morphs, Opens, Supplies
from game.engine.world import World
from game.engine.world_state import SavedWorld
from game.outlook.passage import keys_of
from game.outlook.rule_targets import progress_of_rules
from game.outlook.targets import own_targets
from game.systems.seats import body_of, total_score, vitals_of
from game.util.random import Random

_PLACE_GRAIN, _SPEED_GRAIN, _HEADING_GRAIN = 20.0, 90.0, 90.0  # px, px/s and °
_MANY_CHANGES = 3
_WEIGHT, _STRETCH = 6.0, 6  # px that a husk bears on, and tiles
_DISTANCE_GRAIN = 300.0  # px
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
    changes: int  # of form, that a player has left; at most a few
    places: dict[Hashable, Waypoint] = field(default_factory=dict)
    tries: int = 0
    nearest: float = FAR  # the least distance of any of its waypoints

    @property
    def rank(self) -> tuple[tuple[float, int], float]:
        return self.merit, -(self.nearest // _DISTANCE_GRAIN)


class Archive:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._stages: dict[Hashable, Stage] = {}
        self._depths: dict[Hashable, int] = {}  # whatever the forms, as a change is no progress

    def stage_of(self, world: World, before: Stage | None) -> Stage:
        bodies = [body_of(world, number) or 0 for number in players_of(world)]
        key = (
            tuple((each.text, each.counted) for each in goals_to_meet(world).values()),
            0 if world.registry.changes().are_known else total_score(world),
            shut_doors(world),
            progress_of_rules(world),
            _uses_of_husks(world),
            _health_to_wear_down(world),
            *(_belongings(world, body) for body in bodies),
        )
        forms = tuple(_form_of(world, body) for body in bodies)
        if any(world.traits_of(body, Morphs) for body in bodies):
            forms += (crate_tiles(world),)
        if (key, forms) not in self._stages:
            done = share_done(world)
            depth = self._depths.setdefault(key, before.merit[1] + 1 if before else 0)
            changes = max((_changes_left(world, body) for body in bodies), default=0)
            self._stages[key, forms] = Stage((done, depth), goals_text(world), changes)
        return self._stages[key, forms]

    def file(self, waypoint: Waypoint, place: Hashable) -> bool:
        """Keep it if no other has been there, or none as soon or to any use. Is the place new?"""
        places = waypoint.stage.places
        waypoint.stage.nearest = min(waypoint.stage.nearest, waypoint.distance)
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
            key=lambda stage: stage.rank if stage.changes else (stage.merit, 0.0),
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


def place_of(world: World) -> Hashable:
    """Equal for moments in which the players are about where they were, and going the same way."""
    # There is no telling whether waiting changes anything under a mod that has not said so.
    changes = world.registry.changes()
    beat = 0 if changes == Changes() and not world.level.rules else world.time // 1.0 % _BEATS
    return (
        beat,
        crate_tiles(world),
        *(
            (
                each.x // _PLACE_GRAIN,
                each.y // _PLACE_GRAIN,
                round(each.heading / _HEADING_GRAIN) % 4,
                each.speed // _SPEED_GRAIN,
                each.health,
            )
            for each in (vitals_of(world, number) for number in players_of(world))
        ),
    )


def _belongings(world: World, body: int) -> Hashable:
    targets = (
        tuple(tuple(each.entities) for each in own_targets(world, body).values()) if body else ()
    )
    is_shielded = shielded_for(world, body) > 0.0
    if morphs := world.traits_of(body, Morphs):
        keys = (link for key in world.traits_of(body, Opens) if not key.speed for link in key.names)
        return tuple(morphs[0].prefabs), frozenset(keys), targets, is_shielded
    return world.prefab_of(body), frozenset(keys_of(world, body)), targets, is_shielded


def _form_of(world: World, body: int) -> Hashable:
    return world.prefab_of(body), *(each.times for each in world.traits_of(body, Morphs))


def _changes_left(world: World, body: int) -> int:
    if (morphs := morphing_of(world, body)) is None:
        return 0
    return _MANY_CHANGES if morphs.times < 0 else min(morphs.times, _MANY_CHANGES)


def _uses_of_husks(world: World) -> Hashable:
    """The switches and doors that they rest on, and the stretches of harm that they bridge."""
    traits, uses = world.registry.traits, set[Hashable]()
    is_linked = traits.mask(world, Opens, Blocks) & ~traits.mask(world, Belongs, Morphs)
    for husk, _ in traits.each(world, Belongs):
        at, velocity = world.find(husk, Position), world.find(husk, Velocity)
        if at is None or (velocity and (velocity.x or velocity.y)):
            continue
        uses.update(
            each for each in world.near(at.x, at.y, _WEIGHT) if is_linked[world.row_of[each]]
        )
        if is_harmful_ground(world, at.x, at.y) and world.traits_of(husk, Carries):
            uses.add(world.tiles.cell_at(at.x / _STRETCH, at.y / _STRETCH))
    return frozenset(uses)


def _health_to_wear_down(world: World) -> float:
    """Of breakable walls, and of the enemies that stand still."""
    rows = world.rows_with(Health, Collider)
    is_wall = world.table(Collider).records["solid"][rows] != 0
    is_target = world.registry.traits.mask(world, Supplies, by="death")[rows]
    is_target &= ~world.table(Velocity).present[rows]
    return float(world.table(Health).records["points"][rows][is_wall | is_target].sum())
