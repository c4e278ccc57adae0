"""The text format of inputs and replays."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from game.engine.commands import (
    Commands,
    as_command,
    check_button,
    read_commands,
    split_words,
    words_of,
)
from game.engine.kept import Kept, KeptValues
from game.engine.world import World
from game.modding.finding import with_chosen
from game.systems.seats import total_score
from game.util.errors import unknown
from game.util.files import FileError, read_text, write_atomically
from game.util.text import as_word

FORMAT = 2
REWINDING = "rewinding"  # the `made_by` of a run that was rewound
_KEYS = (
    *("format", "level", "seed", "mods", "seats", "status", "score"),
    *("digest", "fingerprint", "made_by", "gold", "settings", "profile", "play"),
)
_IN_JSON = ("settings", "profile")
_BEFORE_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^#])*+')
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,20}")


@dataclass
class Replay:
    runs: list[tuple[int, Commands]] = field(default_factory=list)  # ticks, and what they hold
    seed: int = 0
    format: int = FORMAT
    level: str = ""  # its name
    play: str = ""  # the level itself; see carried.py
    made_by: str = ""  # "solve", if the bots found it, or REWINDING
    gold: int = 0  # beside a level: ticks that a gold medal allows at least
    status: str = ""  # these three describe the last state
    score: int = 0
    digest: str = ""
    fingerprint: str = ""  # of the level and the mods that it was made with
    mods: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()  # an arena's line-up; see level/lineup.py
    settings: KeptValues = field(default_factory=dict)  # the mods' own
    profile: KeptValues = field(default_factory=dict)  # as the run began
    path: Path = Path()
    has_seed: bool = field(default=False, compare=False)  # its file has that line
    first_lines: dict[str, int] = field(default_factory=dict)  # on which each action is named

    @property
    def ticks(self) -> int:
        return sum(count for count, _ in self.runs)

    def __iter__(self) -> Iterator[Commands]:
        return (commands for count, commands in self.runs for _ in range(count))

    def append(self, commands: Commands, ticks: int = 1) -> None:
        commands = {player: as_command(each) for player, each in commands.items() if each}
        if self.runs and self.runs[-1][1] == commands:
            ticks += self.runs.pop()[0]
        self.runs.append((ticks, commands))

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

    @property
    def kept_values(self) -> KeptValues:
        return {**self.profile, **self.settings}

    def check_kept_values(self, known: Iterable[Kept]) -> None:
        """For those that were typed. A recording's may be of an older mod, and play as they can."""
        by_name = {name: kept for kept in known for name in (kept.name, kept.kind.__name__)}
        for name, values in () if self.is_recording else self.kept_values.items():
            if (kept := by_name.get(name)) is None:
                raise FileError(self.path, unknown("profile or settings", name, by_name))
            if odd := [each for each in values if each not in kept.fields]:
                raise FileError(self.path, unknown(f"{name} field", odd[0], kept.fields))
            if unfit := kept.decode(values)[1]:
                raise FileError(self.path, f"{name}.{unfit[0]} cannot be {values[unfit[0]]!r}.")

    def check_actions(self, known: Collection[str]) -> None:
        """Only once the mods are loaded is it known which actions exist."""
        # Of "stick 1 0", the word says more about the mistake than its numbers do.
        by_line = sorted(self.first_lines.items(), key=lambda each: (each[1], each[0] < "a"))
        for action, line in by_line:
            try:
                check_button(action, known)
            except ValueError as error:
                raise FileError(self.path, str(error), line) from error


class NewerReplay(FileError):
    """A later version of the game wrote it."""


def read_replay(path: Path, with_actions: bool = True) -> Replay:
    replay, seen = Replay(path=path), set[str]()
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        text = _BEFORE_COMMENT.match(line)[0].strip()  # type: ignore[index]
        try:
            if "=" in text and not text[0].isdigit():
                key, value = (part.strip() for part in text.split("=", 1))
                if key.lower() in seen:
                    raise ValueError(f"{key} is given twice.")
                seen.add(key.lower())
                _read_setting(replay, key.lower(), _unquoted(value))
                if replay.format > FORMAT:
                    cause = f"this has format {replay.format}, and this game reads up to {FORMAT}."
                    raise NewerReplay(path, f"{cause} Update it.", number)
            elif with_actions and (words := split_words(text)):
                ticks, commands = _count_of_ticks(words[0]), read_commands(words[1:])
                replay.runs.append((ticks, commands))
                for command in commands.values():
                    for action in command.buttons:
                        replay.first_lines.setdefault(action, number)
        except ValueError as error:
            raise FileError(path, str(error), number) from error
    replay.has_seed = "seed" in seen
    return replay


def write_replay(path: Path, replay: Replay) -> None:
    write_atomically(path, replay_text(replay).encode())


def replay_text(replay: Replay) -> str:
    header = {key: getattr(replay, key) for key in _KEYS}
    header |= {"mods": " ".join(map(as_word, replay.mods)), "seats": " ".join(replay.seats)}
    header |= {key: json.dumps(header[key]) if header[key] else "" for key in _IN_JSON}
    header["gold"] = replay.gold or ""
    if not re.fullmatch(r"[\w./-]*", replay.level, re.ASCII):
        header["level"] = json.dumps(replay.level)
    lines = [f"{key} = {value}" for key, value in header.items() if value != ""]
    lines += [" ".join([str(ticks), *words_of(commands)]) for ticks, commands in replay.runs]
    return "\n".join([*lines, ""])


def _unquoted(value: str) -> str:
    is_string = re.fullmatch(r'"(?:[^"\\]|\\["\\nrtu])*"', value)
    return str(json.loads(value, strict=False)) if is_string else value.strip("\"'")


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,;"'\[\]]+""", text)


def _read_setting(replay: Replay, key: str, value: str) -> None:
    if key not in _KEYS:
        raise ValueError(unknown("setting", key, _KEYS))
    if key in ("format", "seed", "score", "gold"):
        if not _WHOLE_NUMBER.fullmatch(value):
            raise ValueError(f'{key} must be a whole number, not "{value[:40]}".')
        setattr(replay, key, int(value))
    elif key in _IN_JSON:
        setattr(replay, key, _kept_values(key, value))
    elif key in ("mods", "seats"):
        setattr(replay, key, tuple(map(unquote, _words(value))))
    else:
        setattr(replay, key, value)


def _kept_values(key: str, text: str) -> KeptValues:
    with suppress(ValueError, RecursionError):
        values = json.loads(text)
        if isinstance(values, dict) and all(isinstance(each, dict) for each in values.values()):
            return values
    raise ValueError(f'{key} is one line of JSON, such as {{"shop.Purse": {{"coins": 5}}}}.')


def _count_of_ticks(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise ValueError(
            f'a line starts with a count of ticks below a billion, as in "30 up", '
            f'not with "{word[:40]}".'
        )
    return int(word)
