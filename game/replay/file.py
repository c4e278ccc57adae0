"""The text format of inputs and replays."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from game.engine.world import Actions, World
from game.modding.finding import with_chosen
from game.pieces.players import total_score
from game.util import limits
from game.util.errors import unknown
from game.util.files import FileError, read_text, write_atomically

FORMAT = 2
_KEYS = (
    *("format", "level", "seed", "mods", "seats", "status", "score"),
    *("digest", "fingerprint", "made_by", "play"),
)
_BEFORE_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^#])*+')
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,20}")


@dataclass
class Replay:
    runs: list[tuple[int, Actions]] = field(default_factory=list)  # ticks, and what they hold
    seed: int = 0
    format: int = FORMAT
    level: str = ""  # its name
    play: str = ""  # the level itself; see carried.py
    made_by: str = ""  # "solve", if the bots found it
    status: str = ""  # these three describe the last state
    score: int = 0
    digest: str = ""
    fingerprint: str = ""  # of the level and the mods that it was made with
    mods: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()  # an arena's line-up; see level/lineup.py
    path: Path = Path()
    first_lines: dict[str, int] = field(default_factory=dict)  # on which each action is named

    @property
    def ticks(self) -> int:
        return sum(count for count, _ in self.runs)

    def __iter__(self) -> Iterator[Actions]:
        return (actions for count, actions in self.runs for _ in range(count))

    def append(self, actions: Actions, ticks: int = 1) -> None:
        actions = {player: held for player, held in actions.items() if held}
        if self.runs and self.runs[-1][1] == actions:
            ticks += self.runs.pop()[0]
        self.runs.append((ticks, actions))

    def mods_with(self, chosen: Sequence[str]) -> list[str]:
        """Its own mods, and those of the command line."""
        return with_chosen(self.mods, chosen, f"{self.path}: the replay")

    @property
    def is_recording(self) -> bool:
        """A recording holds the actions of rivals too, which inputs written by hand do not."""
        return bool(self.digest or self.play)

    def ends_as_recorded(self, world: World) -> bool:
        if self.digest and self.format > 1:  # format 1 hashed looks and ids too
            return self.digest == world.digest()
        ending = world.status, total_score(world), world.tick
        return not self.status or ending == (self.status, self.score, self.ticks)

    def check_actions(self, known: Collection[str]) -> None:
        """Only once the mods are loaded is it known which actions exist."""
        for action, line in self.first_lines.items():
            if action not in known:
                raise FileError(self.path, unknown("action", action, known), line)


class NewerReplay(FileError):
    """A later version of the game wrote it."""


def read_replay(path: Path, with_actions: bool = True) -> Replay:
    replay, seen = Replay(path=path), set[str]()
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        text = _BEFORE_COMMENT.match(line)[0].strip()  # type: ignore[index]
        try:
            if "=" in text:
                key, value = (part.strip() for part in text.split("=", 1))
                if key.lower() in seen:
                    raise ValueError(f"{key} is given twice.")
                seen.add(key.lower())
                _read_setting(replay, key.lower(), _unquoted(value))
                if replay.format > FORMAT:
                    cause = f"this has format {replay.format}, and this game reads up to {FORMAT}."
                    raise NewerReplay(path, f"{cause} Update it.", number)
            elif with_actions and (words := _words(text.lower())):
                replay.runs.append(_read_run(words))
                for held in replay.runs[-1][1].values():
                    for action in held:
                        replay.first_lines.setdefault(action, number)
        except ValueError as error:
            raise FileError(path, str(error), number) from error
    return replay


def write_replay(path: Path, replay: Replay) -> None:
    header = {key: getattr(replay, key) for key in _KEYS}
    header |= {"mods": " ".join(replay.mods), "seats": " ".join(replay.seats)}
    if not re.fullmatch(r"[\w./-]*", replay.level, re.ASCII):
        header["level"] = json.dumps(replay.level)
    lines = [f"{key} = {value}" for key, value in header.items() if value != ""]
    for ticks, actions in replay.runs:
        words = [
            action if player == 1 else f"{player}:{action}"
            for player, held in actions.items()
            for action in held
        ]
        lines.append(" ".join([str(ticks), *words]))
    write_atomically(path, "\n".join([*lines, ""]).encode())


def _unquoted(value: str) -> str:
    is_string = re.fullmatch(r'"(?:[^"\\]|\\["\\nrtu])*"', value)
    return str(json.loads(value, strict=False)) if is_string else value.strip("\"'")


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,;"'\[\]]+""", text)


def _read_setting(replay: Replay, key: str, value: str) -> None:
    if key not in _KEYS:
        raise ValueError(unknown("setting", key, _KEYS))
    if key in ("format", "seed", "score") and not _WHOLE_NUMBER.fullmatch(value):
        raise ValueError(f'{key} must be a whole number, not "{value[:40]}".')
    if key in ("format", "seed", "score"):
        setattr(replay, key, int(value))
    elif key in ("mods", "seats"):
        setattr(replay, key, tuple(_words(value)))
    else:
        setattr(replay, key, value)


def _read_run(words: list[str]) -> tuple[int, Actions]:
    if not re.fullmatch(r"[0-9]{1,9}", words[0]):
        raise ValueError(
            f'a line starts with a count of ticks below a billion, as in "30 up", '
            f'not with "{words[0][:40]}".'
        )
    return int(words[0]), parse_actions(words[1:])


def parse_actions(words: Iterable[str]) -> Actions:
    """From words such as "up" and "2:left"."""
    held: dict[int, set[str]] = {}
    for word in words:
        player, _, action = word.rpartition(":")
        if player not in ("", *map(str, range(1, limits.PLAYERS + 1))):
            raise ValueError(f'"{word[:40]}" names no player; they are 1 to {limits.PLAYERS}.')
        held.setdefault(int(player or 1), set()).add(action)
    return {player: tuple(sorted(held[player])) for player in sorted(held)}
