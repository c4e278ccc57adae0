"""All that a world holds, and saving, restoring and hashing it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

from game.ecs.esper_bridge import point_esper_at
from game.ecs.schedule import in_running_order
from game.ecs.snapshot import SavedEntities, restore_entities, save_entities
from game.engine.commands import Command
from game.engine.digest import digest_of
from game.engine.event_batch import EventLog
from game.engine.isolation import Guard
from game.engine.processors import ProcessorState
from game.engine.registry import Registry
from game.engine.space import Space
from game.level.model import Level
from game.level.play import Play
from game.physics.arrays import Touches, WallHits
from game.physics.tilemap import TileMap
from game.util.errors import GameError
from game.util.random import Random
from game.util.values import clone

T = TypeVar("T")
Status = Literal["playing", "won", "lost"]
_FEWEST_SAVED = 4  # of the moments that are kept of one run


@dataclass(frozen=True)
class SavedWorld:
    """One moment of a world. It can be restored into any world of the same level and mods."""

    entities: SavedEntities
    resources: dict[type, Any]
    processor_state: ProcessorState
    tiles: dict[tuple[int, int], int]
    tick: int
    random: int
    outcome: tuple[Status, str]
    touches: Touches
    wall_hits: WallHits
    newest: tuple[int, int]


def are_too_many(sizes: Collection[int], most: int, most_bytes: int) -> bool:
    """Whether a run's saved moments are more than so many, or take too much memory."""
    return len(sizes) > most or (len(sizes) > _FEWEST_SAVED and sum(sizes) > most_bytes)


class WorldState(Space):
    """The base of `World`. It runs no rule."""

    def __init__(self, level: Level, registry: Registry, seed: int = 0) -> None:
        """An empty world; `populate` or `restore` fills it."""
        settings = level.settings
        tiles = TileMap(level.tiles, level.tile_kinds, settings.tile_size, settings.wrap)
        tiles.flips = level.flips
        super().__init__(registry.definitions.companions, tiles)
        self.level = level  #: The Level as it began.
        self.seed = seed  #: What `random` began with.
        self.tick = 0  #: How many ticks are complete.
        self.dt = 1.0 / settings.tick_rate  #: A tick's length, in seconds.
        self.random = Random(seed)  #: All chance must come from here.
        self.status: Status = "playing"  #: "playing", "won" or "lost".
        self.reason = ""  #: Why the level was lost.
        self.commands: dict[int, Command] = {}  # of this tick, by player
        self.is_pointer_wanted = False  # by a mod, so the window gives it with no button held
        self.resources: dict[type, Any] = {}
        self.guard = Guard()
        self._events: dict[type, list[Any] | EventLog] = {}
        self._ticks_begun = 0
        self.registry, self.systems = registry, in_running_order(registry.systems)
        self.processor_state = registry.take_processor_state()

    def make_current(self) -> None:
        """Have plain esper, and the mods' processors, act on this world."""
        point_esper_at(self)
        for name, processor in self.registry.processors.items():
            # One processor, perhaps a frozen one, serves every copy of the world.
            object.__setattr__(processor, "__dict__", self.processor_state[name])

    def resource(self, kind: type[T]) -> T:
        """The world's one instance of a dataclass: state that belongs to no entity."""
        if kind not in self.resources:
            self.resources[kind] = kind()
        return self.resources[kind]  # type: ignore[no-any-return]

    def profile(self, kind: type[T]) -> T:
        """What `mod.add_profile` keeps between runs. Change it as you would a resource."""
        return self._kept(kind, "profile")

    def settings(self, kind: type[T]) -> T:
        """What the user chose for a class that was given to `mod.add_settings`. Only read it."""
        return self._kept(kind, "settings")

    def _kept(self, kind: type[T], purpose: str) -> T:
        if kind not in self.registry.kept or self.registry.kept[kind].purpose != purpose:
            name = getattr(kind, "__name__", kind)
            raise GameError(f"call mod.add_{purpose}({name}) in setup, to have world.{purpose}")
        return self.resource(kind)

    def save(self) -> SavedWorld:
        """The whole state, for `restore`; for tests and tools, between ticks."""
        return SavedWorld(
            save_entities(self),
            clone(self.resources),
            self.processor_state.copy(self.event_handlers),
            dict(self.tiles.changed),
            self.tick,
            self.random.state,
            (self.status, self.reason),
            Touches(self.touches.copy()),
            WallHits(self.wall_hit_rows.copy()),
            (self.newest_touched, self.newest_moved),
        )

    def restore(self, saved: SavedWorld) -> None:
        """Go back to what `save` gave."""
        saved.processor_state.require_whole()
        restore_entities(self, saved.entities)
        self.resources = clone(saved.resources)
        self.processor_state = saved.processor_state.copy()
        self.tiles.restore(saved.tiles)
        self.tick = self._ticks_begun = saved.tick
        self.random.state = saved.random
        self.status, self.reason = saved.outcome
        self.touches, self.wall_hit_rows = saved.touches, saved.wall_hits
        self.newest_touched, self.newest_moved = saved.newest
        self._events = {}
        self.scratch.paths.by_row.view("u1").fill(0)
        self.make_current()

    def digest(self) -> str:
        """A hash of all the state that decides play."""
        moment = self.tick, self.random.state, self.status, sorted(self.tiles.changed.items())
        return digest_of(self._play, self, moment, self.resources.values(), self.processor_state)

    @cached_property
    def _play(self) -> Play:
        return Play(self.level, self.registry.definitions.components)
