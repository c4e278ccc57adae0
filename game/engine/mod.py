"""The calls through which the game's own systems and every mod add to the game."""

import dataclasses
import inspect
import re
import sys
from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any, TypeVar

import esper

from game.ecs.schedule import Phase, System
from game.engine.callables import Names, as_system, names_in
from game.engine.key_names import is_key, key_complaint
from game.engine.mod_words import ModWords
from game.engine.reading_only import Drawer, only_reading
from game.engine.registry import (
    BUILT_IN,
    Changes,
    Drawing,
    GoalInfo,
    Hook,
    Slip,
    Standing,
    Targets,
)
from game.engine.traits import Trait
from game.engine.world import World
from game.level.problems import Severity
from game.util.errors import GameError, unknown

T = TypeVar("T")
SystemLike = Callable[..., object] | esper.Processor


class Mod(ModWords):
    """Handed to a mod's `setup`. There is no world yet, so it only registers things."""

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

        Its parameter gets the World, or the tick's length if it is named `dt`; it may take both, or
        neither. A processor's attributes are saved with the world, and its `priority` is not used.

        It runs last in its phase, unless `before` or `after` name other systems. A name such as
        "gusts.Weather" is another mod's, and is passed over while that mod is off. With `needs`, it
        runs only while some entity has that component.
        """
        _require_one_kind("needs", needs)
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
            System(name, self.name, run, phase, names_in(before), names_in(after), needs)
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

    def on_removals(self, kind: type, function: Callable[[World, list[int]], object]) -> None:
        """As `on_removal`, for a crowd: one call has a list of all that go together."""
        hook = dataclasses.replace(self._hook(function), takes_many=True)
        self._registry.on_removal.append((kind, hook))

    def on_event(
        self, kind: type[T], function: Callable[[World, T], object], *, having: type | None = None
    ) -> None:
        """Call a function with each event of this class, at the moment when it is emitted.

        With `having`, only if the event's `entity` has that component.
        """
        self._listen(kind, dataclasses.replace(self._hook(function), having=having))

    def on_events(
        self,
        kind: type[T],
        function: Callable[[World, Sequence[T]], object],
        *,
        having: type | None = None,
        alike: Sequence[str] = (),
    ) -> None:
        """As `on_event`, for a crowd: one call has a sequence of all that are emitted together.

        They agree in the fields that `alike` names, so the first can speak for them all.
        """
        hook = dataclasses.replace(self._hook(function), having=having, takes_many=True)
        self._listen(kind, dataclasses.replace(hook, alike=names_in(alike)))

    def _listen(self, kind: type, hook: Hook) -> None:
        _require_one_kind("having", hook.having)
        if hook.having and "entity" not in inspect.signature(kind).parameters:
            raise TypeError(f"having needs an event with an entity, and {kind.__name__} has none")
        for name in hook.alike:
            if name not in (fields := inspect.signature(kind).parameters):
                raise TypeError(unknown(f"field of {kind.__name__}", name, fields))
        self._registry.on_event.setdefault(kind, []).append(hook)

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
        """An action for `world.held` and `world.pressed`, which is rebindable and recorded.

        Keys are named as in `arcade.key`, or are MOUSE_LEFT, MOUSE_RIGHT or MOUSE_MIDDLE.
        """
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise ValueError(f'an action is named by one lower-case word, unlike "{name}"')
        self._claim("action", name)
        self._registry.actions[name] = tuple(each.upper() for each in names_in(key))
        caller = sys._getframe(1)
        for each in self._registry.actions[name]:
            if complaint := key_complaint(name, each):
                place = f'{caller.f_code.co_filename}:{caller.f_lineno}: mod "{self.name}"'
                severity: Severity = "warning" if is_key(each) else "error"
                self._registry.slips.append(Slip(severity, f"{place}: {complaint}."))

    def add_goal(
        self,
        name: str,
        judge: Callable[[World, Any], Standing],
        value_type: type = int,
        *,
        words: Names = (),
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
        A level may give one of `words`, such as "all", in place of a value.

        `stock` is a Stock. `share` in the judge's Standing guides `solve`.
        """
        self._claim("goal", name)
        traits, things = self._registry.traits, things or f'supplies of "{name}"'
        if name in self._registry.goals:  # what supplied the game's own says nothing of this one
            traits.drop_supplies(name, BUILT_IN)
        self._registry.goals[name] = self._hook(judge)
        self._definitions.goal_types[name] = value_type
        self._definitions.goal_words[name] = names_in(words)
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
        changes = Changes(True, names_in(spawns), ways, names_in(goals))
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
        self,
        function: Drawer,
        layer: float = 5,
        space: str = "map",
        *,
        lasts: float = 0.0,
        needs: type | None = None,
    ) -> None:
        """Call `function(world, draw)` in each frame. It must change nothing.

        On the map it draws over the sprites of its `layer`; on the "screen", over the HUD. One that
        `lasts` is called once a tick, and its shapes stay and fade for that many seconds. With
        `needs`, it is called only while some entity has that component.
        """
        _require_one_kind("needs", needs)
        if space not in ("map", "screen"):
            raise GameError(unknown("space", str(space), ["map", "screen"]))
        if not (isfinite(layer) and isfinite(lasts) and lasts >= 0):
            raise ValueError(f"a drawing cannot have the layer {layer} and last {lasts} s")
        hook = self._hook(function)
        if self.name != BUILT_IN:
            turn = len(self._registry.drawings)
            hook = dataclasses.replace(hook, run=only_reading(function, turn))
        self._registry.drawings.append(Drawing(hook, layer, space, lasts, needs))

    def __deepcopy__(self, memo: object) -> "Mod":
        return self  # a processor may keep it among its attributes

    def _runner(self, name: str, system: SystemLike) -> Callable[[World], object]:
        if isinstance(system, type) and issubclass(system, esper.Processor):
            system = system()
        if not isinstance(system, esper.Processor):
            return as_system(system)
        self._registry.processors[name], self._registry.processor_state[name] = system, vars(system)
        return as_system(system.process)


def _require_one_kind(parameter: str, given: object) -> None:
    if not isinstance(given, type | None):
        raise TypeError(f"{parameter} is the class of one component, not {given!r}")
