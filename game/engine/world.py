"""A running level: its tick, and the calls that systems make."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import inf
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from game.components import Controls, Player, Position, Velocity
from game.ecs.entities import NO_BLUEPRINT, Blueprint, Rows
from game.ecs.schedule import Phase, System
from game.ecs.store import FieldArrays
from game.engine.camera_control import CameraControl, CameraCues
from game.engine.commands import NO_COMMANDS, Commands, Vector, as_command
from game.engine.controls import stick_of
from game.engine.emitting import Emitting
from game.engine.events import Teleported
from game.engine.isolation import Crash
from game.engine.questions import Questions
from game.engine.registry import Hook, Standing
from game.engine.space import Contact
from game.engine.traits import Trait
from game.physics.arrays import Touches
from game.util import limits
from game.util.errors import GameError, LimitError, unknown
from game.util.ticks import ticks_in

R = TypeVar("R", bound=Trait)


class World(Emitting):
    """A running level. Units are pixels, seconds and degrees.

    x points right and y down; heading 0 is right, and 90 is down.
    """

    def populate(self) -> None:
        self._run(self._populate)

    def _populate(self) -> None:
        for spawn in self.level.spawns:
            self.create(spawn.blueprint, [Position(spawn.x, spawn.y)])
        self.table(Position).objects.clear()  # nobody holds these, and each would slow a removal
        for hook in self.registry.on_start:
            self.guard.call(self, hook)
        self.remove_dead()
        # The systems will ask for these objects, and making thousands would be a hitch in play.
        for system in self.systems:
            if system.needs and self.count(system.needs):
                for kind in (system.needs, *self.companions.get(system.needs, ())):
                    if not self.table(kind).width:
                        self.query(kind)

    def step(self, commands: Commands = NO_COMMANDS) -> None:
        """Run one tick, for tests and tools: `world.step({1: ("up", "fire")})`.

        A player has the words of an inputs file, or a Command. Afterwards, esper's functions act on
        this world.
        """
        self.commands = {}
        for player in commands:
            self.commands[player] = as_command(commands[player])
        self._run(self._tick)

    def _tick(self) -> None:
        self.remove_dead()
        self._events, self._ticks_begun = {}, self.tick + 1
        if questions := self.resources.get(Questions):
            # All are answered first, so that what a hook asks in turn waits for the next tick.
            for choice in list(questions.answer(self.commands)):
                self.emit(choice)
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
        """Take out at once all that has been destroyed, as the system of this name does."""
        dead = self.pending_removal
        while dead:
            batch, edits, revision = list(dead), self.edits, self.revision
            archetypes = {archetype for archetype, _ in groupby(map(self.living.get, batch))}
            kinds = {kind for archetype in archetypes for kind in archetype or ()}
            for kind, hook in self.registry.on_removal:
                if kind in kinds or self.edits != edits:  # a hook may have given them more
                    is_common = all(kind in (each or ()) for each in archetypes)
                    self._give_notice(batch, kind, hook, is_common and self.revision == revision)
            self.remove(batch)
            if list(dead) == batch:
                dead.clear()
            else:  # the hooks have destroyed more
                for entity in batch:
                    dead.pop(entity, None)

    def _give_notice(self, leaving: list[int], kind: type, hook: Hook, all_have: bool) -> None:
        having = (entity for entity in leaving if self.has(entity, kind))
        if not hook.takes_many:
            for entity in having:
                self.guard.call(self, hook, entity)
        elif entities := list(leaving if all_have else having):
            self.guard.call(self, hook, entities)

    @property
    def time(self) -> float:
        """Seconds since the start, the running tick included."""
        return self._ticks_begun / self.level.settings.tick_rate

    def ticks(self, seconds: float) -> int:
        """The fewest ticks that last this long."""
        return ticks_in(seconds, self.level.settings.tick_rate)

    def spawn(self, prefab: str | Blueprint | None, *components: Any) -> int:
        """Create an entity from a prefab. Each component given replaces the prefab's, whole."""
        blueprint = prefab if isinstance(prefab, Blueprint) else self.blueprint(prefab)
        return self.create(blueprint, components)

    def spawn_many(
        self, prefab: str | Blueprint | None, fields: FieldArrays, *components: Any
    ) -> range:
        """Create an entity for each item of some arrays: `{Position: {"x": xs, "y": ys}}`.

        Fields that are not given keep the prefab's values, and one number stands for all. Each
        entity gets a copy of every component given, which replaces the prefab's, whole.
        """
        blueprint = prefab if isinstance(prefab, Blueprint) else self.blueprint(prefab)
        return self.create_many(blueprint, fields, components)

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

    def traits_of(self, entity: int, trait: type[R]) -> list[R]:
        """An entity's traits of this class, in the order in which they were declared."""
        return self.registry.traits.of_entity(self, entity, trait)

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

    def scale_speed(self, entity: int, factor: float) -> None:
        """Call it in INPUT, to scale how fast a body goes in this tick. Factors multiply.

        It works on any ground and with any steering, or none, and leaves nothing behind: a body
        held at 0 goes on as it was. Pushes and conveyors are not scaled.
        """
        if not 0 <= factor < inf:
            raise ValueError(f"a speed's factor is a number from 0 up, not {factor}")
        if velocity := self.find(entity, Velocity):
            velocity.next_pace *= factor

    @property
    def camera(self) -> CameraControl:
        """Directs the view: `world.camera.look_at(x, y)`."""
        return CameraControl(self.resource(CameraCues), self.time)

    def teleport(self, entity: int, x: float, y: float) -> None:
        """Put an entity at a place without travel: its trail follows, and lays nothing between."""
        position = self.get(entity, Position)
        position.x, position.y = x, y
        self.note_move(entity)
        self.emit(Teleported(entity, x, y))

    def teleport_many(self, rows: Rows, x: ArrayLike, y: ArrayLike) -> None:
        """As `teleport`, for the rows of many entities and a place for each."""
        if not (np.abs(np.append(x, y)) < limits.COLUMN_VALUE).all():
            raise ValueError(f"a place takes finite numbers below {limits.COLUMN_VALUE:g}")
        positions, entities = self.records(Position), self.entity_at[rows]
        positions["x"][rows], positions["y"][rows] = x, y
        self.note_moves(rows)
        self.emit_many(Teleported, entity=entities, x=positions["x"][rows], y=positions["y"][rows])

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
        """Whether a body is given this action. A stick holds the nearest direction keys."""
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
        """Where on the map its player points, in px, with the mouse or the right stick.

        It is None if there is no pointer, or while a key fires that body's gun.
        """
        self.is_pointer_wanted = True
        return (self.find(entity, Controls) or Controls()).pointer

    def ask(self, entity: int, title: str, options: Sequence[str]) -> None:
        """Have its player choose. The window waits, and the next tick has a `Chose` event.

        A player answers one question a tick. A bot, or a command without an answer, takes the
        first.
        """
        player = self.find(entity, Player)
        self.resource(Questions).add(player.number if player else 0, entity, title, options)

    def win(self) -> None:
        """End the level as won."""
        if self.status == "playing":
            self.status = "won"

    def lose(self, reason: str) -> None:
        """End the level as lost, and say why."""
        if self.status == "playing":
            self.status, self.reason = "lost", reason

    def standings(self) -> dict[str, Standing]:
        """How each of the level's goals stands."""
        self.make_current()
        standings = {}
        for name, value in self.level.goal.items():
            standing = self.guard.call(self, self.registry.goals[name], value, returns=Standing)
            standings[name] = standing or Standing(False, f"{name}: switched off")
        return standings

    def is_limit(self, goal: str) -> bool:
        """Whether a goal can lose a level, but never wins one by itself."""
        return self.registry.goal_info[goal].is_limit

    def copy(self) -> "World":
        """A world in the same state that goes its own way; for tests and tools, between ticks."""
        twin = World(self.level, self.registry, self.seed)
        twin.restore(self.save())
        twin.guard.switched_off |= self.guard.switched_off
        self.make_current()
        return twin
