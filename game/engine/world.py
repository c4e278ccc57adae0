"""A running level."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any, Literal, TypeVar

import esper

from game.components import Controls, Position, Velocity
from game.ecs.entities import NO_BLUEPRINT
from game.ecs.schedule import System, in_running_order
from game.ecs.snapshot import SavedEntities, entity_bytes, restore_entities, save_entities
from game.engine.isolation import Guard
from game.engine.processors import Memories
from game.engine.registry import BUILT_IN, Registry, Standing
from game.engine.space import Space
from game.engine.validation import check_cue
from game.level.model import Level
from game.physics.arrays import Touches, WallHits
from game.physics.tilemap import TileMap
from game.util.errors import GameError, unknown
from game.util.random import Random
from game.util.values import clone, describe

T = TypeVar("T")
Status = Literal["playing", "won", "lost"]
Actions = Mapping[int, tuple[str, ...]]  # what each player holds, by number
NO_ACTIONS: Actions = {}


@dataclass(frozen=True)
class SavedWorld:
    """One moment of a world. It can be restored into any world of the same level and mods."""

    entities: SavedEntities
    resources: dict[type, Any]
    memories: Memories
    tiles: dict[tuple[int, int], int]
    tick: int
    random: int
    outcome: tuple[Status, str]
    touches: Touches
    wall_hits: WallHits
    newest: tuple[int, int]


class World(Space):
    """Actions go in through `step`, and everything else only reads."""

    def __init__(self, level: Level, registry: Registry, seed: int = 0) -> None:
        """An empty world; `populate` or `restore` fills it."""
        settings = level.settings
        tiles = TileMap(level.tiles, level.tile_kinds, settings.tile_size, settings.wrap)
        tiles.flips = level.flips
        super().__init__(registry.definitions.companions, tiles)
        self.level, self.seed = level, seed
        self.tick = 0  # how many are complete
        self.dt = 1.0 / settings.tick_rate  # s
        self.random = Random(seed)
        self.status: Status = "playing"
        self.reason = ""  # why it was lost
        self.actions = NO_ACTIONS
        self.resources: dict[type, Any] = {}
        self.guard = Guard()
        self._events: dict[type, list[Any]] = {}
        self._ticks_begun = 0
        self.install(registry)

    def install(self, registry: Registry) -> None:
        self.registry, self.companions = registry, registry.definitions.companions
        self.systems, self.memories = in_running_order(registry.systems), registry.take_memories()
        self.context.set_processors(map(_Processor, self.systems))

    def populate(self) -> None:
        for spawn in self.level.spawns:
            self.create(spawn.blueprint, [Position(spawn.x, spawn.y)])
        for hook in self.registry.on_start:
            self.guard.call(self, hook)
        self.remove_dead()

    def step(self, actions: Actions = NO_ACTIONS) -> None:
        """Run one tick. Afterwards, esper's functions act on this world."""
        self.context.enter()
        self.remove_dead()
        self.actions, self._events, self._ticks_begun = actions, {}, self.tick + 1
        esper.process(self)
        self.remove_dead()
        self.tick += 1

    def remove_dead(self) -> None:
        self.sync()
        dead = self.context.dead
        while dead:
            doomed = list(dead)
            for kind, hook in self.registry.on_removal:
                members = self.context.members[kind]
                for entity in filter(members.__contains__, doomed) if members else ():
                    self.guard.call(self, hook, entity)
            self.remove(doomed)
            for entity in doomed:
                dead.pop(entity, None)

    @property
    def time(self) -> float:
        """Seconds since the start, the running tick included."""
        return self._ticks_begun / self.level.settings.tick_rate

    def ticks(self, seconds: float) -> int:
        """The fewest ticks that last this long."""
        return ceil(seconds * self.level.settings.tick_rate - 1e-6)

    def spawn(self, prefab: str | None, *components: Any) -> int:
        """Create an entity from a prefab. Each component given replaces the prefab's, whole."""
        blueprint = NO_BLUEPRINT if prefab is None else self.level.prefabs.get(prefab)
        if blueprint is None:
            raise GameError(unknown("prefab", str(prefab), self.level.prefabs))
        return self.create(blueprint, components)

    def component(self, name: str) -> Any:
        """The class of a component, by its name in level files. It finds other mods' too."""
        components = self.registry.definitions.components
        if name not in components:
            raise GameError(unknown("component", name, components))
        return components[name]

    def push(self, entity: int, x: float, y: float) -> None:
        """Add velocity, in px/s, that survives steering and fades on any ground."""
        velocity = self.find(entity, Velocity)
        if velocity is None:
            esper.add_component(entity, velocity := Velocity())
        velocity.push_x += x
        velocity.push_y += y

    def held(self, entity: int, action: str) -> bool:
        """Whether a body is given this action in this tick."""
        if action not in self.registry.actions:
            raise GameError(unknown("action", action, self.registry.actions))
        controls = self.find(entity, Controls)
        return controls is not None and action in controls.held

    def pressed(self, entity: int, action: str) -> bool:
        """Whether it is held, and was not in the tick before."""
        return self.held(entity, action) and action not in self.get(entity, Controls).before

    def emit(self, event: object) -> None:
        """Tell later systems, and the view, of something that happened. Any object will do."""
        if self.lent is not None:  # a mod is running
            check_cue(event, self.registry.definitions)
        self._events.setdefault(type(event), []).append(event)

    def events(self, kind: type[T]) -> list[T]:
        """The events of this class so far in this tick."""
        return self._events.get(kind, [])

    def resource(self, kind: type[T]) -> T:
        """The world's one instance of a dataclass: state that belongs to no entity."""
        if kind not in self.resources:
            self.resources[kind] = kind()
        return self.resources[kind]  # type: ignore[no-any-return]

    def win(self) -> None:
        if self.status == "playing":
            self.status = "won"

    def lose(self, reason: str) -> None:
        if self.status == "playing":
            self.status, self.reason = "lost", reason

    def standings(self) -> dict[str, Standing]:
        """How each of the level's goals stands."""
        self.context.enter()
        return {
            name: self.guard.call(self, self.registry.goals[name], value, returns=Standing)
            or Standing(False, f"{name}: switched off")
            for name, value in self.level.goal.items()
        }

    def save(self) -> SavedWorld:
        return SavedWorld(
            save_entities(self),
            clone(self.resources),
            self.memories.copy(),
            dict(self.tiles.changed),
            self.tick,
            self.random.state,
            (self.status, self.reason),
            Touches(self.touches.copy()),
            WallHits(self.wall_hit_rows.copy()),
            (self.newest_touched, self.newest_moved),
        )

    def restore(self, saved: SavedWorld) -> None:
        restore_entities(self, saved.entities)
        self.resources, self.memories = clone(saved.resources), saved.memories.copy()
        self.tiles.restore(saved.tiles)
        self.tick = self._ticks_begun = saved.tick
        self.random.state = saved.random
        self.status, self.reason = saved.outcome
        self.touches, self.wall_hit_rows = saved.touches, saved.wall_hits
        self.newest_touched, self.newest_moved = saved.newest
        self._events = {}
        self.scratch.paths.by_row.view("u1").fill(0)

    def copy(self) -> "World":
        twin = World(self.level, self.registry, self.seed)
        twin.restore(self.save())
        twin.guard.switched_off |= self.guard.switched_off
        return twin

    def digest(self) -> str:
        """A hash of the whole state."""
        # Merely reading a resource creates it, so one at its default counts as absent.
        resources = {
            kind.__name__: described
            for kind, value in self.resources.items()
            if (described := describe(value)) != describe(kind())
        }
        tiles = self.tiles.fingerprint, sorted(self.tiles.changed.items())
        rest = self.tick, self.random.state, self.status, tiles, sorted(resources.items())
        hasher = hashlib.sha256(json.dumps(rest).encode())
        if self.memories:
            hasher.update(json.dumps(self.memories.described()).encode())
        for chunk in entity_bytes(self):
            hasher.update(chunk)
        return hasher.hexdigest()[:32]


class _Processor(esper.Processor):
    """One system, as esper runs it."""

    def __init__(self, system: System) -> None:
        self._system, self._run, self._is_built_in = system, system.run, system.mod == BUILT_IN

    def process(self, world: World) -> None:
        if self._is_built_in and world.guard.seconds is None:
            try:
                self._run(world)
            except Exception as error:
                if not world.guard.excuse(world, self._system.name, error):
                    raise
        else:
            world.guard.call(world, self._system)
        if world.context.log:
            world.sync()
