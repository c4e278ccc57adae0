"""The calls through which the game's own systems and every mod add to the game."""

import dataclasses
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from math import isfinite
from pathlib import Path
from typing import Any, TypeVar

import esper

from game.ecs.fields import settings_of
from game.ecs.schedule import Phase, System
from game.engine.naming import is_fixed, set_aside_component
from game.engine.reading_only import Drawer, only_reading
from game.engine.registry import (
    BUILT_IN,
    Changes,
    Drawing,
    GoalInfo,
    Hook,
    Registry,
    Standing,
    Targets,
)
from game.engine.traits import Trait
from game.engine.world import World
from game.level.definitions import Cutout, Declared
from game.level.images import sheet_problem
from game.level.problems import Severity
from game.util import limits
from game.util.errors import GameError, unknown

T = TypeVar("T")
SystemLike = Callable[..., object] | esper.Processor
Names = str | Callable[..., object] | Iterable[str | Callable[..., object]]
_TICK_LENGTH = ("dt", "delta_time")


class NameClash(GameError):
    """Two mods gave one name to two things."""


class Mod:
    """Handed to a mod's `setup`."""

    def __init__(self, name: str, folder: Path, registry: Registry) -> None:
        self.name = name
        self.folder = folder  # its files are found from here
        self._registry, self._definitions = registry, registry.definitions

    def add_component(
        self, kind: type, *, brings: Iterable[type] = (), slot: str = "", of_player: bool = False
    ) -> None:
        """Let level files write this dataclass.

        An entity that gains it also gains a default of each kind in `brings` that it lacks. In a
        level file it replaces any other component of the same `slot`. One that is `of_player`
        belongs to the player and not the body: it outlives a death, and a change of body.
        """
        if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
            raise TypeError(f"a component is a class with @dataclass above it, and {kind} is not")
        if not kind.__name__[0].isupper():
            raise ValueError(f"a component's name starts with a capital, unlike {kind.__name__}")
        settings_of(kind)  # an annotation that cannot be resolved fails here, and not in a level
        self._claim("component", kind.__name__)
        if kind.__name__ in self._definitions.components:
            set_aside_component(self._definitions, kind.__name__)
        self._definitions.components[kind.__name__] = kind
        companions = self._definitions.companions
        chain = [each for other in brings for each in (other, *companions.get(other, ()))]
        companions[kind] = tuple(dict.fromkeys(chain))
        if slot:
            self._definitions.slots[kind] = slot
        if of_player:
            self._registry.of_player.add(kind)

    def add_system(
        self,
        system: SystemLike,
        phase: Phase = Phase.RULES,
        *,
        before: Names = (),
        after: Names = (),
        name: str | None = None,
        needs: type | None = None,
    ) -> None:
        """Run a function or an esper processor every tick, named as the function or class is.

        With `needs`, it runs only while some entity has that component.
        """
        if not isinstance(needs, type | None):
            raise TypeError(f"needs is the class of one component, not {needs!r}")
        if not isinstance(phase, Phase):
            raise TypeError(f"the phase is one of Phase.{', Phase.'.join(Phase.__members__)}")
        name = name or getattr(system, "__name__", type(system).__name__)
        if name == "<lambda>":
            name = f"{self.name}_{len(self._registry.systems)}"
        if self._registry.owners.get(("system", name), self.name) != self.name:
            name = f"{self.name}.{name}"
        self._claim("system", name)
        run = self._runner(name, system)
        self._registry.systems.append(
            System(name, self.name, run, phase, _names(before), _names(after), needs)
        )

    def replace_system(self, name: str, system: SystemLike) -> None:
        """Run `system` in the place, and under the name, of another."""
        systems = self._registry.systems
        index_of = {each.name: index for index, each in enumerate(systems)}
        if name not in index_of:
            raise GameError(unknown("system", name, index_of))
        self._claim("replacement of the system", name)
        old, run = systems[index_of[name]], self._runner(name, system)
        systems[index_of[name]] = dataclasses.replace(old, mod=self.name, run=run, needs=None)
        whole = old.mod, name.removeprefix(f"{old.mod}.")
        early = self._registry.before_harm
        early[:] = [(phase, hook) for phase, hook in early if (hook.mod, hook.part_of) != whole]

    def disable_system(self, name: str) -> None:
        """Switch a system off. Others may still be ordered by its name."""
        self.replace_system(name, lambda world: None)

    def on_start(self, function: Callable[[World], object]) -> None:
        """Call a function once, when the level's entities are there and no tick has run."""
        self._registry.on_start.append(self._hook(function))

    def on_removal(self, kind: type, function: Callable[[World, int], object]) -> None:
        """Call a function for each destroyed entity with this component, just before it goes."""
        self._registry.on_removal.append((kind, self._hook(function)))

    def on_event(self, kind: type[T], function: Callable[[World, T], object]) -> None:
        """Call a function with each event of this class, at the moment when it is emitted."""
        self._registry.on_event.setdefault(kind, []).append(self._hook(function))

    def before_harm(
        self,
        function: Callable[[World, int, float], object],
        phase: Phase = Phase.RULES,
        *,
        part_of: str = "",
    ) -> None:
        """Call `function(world, body, time)` just before a player is harmed in mid-tick.

        There a piece counts the contacts before `time`, ahead of its own system. If it returns
        True, the harm does not land. These functions are called in the order of their phases.
        One that is `part_of` a system of this mod stops if that system is replaced or disabled.
        """
        hook = dataclasses.replace(self._hook(function), part_of=part_of)
        self._registry.before_harm.append((Phase(phase), hook))
        self._registry.before_harm.sort(key=lambda each: each[0])

    def add_action(self, name: str, key: Names = ()) -> None:
        """An action for `world.held`, `world.pressed` and input files, with its default keys."""
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise ValueError(f'an action is named by one lower-case word, unlike "{name}"')
        self._claim("action", name)
        self._registry.actions[name] = tuple(each.upper() for each in _names(key))

    def add_prefab(self, name: str, table: Mapping[str, Any] | None = None, **more: Any) -> None:
        """A prefab, written as in a level file: `extends="car", Health={"points": 5}`."""
        self._claim("prefab", name)
        self._definitions.prefabs[name] = [_declared({**(table or {}), **more})]

    def change_prefab(self, name: str, table: Mapping[str, Any] | None = None, **more: Any) -> None:
        """Merge components over a prefab, and so over all that extend it."""
        if name not in self._definitions.prefabs:
            raise GameError(unknown("prefab", name, self._definitions.prefabs))
        self._definitions.prefabs[name].append(_declared({**(table or {}), **more}))

    def add_tile(self, number: int, **fields: Any) -> None:
        """A kind of ground, with the fields of a level's [tile.N]."""
        if type(number) is not int or not -1 <= number <= limits.TILE_NUMBER:
            raise ValueError(f"a tile's number is a whole number from -1 up, unlike {number!r}")
        self._claim("tile", number)
        self._definitions.tiles[number] = [_declared(fields)]

    def change_tile(self, number: int, **fields: Any) -> None:
        if number not in self._definitions.tiles:
            raise GameError(unknown("tile", number, map(str, self._definitions.tiles)))
        self._definitions.tiles[number].append(_declared(fields))

    def add_goal(
        self,
        name: str,
        judge: Callable[[World, Any], Standing],
        value_type: type = int,
        *,
        is_limit: bool = False,
        is_last: bool = False,
        is_timed: bool = False,
        things: str = "",
        runs_out: str = "",
        needs: Callable[[Any, Any], float] | None = None,
        check: Callable[[Any, Any], tuple[Severity, str] | None] | None = None,
        targets: Callable[[World, int], Targets] | None = None,
    ) -> None:
        """A key for a level's [goal]. `judge` gets the level's value, and must change nothing.

        Its docstring describes the goal. A limit can lose a level, but never wins one by itself.
        One that `is_last` counts once the others are met, and one that `is_timed` is met by
        waiting. `things` names whatever `Supplies` it, and `runs_out` is said when too little is
        left: less than the level's value, or than `needs(stock, value)`. `check(stock, value)` may
        give a severity and a message. `targets(world, body)` is for when not every supply will do.
        """
        self._claim("goal", name)
        traits, things = self._registry.traits, things or f'supplies of "{name}"'
        if name in self._registry.goals:  # what supplied the game's own says nothing of this one
            traits.drop_supplies(name, BUILT_IN)
        self._registry.goals[name] = self._hook(judge)
        self._definitions.goal_types[name] = value_type
        self._definitions.goal_meanings[name] = " ".join((judge.__doc__ or "").split())
        self._registry.goal_info[name] = GoalInfo(
            is_limit,
            is_last,
            is_timed,
            things,
            runs_out or f"There are not enough {things} left.",
            traits.guarded(self.name, needs, 0.0) if needs else None,
            traits.guarded(self.name, check, None) if check else None,
            self._hook(targets) if targets else None,
        )

    def add_trait(self, kind: type, trait: type[Trait], /, **fields: Any) -> None:
        """Tell `check`, the bots and the editor what a component means.

        Each of the trait's fields is a value, or a function of the component that changes nothing.
        """
        self._registry.traits.add(self.name, kind, trait, fields)

    def changes_only(self, *, spawns: Names = (), ways: bool = False, goals: Names = ()) -> None:
        """Promise that this mod's code helps towards a win only as its traits say, or as follows.

        It may spawn these prefabs, open `ways` by changing tiles or moving bodies, and bring these
        goals nearer. Until a mod with systems or hooks calls this, no level counts as unwinnable.
        """
        changes = Changes(True, _names(spawns), ways, _names(goals))
        self._registry.declared_changes[self.name] = changes

    def add_readout(self, label: str, read: Callable[[World], object]) -> None:
        """Show what `read` gives on the HUD. It must change nothing.

        That is a Readout, a list of them, None for nothing, or a value to show after the label.
        """
        if self._is_another_mods("readout", label):
            label = f"{label} ({self.name})"
        self._claim("readout", label)
        self._registry.readouts[label] = self._hook(read)

    def add_drawing(
        self, function: Drawer, layer: float = 5, space: str = "map", *, lasts: float = 0.0
    ) -> None:
        """Call `function(world, draw)` in each frame. It must change nothing.

        On the map it draws over the sprites of its `layer`; on the "screen", over the HUD. One that
        `lasts` is called once a tick, and its shapes stay and fade for that many seconds.
        """
        if space not in ("map", "screen"):
            raise GameError(unknown("space", str(space), ["map", "screen"]))
        if not (isfinite(layer) and isfinite(lasts) and lasts >= 0):
            raise ValueError(f"a drawing cannot have the layer {layer} and last {lasts} s")
        hook = self._hook(function)
        if self.name != BUILT_IN:
            hook = dataclasses.replace(hook, run=only_reading(function))
        self._registry.drawings.append(Drawing(hook, layer, space, lasts))

    def add_image(self, name: str, file: str | Path, *, frames: int = 1, rows: int = 1) -> None:
        """A picture that faces right, for sprites and tiles. It may be a sheet of `frames`."""
        if problem := sheet_problem(frames, rows):
            raise ValueError(problem)
        name = self._add_file(self._definitions.images, "image", name, file)
        if frames > 1:
            self._definitions.images[name] = Cutout(self.folder / file, frames=frames, rows=rows)

    def add_sound(self, name: str, file: str | Path) -> None:
        """A WAV, Ogg or MP3 file, for `Sound` events and for components that name a sound."""
        self._add_file(self._definitions.sounds, "sound", name, file)

    def add_music(self, name: str, file: str | Path) -> None:
        """A WAV, Ogg or MP3 file, for a level's `music`."""
        self._add_file(self._definitions.music, "music", name, file)

    def _add_file(self, files: dict[str, Any], kind: str, name: str, file: str | Path) -> str:
        if self._is_another_mods(kind, name):
            name = f"{self.name}.{name}"
        self._claim(kind, name)
        path = self.folder / file
        if not path.is_file():
            raise FileNotFoundError(f'the {kind} "{name}" is not at {path}')
        files[name] = path
        return name

    def _is_another_mods(self, kind: str, name: str) -> bool:
        return self._registry.owners.get((kind, name)) not in (None, BUILT_IN, self.name)

    def __deepcopy__(self, memo: object) -> "Mod":
        return self  # a processor may keep it among its attributes

    def _runner(self, name: str, system: SystemLike) -> Callable[[World], object]:
        if isinstance(system, type) and issubclass(system, esper.Processor):
            system = system()
        if not isinstance(system, esper.Processor):
            return _as_function(system)
        self._registry.processors[name], self._registry.processor_state[name] = system, vars(system)
        return _as_function(system.process)

    def _hook(self, function: Callable[..., Any]) -> Hook:
        if not callable(function):
            raise TypeError(f"this takes a function, not {function!r}")
        _refuse_generators(function)
        return Hook(getattr(function, "__name__", type(function).__name__), self.name, function)

    def _claim(self, kind: str, name: object) -> None:
        owner = self._registry.owners.get((kind, name))
        if owner == self.name:
            raise ValueError(f'the {kind} "{name}" is added twice')
        if owner and (owner != BUILT_IN or is_fixed(kind, name)):
            raise NameClash(f'mods "{owner}" and "{self.name}" both add the {kind} "{name}"')
        self._registry.owners[kind, name] = self.name


def _declared(table: dict[str, Any]) -> Declared:
    mods_frame = sys._getframe(2)
    return Declared(table, mods_frame.f_code.co_filename, mods_frame.f_lineno)


def _names(names: Names) -> tuple[str, ...]:
    """A function or a class stands for its name."""
    listed = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return tuple(each if isinstance(each, str) else each.__name__ for each in listed)


def _refuse_generators(function: Callable[..., object]) -> None:
    tests = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(test(function) for test in tests):
        raise TypeError(
            "a function with yield or async would never run. Write a plain one, and keep how far "
            "it has got in a resource"
        )


def _as_function(function: Callable[..., object]) -> Callable[[World], object]:
    """Each parameter without a default gets the world, or the tick's length if it is named `dt`."""
    _refuse_generators(function)
    parameters = inspect.signature(function).parameters.values()
    wanted = [
        each.name in _TICK_LENGTH
        for each in parameters
        if each.kind is not each.VAR_KEYWORD
        and (each.default is each.empty or each.name in ("world", *_TICK_LENGTH))
    ]
    if wanted == [False]:
        return function
    return wraps(function)(lambda world: function(*[world.dt if dt else world for dt in wanted]))
