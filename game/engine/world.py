"""A running level."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf
from typing import Any, Literal, TypeVar

from game.components import Controls, Player, Position, Velocity
from game.ecs.entities import NO_BLUEPRINT, Blueprint
from game.ecs.esper_bridge import point_esper_at
from game.ecs.names import RUNNING_MOD
from game.ecs.schedule import Phase, System, in_running_order
from game.ecs.snapshot import SavedEntities, restore_entities, save_entities
from game.ecs.store import FieldArrays
from game.engine.commands import NO_COMMANDS, Command, Commands, Vector, as_command
from game.engine.controls import stick_of
from game.engine.digest import digest_of
from game.engine.events import Chose, Teleported
from game.engine.isolation import Crash, Guard
from game.engine.processors import ProcessorState
from game.engine.questions import Questions
from game.engine.registry import Registry, Standing
from game.engine.space import Contact, Space
from game.engine.validation import checked_cue
from game.level.model import Level
from game.level.play import Play
from game.physics.arrays import Touches, WallHits
from game.physics.tilemap import TileMap
from game.util.errors import GameError, LimitError, unknown
from game.util.random import Random
from game.util.values import clone

T = TypeVar("T")
Status = Literal["playing", "won", "lost"]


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


class World(Space):
    """Commands go in through `step`, and everything else only reads."""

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
        self.commands: dict[int, Command] = {}  # of this tick, by player
        self.is_pointer_wanted = False  # by a mod, so the window gives it with no button held
        self.resources: dict[type, Any] = {}
        self.guard = Guard()
        self._events: dict[type, list[Any]] = {}
        self._ticks_begun = 0
        self.registry, self.systems = registry, in_running_order(registry.systems)
        self.processor_state = registry.take_processor_state()

    def make_current(self) -> None:
        """Have plain esper, and the mods' processors, act on this world."""
        point_esper_at(self)
        for name, processor in self.registry.processors.items():
            # One processor, perhaps a frozen one, serves every copy of the world.
            object.__setattr__(processor, "__dict__", self.processor_state[name])

    def populate(self) -> None:
        self._run(self._populate)

    def _populate(self) -> None:
        for spawn in self.level.spawns:
            self.create(spawn.blueprint, [Position(spawn.x, spawn.y)])
        for hook in self.registry.on_start:
            self.guard.call(self, hook)
        self.remove_dead()

    def step(self, commands: Commands = NO_COMMANDS) -> None:
        """Run one tick. Afterwards, esper's functions act on this world."""
        self.commands = {player: as_command(each) for player, each in commands.items()}
        self._run(self._tick)

    def _tick(self) -> None:
        self.remove_dead()
        self._events, self._ticks_begun = {}, self.tick + 1
        if questions := self.resources.get(Questions):
            self._events[Chose] = list(questions.answer(self.commands))
        self.guard.run_systems(self, self.systems)
        self.remove_dead()
        self.tick += 1

    def _run(self, work: Callable[[], None]) -> None:
        self.make_current()
        try:
            work()
        except LimitError:
            raise
        except Exception as error:
            raise self.stop(error) from error

    def stop(self, error: Exception) -> Crash:
        """End the level on an error in the game's own code. The first joins the guard's faults."""
        crash = Crash(error, self.registry.mods)
        if not any(isinstance(fault, Crash) for fault in self.guard.faults):
            self.guard.faults.append(crash)
        self.lose("Stopped by an error.")
        return crash

    def remove_dead(self) -> None:
        dead = self.pending_removal
        while dead:
            batch = list(dead)
            for kind, hook in self.registry.on_removal:
                members = self.table(kind).members
                for entity in filter(members.__contains__, batch) if members else ():
                    self.guard.call(self, hook, entity)
            self.remove(batch)
            for entity in batch:
                dead.pop(entity, None)

    @property
    def time(self) -> float:
        """Seconds since the start, the running tick included."""
        return self._ticks_begun / self.level.settings.tick_rate

    def ticks(self, seconds: float) -> int:
        """The fewest ticks that last this long."""
        return ceil(seconds * self.level.settings.tick_rate - 1e-6)

    def spawn(self, prefab: str | Blueprint | None, *components: Any) -> int:
        """Create an entity from a prefab. Each component given replaces the prefab's, whole."""
        blueprint = prefab if isinstance(prefab, Blueprint) else self.blueprint(prefab)
        return self.create(blueprint, components)

    def spawn_many(self, prefab: str | None, fields: FieldArrays) -> range:
        """Create an entity for each item of some arrays: `{Position: {"x": xs, "y": ys}}`.

        Fields that are not given keep the prefab's values, and one number stands for all.
        """
        return self.create_many(self.blueprint(prefab), fields)

    def blueprint(self, prefab: str | None) -> Blueprint:
        """What a prefab is made of in this level. Do not change it."""
        blueprint = NO_BLUEPRINT if prefab is None else self.level.prefabs.get(prefab)
        if blueprint is None:
            raise GameError(unknown("prefab", str(prefab), self.level.prefabs))
        return blueprint

    def component(self, name: str) -> Any:
        """The class of a component, by its name in level files. It finds other mods' too."""
        components = self.registry.definitions.components
        if name not in components:
            raise GameError(unknown("component", name, components))
        return components[name]

    def is_of_player(self, kind: type) -> bool:
        """Whether a kind of component stays with a player from body to body."""
        return kind in self.registry.of_player

    def catch_up(self, body: int, time: float) -> bool:
        """Before harming a player at a Contact's time: count what came first. True if it spares."""
        hooks = self.registry.before_harm if time > 0.0 else []
        return any(self.guard.call(self, hook, body, time) is True for _, hook in hooks)

    def push(self, entity: int, x: float, y: float) -> None:
        """Add velocity, in px/s, that survives steering and fades on any ground."""
        velocity = self.find(entity, Velocity)
        if velocity is None:
            self.add(entity, velocity := Velocity())
        velocity.push_x += x
        velocity.push_y += y

    def teleport(self, entity: int, x: float, y: float) -> None:
        """Put an entity at a place without travel: its trail follows, and lays nothing between."""
        position = self.get(entity, Position)
        position.x, position.y = x, y
        self.emit(Teleported(entity, x, y))

    def timed_contacts(
        self, first: type, second: type, until: float = inf, among: Touches | None = None
    ) -> Iterator[Contact]:
        running = self.guard.running
        if isinstance(running, System) and running.phase < Phase.COLLISION:
            raise GameError(
                f"a tick has no contacts yet in Phase.{running.phase.name}; "
                "add this system to Phase.RULES, or use world.near"
            )
        return super().timed_contacts(first, second, until, among)

    def held(self, entity: int, action: str) -> bool:
        """Whether a body is given this action in this tick."""
        if action not in self.registry.actions:
            raise GameError(unknown("action", action, self.registry.actions))
        controls = self.find(entity, Controls)
        return controls is not None and action in controls.held

    def pressed(self, entity: int, action: str) -> bool:
        """Whether it is held, and was not in the tick before."""
        return self.held(entity, action) and action not in self.get(entity, Controls).before

    def stick(self, entity: int) -> Vector:
        """How a body is steered, from −1 to 1 on each axis. The direction keys are the extremes."""
        return stick_of(self.find(entity, Controls) or Controls())

    def pointer(self, entity: int) -> Vector | None:
        """Where on the map its player points, in px."""
        self.is_pointer_wanted = True
        return (self.find(entity, Controls) or Controls()).pointer

    def ask(self, entity: int, title: str, options: Sequence[str]) -> None:
        """Have its player choose. The window waits, and the next tick has a `Chose` event."""
        player = self.find(entity, Player)
        self.resource(Questions).add(player.number if player else 0, entity, title, options)

    def emit(self, event: object) -> None:
        """Tell later systems, and the view, of something that happened. Any object will do."""
        if scope := RUNNING_MOD.get():
            event = checked_cue(event, scope)
        self._events.setdefault(type(event), []).append(event)
        for hook in self.registry.on_event.get(type(event), ()):
            self.guard.call(self, hook, event)

    def events(self, kind: type[T]) -> list[T]:
        """The events of this class so far in this tick."""
        return self._events.get(kind, [])

    def all_events(self) -> dict[type, list[Any]]:
        """By class."""
        return self._events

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
        self.make_current()
        return {
            name: self.guard.call(self, self.registry.goals[name], value, returns=Standing)
            or Standing(False, f"{name}: switched off")
            for name, value in self.level.goal.items()
        }

    def is_limit(self, goal: str) -> bool:
        """Whether a goal can lose a level, but never wins one by itself."""
        return self.registry.goal_info[goal].is_limit

    def save(self) -> SavedWorld:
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

    def copy(self) -> "World":
        twin = World(self.level, self.registry, self.seed)
        twin.restore(self.save())
        twin.guard.switched_off |= self.guard.switched_off
        self.make_current()
        return twin

    def digest(self) -> str:
        """A hash of all the state that decides play."""
        moment = self.tick, self.random.state, self.status, sorted(self.tiles.changed.items())
        return digest_of(self._play, self, moment, self.resources.values(), self.processor_state)

    @cached_property
    def _play(self) -> Play:
        return Play(self.level, self.registry.definitions.components)
