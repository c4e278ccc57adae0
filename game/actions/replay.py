"""The text format of inputs and replays."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from game.core import limits
from game.core.errors import unknown
from game.core.files import FileError, read_text
from game.engine.world import Actions

FORMAT = 1
_KEYS = ("format", "level", "seed", "digest", "mods")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,20}")


@dataclass
class Replay:
    runs: list[tuple[int, Actions]] = field(default_factory=list)  # ticks, and what they hold
    seed: int = 0
    level: str = ""
    digest: str = ""  # of the last state
    mods: tuple[str, ...] = ()
    path: Path = Path()
    first_lines: dict[str, int] = field(default_factory=dict)  # on which each action is named

    @property
    def ticks(self) -> int:
        return sum(count for count, _ in self.runs)

    def __iter__(self) -> Iterator[Actions]:
        return (actions for count, actions in self.runs for _ in range(count))

    def check_actions(self, known: Collection[str]) -> None:
        """Only once the mods are loaded is it known which actions exist."""
        for action, line in self.first_lines.items():
            if action not in known:
                raise FileError(self.path, unknown("action", action, known), line)


def read_replay(path: Path) -> Replay:
    replay, seen = Replay(path=path), set[str]()
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        text = re.sub(r"(^|\s)#.*", "", line).strip()
        try:
            if "=" in text:
                key, value = (part.strip() for part in text.split("=", 1))
                if key.lower() in seen:
                    raise ValueError(f"{key} is given twice.")
                seen.add(key.lower())
                _read_setting(replay, key.lower(), value.strip("\"'"))
            elif words := _words(text.lower()):
                replay.runs.append(_read_run(words))
                for held in replay.runs[-1][1].values():
                    for action in held:
                        replay.first_lines.setdefault(action, number)
        except ValueError as error:
            raise FileError(path, str(error), number) from error
    return replay


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,;"'\[\]]+""", text)


def _read_setting(replay: Replay, key: str, value: str) -> None:
    if key not in _KEYS:
        raise ValueError(unknown("setting", key, _KEYS))
    if key in ("format", "seed") and not _WHOLE_NUMBER.fullmatch(value):
        raise ValueError(f'{key} must be a whole number, not "{value[:40]}".')
    if key == "format" and int(value) > FORMAT:
        raise ValueError(f"this has format {value}, and this game reads up to {FORMAT}. Update it.")
    if key == "seed":
        replay.seed = int(value)
    elif key == "mods":
        replay.mods = tuple(_words(value))
    elif key != "format":
        setattr(replay, key, value)


def _read_run(words: list[str]) -> tuple[int, Actions]:
    if not re.fullmatch(r"[0-9]{1,9}", words[0]):
        raise ValueError(
            f'a line starts with a count of ticks below a billion, as in "30 up", '
            f'not with "{words[0][:40]}".'
        )
    held: dict[int, set[str]] = {}
    for word in words[1:]:
        player, _, action = word.rpartition(":")
        if player not in ("", *map(str, range(1, limits.PLAYERS + 1))):
            raise ValueError(f'"{word[:40]}" names no player; they are 1 to {limits.PLAYERS}.')
        held.setdefault(int(player or 1), set()).add(action)
    return int(words[0]), {player: tuple(sorted(held[player])) for player in sorted(held)}
