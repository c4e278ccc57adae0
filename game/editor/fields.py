"""One value that the user can change: how it is shown, explained, typed in and checked."""

import dataclasses
import tomllib
import typing
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from game.ecs.fields import FieldInfo
from game.editor.rules import Rules
from game.level.problems import Findings
from game.level.toml_text import value_text
from game.level.values import INVALID
from game.util.errors import GameError

_UNBOUNDED = 1e6  # a range that ends here is only a guard, and not worth reading


@dataclass(frozen=True)
class FormField:
    info: FieldInfo
    value: Any  # as it takes effect; None if it is not set and has no default
    is_own: bool  # the level gives it here, so it can be reset
    rules: Rules
    write: Callable[[Any], object]  # given None, it resets

    @property
    def text(self) -> str:
        """As it would be typed."""
        value = self.value
        if value is None or value is dataclasses.MISSING:
            return ""
        if self._is_list_of_names and isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        if self.info.about.high == 0xFFFFFF and type(value) is int:
            return f"0x{value:06X}"
        if isinstance(value, float):
            return repr(value).removesuffix(".0")
        with suppress(TypeError):  # a mod's default may be anything
            return value if isinstance(value, str) else value_text(value)
        return str(value)

    @property
    def explanation(self) -> str:
        about = self.info.about
        low, high = (
            f"{bound:,g}" if bound is not None and abs(bound) < _UNBOUNDED else ""
            for bound in (about.low, about.high)
        )
        if low and high:
            span = f"From {low} to {high}"
        elif low or high:
            span = f"At least {low}" if low else f"At most {high}"
        elif about.unit:
            span = "In"
        else:
            return about.meaning
        return f"{about.meaning} {span} {about.unit}".strip() + "."

    @property
    def choices(self) -> list[str]:
        """Empty if the value is typed in."""
        if typing.get_origin(self.info.type) is Literal:
            return [str(choice) for choice in typing.get_args(self.info.type)]
        if (names := self.info.about.names) and self.info.type is str:
            known = sorted(self.rules.validator(Findings()).names[names])
            return known if names == "prefab" else ["", *known]
        return []

    @property
    def _is_list_of_names(self) -> bool:
        return self.info.type in (tuple[str, ...], list[str])

    def enter(self, text: str) -> None:
        """Raises GameError, and changes nothing, unless the text is a valid value."""
        if not text.strip() and self.info.type is not str:
            self.write(None)
            return
        findings, value = Findings(), self._parsed(text)
        if self.rules.validator(findings).value(self.info, value, (), self.info.name) is INVALID:
            raise GameError(next(iter(findings.items))[2])
        self.write(value)

    def _parsed(self, text: str) -> Any:
        if self.info.type is str:
            return text
        if self._is_list_of_names:
            return [name.strip() for name in text.split(",") if name.strip()]
        for literal in (text, f"0{text.strip()}"):  # TOML has no .5
            with suppress(ValueError, RecursionError):
                return tomllib.loads(f"value = {literal}")["value"]
        return text
