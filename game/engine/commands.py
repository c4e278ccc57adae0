"""What a player tells a world in one tick, and its words in inputs files and replays.

    stick(0.5,-1) point(120,45) fire 2:special 2:choose(1)

Every number is rounded to what those words can hold, so a replay repeats a run exactly.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from game.util import limits
from game.util.errors import unknown

Vector = tuple[float, float]
# A body's own move. Where a mod has an action named "special", only the second spelling is that.
SPECIAL, BUILT_IN_SPECIAL = "special", "special()"
_STICK_DECIMALS = 2
_PLAYER_PREFIXES = ("", *map(str, range(1, limits.PLAYERS + 1)))
_CALLS = {  # the field that each word fills, and an example
    "stick": ("stick", "stick(0.5,-1)"),
    "point": ("pointer", "point(120,45)"),
    "choose": ("answer", "choose(2)"),
    "morph": ("morph", "morph(2)"),
}
_WORD = re.compile(r"""(?:[0-9]++\s*+:\s*+)?[^\s,;"'\[\](]++(?:\s*+\([^()]*+\)?)?|\([^()]*+\)?""")
_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]{1,3})?")


@dataclass(frozen=True)
class Command:
    """All that one player does in one tick."""

    buttons: tuple[str, ...] = ()  # the actions held
    stick: Vector = (0.0, 0.0)  # −1 to 1 on each axis, in hundredths; y points down
    pointer: Vector | None = None  # in whole px of the map
    answer: int | None = None  # to `world.ask`, from 0
    morph: int | None = None  # which of its bodies to take, from 1

    def __post_init__(self) -> None:
        if not all(abs(axis) <= 1 for axis in self.stick):
            raise ValueError("a stick runs from -1 to 1 on each axis")
        if self.pointer and not all(abs(axis) <= limits.DISTANCE for axis in self.pointer):
            raise ValueError(f"a pointer lies within {limits.DISTANCE:,.0f} px of the map's corner")
        if self.answer is not None and not _is_whole(self.answer, least=0):
            raise ValueError("an answer is a whole number, from 0 for the first option")
        if self.morph is not None and not _is_whole(self.morph, least=1):
            raise ValueError("a body is named by a whole number, from 1 for the first")
        vars(self).update(
            buttons=tuple(sorted(set(self.buttons))),
            stick=_rounded(self.stick, _STICK_DECIMALS),
            pointer=self.pointer and _rounded(self.pointer, 0),
            answer=None if self.answer is None else int(self.answer),
            morph=None if self.morph is None else int(self.morph),
        )

    def __bool__(self) -> bool:
        return self != NO_COMMAND

    @property
    def words(self) -> list[str]:
        words = ["stick({:g},{:g})".format(*self.stick)] if any(self.stick) else []
        if self.pointer:
            words.append("point({:.0f},{:.0f})".format(*self.pointer))
        if self.answer is not None:
            words.append(f"choose({self.answer})")
        if self.morph:
            words.append(f"morph({self.morph})")
        return [*words, *self.buttons]


def _is_whole(number: float, least: int) -> bool:
    return least <= number < 1e9 and number == int(number)


def _rounded(vector: Vector, decimals: int) -> Vector:
    x, y = vector
    return round(float(x), decimals) + 0.0, round(float(y), decimals) + 0.0  # −0.0 + 0.0 is 0.0


NO_COMMAND = Command()
Commands = Mapping[int, Command | tuple[str, ...]]  # by player; words can stand for a command
NO_COMMANDS: Commands = {}


def as_command(given: Command | Iterable[str]) -> Command:
    if isinstance(given, Command):
        return given
    return _command_of(tuple(split_words(given) if isinstance(given, str) else given))


def split_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def read_commands(words: Iterable[str]) -> dict[int, Command]:
    """A word such as "2:left" is player 2's, and one without a number is player 1's."""
    by_player: dict[int, list[str]] = {}
    for word in words:
        player, _, rest = (part.strip() for part in word.rpartition(":"))
        if player not in _PLAYER_PREFIXES:
            raise ValueError(f'"{word[:40]}" names no player; they are 1 to {limits.PLAYERS}.')
        by_player.setdefault(int(player or 1), []).append(rest)
    return {player: as_command(by_player[player]) for player in sorted(by_player)}


def words_of(commands: Commands) -> list[str]:
    return [
        word if player == 1 else f"{player}:{word}"
        for player, command in commands.items()
        for word in as_command(command).words
    ]


@lru_cache(maxsize=1024)
def _command_of(words: tuple[str, ...]) -> Command:
    buttons, fields = [], dict[str, Any]()
    for word in words:
        if "(" not in word:
            buttons.append(word)
        elif "".join(word.split()) == BUILT_IN_SPECIAL:
            buttons.append(BUILT_IN_SPECIAL)
        else:
            field, value = _read_call(word)
            if fields.setdefault(field, value) != value:
                raise ValueError(f'"{word[:40]}" is a second {field} for one player in one tick.')
    try:
        return Command(tuple(buttons), **fields)
    except ValueError as error:
        calls = " ".join(word[:40] for word in words if "(" in word)
        raise ValueError(f'"{calls[:120]}": {error}.') from None


def _read_call(word: str) -> tuple[str, Any]:
    name, _, inside = (part.strip() for part in word.partition("("))
    if name not in _CALLS:
        raise ValueError(f'"{word[:40]}": {unknown("word before the bracket", name, _CALLS)}')
    field, example = _CALLS[name]
    numbers = re.findall(r"[^\s,;]+", inside.removesuffix(")").replace("−", "-"))
    is_complete = inside.endswith(")") and len(numbers) == 1 + example.count(",")
    if not (is_complete and all(map(_NUMBER.fullmatch, numbers))):
        raise ValueError(f'cannot read "{word[:40]}". Write it as in {example}.')
    return field, tuple(map(float, numbers)) if len(numbers) > 1 else float(numbers[0])


def check_button(name: str, actions: Iterable[str]) -> None:
    """`actions` are those of the game and of the mods that are on."""
    known = [*actions, SPECIAL]
    if name in known or name == BUILT_IN_SPECIAL:
        return
    if name in _CALLS:
        raise ValueError(f'"{name}" needs its numbers in round brackets, as in {_CALLS[name][1]}.')
    raise ValueError(unknown("action", name, known))
