"""A level's rules and zones, and the words that rules are written in. All of it is data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.ecs.fields import FieldInfo, setting
from game.level.problems import Place
from game.util import limits

Cell = tuple[int, int]  # column, row
Name = tuple[str, str]  # its kind, such as "tag", and itself
PLAYERS = "players"  # the tag that the body of every person has


@dataclass(frozen=True)
class Zone:
    """A named rectangle of tiles. Several of one name act as one zone."""

    name: str = setting("", "What rules call it.", defines="zone")
    rect: tuple[int, int, int, int] = setting(
        (0, 0, 1, 1), "[column, row, width, height], in tiles.", place="area"
    )

    def holds(self, column: int, row: int) -> bool:
        """Whether a tile is in it."""
        left, top, width, height = self.rect
        return left <= column < left + width and top <= row < top + height

    def cells(self) -> Iterator[Cell]:
        """The column and row of each of its tiles."""
        left, top, width, height = self.rect
        return ((x, y) for y in range(top, top + height) for x in range(left, left + width))


@dataclass(frozen=True)
class Word:
    """A condition or an effect, as far as level files are concerned.

    A word with a `form` has several fields, and its value is an instance of that dataclass. An
    effect's fields stand side by side, its own first: `{ spawn = "rock", at = [1, 2] }`. A
    condition's are a table: `count = { tag = "bat", at_most = 2 }`.
    """

    name: str
    meaning: str
    fields: Mapping[str, FieldInfo]
    form: type | None = None
    is_look: bool = False  # an effect that only shows or sounds
    is_pause: bool = False  # an effect whose value is the seconds that those after it wait

    @property
    def component_field(self) -> str | None:
        """The field that takes the components written beside an effect, if it has one."""
        return next((n for n, each in self.fields.items() if each.about.holds_components), None)


class Clause(NamedTuple):
    """One condition or effect of a rule."""

    word: Word
    value: Any
    place: Place
    is_negated: bool = False  # it stands under `unless`

    def values(self) -> Iterator[tuple[FieldInfo, Any]]:
        for name, field in self.word.fields.items():
            yield field, getattr(self.value, name) if self.word.form else self.value


@dataclass(frozen=True)
class RuleSettings:
    """The keys of a [[when]] that are no conditions."""

    name: str = setting("", "For other rules, which may wait until it has `fired`.", defines="rule")
    repeat: bool = setting(False, "It fires each time that its conditions become true.")
    held: float = setting(
        0.0, "They must first hold this long, without a break.", "s", low=0, high=limits.DURATION
    )
    every: float = setting(
        0.0,
        "It fires after this long, and again and again while they hold.",
        "s",
        low=0,
        high=limits.DURATION,
    )


class Rule(NamedTuple):
    """A [[when]] table."""

    settings: RuleSettings
    conditions: tuple[Clause, ...]
    effects: tuple[Clause, ...]
    place: Place

    @property
    def recurs(self) -> bool:
        """Whether it can fire more than once."""
        return self.settings.repeat or self.settings.every > 0

    @property
    def label(self) -> str:
        """What messages call it."""
        name = self.settings.name
        return f'rule "{name}"' if name else f"rule {int(str(self.place[1])) + 1}"
