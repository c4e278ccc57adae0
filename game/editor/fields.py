"""One value that the user can change: how it is shown, explained, typed in and checked."""

import dataclasses
import re
import tomllib
import typing
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import UnionType
from typing import Any, Literal

from game.ecs.fields import FieldInfo
from game.editor import names
from game.editor.board import Board
from game.level.problems import Findings
from game.level.toml_text import value_text
from game.level.values import INVALID, is_tile
from game.util.colours import HASH_COLOUR, parse_colour
from game.util.errors import GameError

_UNBOUNDED = 1e6  # a range that ends here is only a guard, and not worth reading


@dataclass(frozen=True)
class FormField:
    info: FieldInfo
    value: Any  # as it takes effect; None if it is not set and has no default
    is_own: bool  # the level gives it here, so it can be reset
    board: Board
    write: Callable[[Any], object]  # given None, it resets. It may give a field to ask for next
    is_mixed: bool = False  # the selected things differ in it
    is_detail: bool = False  # of the field above it
    is_needed: bool = False  # it cannot be left without a value
    remove: Callable[[], object] | None = None  # takes away what it heads, in place of a reset

    @property
    def text(self) -> str:
        """As it would be typed."""
        value = self.value
        if value is None or value is dataclasses.MISSING:
            return ""
        if self.is_list_of_names and isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        if self.info.about.high == 0xFFFFFF and type(value) is int and value >= 0:
            return f"0x{value:06X}"
        if isinstance(value, float):
            return repr(value).removesuffix(".0")
        with suppress(TypeError):  # a mod's default may be anything
            return value if isinstance(value, str) else value_text(value)
        return str(value)

    @property
    def explanation(self) -> str:
        about, meaning = self.info.about, self.info.about.meaning.replace("`", "")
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
            return meaning
        return f"{meaning} {span} {about.unit}".strip() + "."

    @property
    def choices(self) -> list[str]:
        """Empty if the value is typed in."""
        if typing.get_origin(self.value_type) is Literal:
            return [str(choice) for choice in typing.get_args(self.value_type)]
        if (kind := self.name_kind) and (self.value_type is str or self.is_list_of_names):
            may_be_none = self.value_type is str and kind != "prefab" and not self.is_needed
            is_given = bool(self.info.about.names)
            return [""] * (may_be_none and is_given) + names.known(self.board, kind)
        return []

    @property
    def name_kind(self) -> str:
        """What its text names, such as a prefab or a tag."""
        about = self.info.about
        return about.names or about.refers_to or about.defines or ""

    @property
    def value_type(self) -> Any:
        """Less the None that an optional value allows."""
        kinds = [each for each in typing.get_args(self.info.type) if each is not type(None)]
        is_union = typing.get_origin(self.info.type) in (typing.Union, UnionType)
        return kinds[0] if is_union and len(kinds) == 1 else self.info.type

    @property
    def is_list_of_names(self) -> bool:
        return self.value_type in (tuple[str, ...], list[str])

    @property
    def colour(self) -> int | None:
        if isinstance(self.value, str) and re.fullmatch(HASH_COLOUR, self.value):
            return parse_colour(self.value)
        return self.value if type(self.value) is int else None

    @property
    def is_tile(self) -> bool:
        """Or a list of them."""
        return is_tile(self.info.about)

    @property
    def is_listed(self) -> bool:
        """It is a list whose items are picked one by one."""
        return bool(self.name_kind) and typing.get_origin(self.value_type) in (tuple, list)

    @property
    def listed(self) -> list[Any]:
        value = [self.value] if isinstance(self.value, str) else self.value
        return list(value) if isinstance(value, list | tuple) else []

    def enter(self, text: str) -> object:
        """Raises GameError, and changes nothing, unless the text is a valid value."""
        if not text.strip() and self.value_type is not str:
            if self.is_needed:
                raise GameError(f"{self.info.name} needs a value.")
            return self.write(None)
        findings, value = Findings(), self._parsed(text)
        validator = self.board.rules.validator(findings)
        if validator.value(self.info, value, (), self.info.name) is INVALID:
            raise GameError(next(iter(findings.items))[2])
        return self.write(value)

    def _parsed(self, text: str) -> Any:
        if self.value_type is str:
            return text
        if self.is_list_of_names:
            return [name.strip() for name in text.split(",") if name.strip()]
        for literal in (text, f"0{text.strip()}"):  # TOML has no .5
            with suppress(ValueError, RecursionError):
                return tomllib.loads(f"value = {literal}")["value"]
        return text
