"""The calls of `Mod` that add words for a level's [[when]] rules."""

import dataclasses
import re
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from game.ecs.fields import About, FieldInfo, settings_of
from game.engine.callables import refuse_generators
from game.engine.mod_content import ModContent
from game.engine.registry import Hook
from game.engine.words import ConditionInfo, Does, Needs
from game.engine.world import World
from game.level.rules import Word

_TAKEN = ("do", "repeat", "unless")


class ModWords(ModContent):
    def add_condition(
        self,
        name: str,
        test: Callable[[World, Any], object],
        value_type: Any = Any,
        *,
        needs: Callable[[Any], Needs] | None = None,
        watches: Callable[[World], Mapping[str, Hashable]] | None = None,
        due: Callable[[World, Any], int] | None = None,
        **about: Any,
    ) -> None:
        """A condition for [[when]]. `test(world, value)` says if it holds, and changes nothing.

        Its docstring describes it. `about` takes what `setting` does, such as `low=0` or
        `refers_to="tag"`, and a dataclass as the `value_type` is written as a table.
        `needs(value)` gives a `Needs`, for `check` and the bots. It is tested in every tick, unless
        `due(world, value)` gives the next tick in which it can change, or it can change only with
        the dict that `watches(world)` gives: by the names that it refers to, or "" for all.
        """
        word = self._word("condition", name, test, value_type, about)
        self._definitions.conditions[name] = word
        self._registry.conditions[name] = self._hook(test), ConditionInfo(needs, watches, due)

    def add_effect(
        self,
        name: str,
        act: Callable[[World, Any], object],
        value_type: Any = Any,
        *,
        does: Callable[[Any], Does] | None = None,
        is_look: bool = False,
        is_pause: bool = False,
        **about: Any,
    ) -> None:
        """An effect for the `do` of a [[when]]: `act(world, value)` is called as the rule fires.

        It is declared as a condition is, but a dataclass's fields stand side by side, and one has
        the effect's name. One that `is_look` only shows or sounds, and one that `is_pause` has the
        rest wait for its value in seconds. `does(value)` gives a `Does`; without that or
        `changes_only`, no level with this mod counts as unwinnable.
        """
        word = self._word("effect", name, act, value_type, about)
        if name not in word.fields:
            raise TypeError(f'{value_type.__name__} needs a field named "{name}"')
        self._definitions.effects[name] = dataclasses.replace(
            word, is_look=is_look, is_pause=is_pause
        )
        self._registry.effects[name] = self._hook(act), does

    def _word(
        self, kind: str, name: str, function: object, value_type: Any, about: dict[str, Any]
    ) -> Word:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in _TAKEN:
            taken = ", ".join(_TAKEN)
            raise ValueError(
                f'"{name}" cannot name a {kind}: take one lower-case word, not {taken}'
            )
        self._claim(kind, name)
        meaning = " ".join((function.__doc__ or f"A mod's {kind}.").split())
        if isinstance(value_type, type) and dataclasses.is_dataclass(value_type):
            fields = sorted(settings_of(value_type).items(), key=lambda each: each[0] != name)
            return Word(name, meaning, dict(fields), value_type)
        is_look = about.get("names") not in (None, "prefab")
        described = dataclasses.replace(About(meaning, role="look" if is_look else "play"), **about)
        return Word(
            name, meaning, {name: FieldInfo(name, value_type, dataclasses.MISSING, described)}
        )

    def _hook(self, function: Callable[..., Any]) -> Hook:
        if not callable(function):
            raise TypeError(f"this takes a function, not {function!r}")
        refuse_generators(function)
        return Hook(getattr(function, "__name__", type(function).__name__), self.name, function)
