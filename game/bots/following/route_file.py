"""The text format of routes. docs/routes.md explains it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from game.engine.commands import as_command
from game.util import limits
from game.util.errors import unknown
from game.util.files import FileError, read_text

RunName = Literal["plain", "secret"]  # the ordinary run, or the one that fetches the secrets too

# What follows each word. A ? marks what may be left out, and a * what may come several times.
VERBS = {
    "go": "place",
    "stop": "place",
    "line": "place place*",
    "push": "place direction count?",
    "face": "place",
    "fire": "place",
    "morph": "count",
    "special": "key*",
    "hold": "key key*",
    "wait": "number?",
    "fight": "place?",
    "collect": "place",
    "play": "",
    "mark": "word",
    "repeat": "",
    "until": "",
}
CONDITIONS = {
    "open": "place",
    "shut": "place",
    "gone": "place",
    "near": "place place number?",
    "health": "place number",
    "collected": "number",
    "time": "number",
    "speed": "number",
    "length": "number",
    "mark": "word",
    "won": "",
}
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_OPTIONS = {"for": "number", "within": "number", "at": "place", "with": "key key*", "firing": ""}
_SETTING = re.compile(r"(new|key|seed)\s*[=:]\s*(.*)", re.IGNORECASE)
_RUN = re.compile(r"(plain|secret)\s*:\s*(.*)", re.IGNORECASE)
_PLAYER = re.compile(r"([0-9])\s*:\s*(.*)")
_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]*)?|\.[0-9]+")


@dataclass(frozen=True)
class Condition:
    word: str
    values: tuple[Any, ...]
    is_negated: bool = False


@dataclass(frozen=True)
class Step:
    verb: str
    values: tuple[Any, ...] = ()
    seconds: float | None = None  # this or `until` takes the place of the step's own end
    until: tuple[tuple[Condition, ...], ...] = ()  # any of these, each of which is all of its own
    within: float | None = None  # tiles
    at: str = ""  # the place to point at
    keys: tuple[str, ...] = ()  # held as well
    is_firing: bool = False
    line: int = 0
    text: str = ""

    @property
    def places(self) -> list[str]:
        """All that it names."""
        uses = [(VERBS[self.verb], self.values)]
        uses += [(CONDITIONS[each.word], each.values) for group in self.until for each in group]
        return [self.at] * bool(self.at) + [
            value
            for pattern, values in uses
            for index, value in enumerate(values)
            if pattern.split()[min(index, pattern.count(" "))].startswith("place")
        ]


@dataclass
class Plan:
    """What a route file says."""

    steps: dict[int, list[Step]] = field(default_factory=dict)  # by player
    new: str = ""  # what the player does here for the first time
    keys: list[str] = field(default_factory=list)  # what the level cannot be won without
    seed: int | None = None  # by default the level's own
    path: Path = Path("route")


def read_route(path: Path, run: RunName = "plain") -> Plan:
    return parse_route(read_text(path), path, run)


def parse_route(text: str, path: Path = Path("route"), run: RunName = "plain") -> Plan:
    """The lines of the other run are checked, and left out."""
    plan = Plan(path=path)
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        said = line.partition("#")[0].strip()
        only = _RUN.fullmatch(said)
        whose, said = (only[1].lower(), only[2]) if only else (run, said)
        try:
            _read_line(plan if whose == run else Plan(), said, number)
        except ValueError as error:
            raise FileError(path, str(error), number) from error
    for steps in plan.steps.values():
        _check_loops(steps, path)
    return plan


def _read_line(plan: Plan, text: str, number: int) -> None:
    if setting := _SETTING.fullmatch(text):
        name, value = setting[1].lower(), setting[2].strip("\"'")
        if name == "new":
            plan.new = value
        elif name == "key":
            plan.keys.append(value)
        else:
            plan.seed = _whole(value, least=0)
    elif text:
        prefixed = _PLAYER.fullmatch(text)
        player, rest = (int(prefixed[1]), prefixed[2]) if prefixed else (1, text)
        if not 1 <= player <= limits.PLAYERS:
            raise ValueError(f"there is no player {player}; they are 1 to {limits.PLAYERS}.")
        plan.steps.setdefault(player, []).append(replace(_step(rest), line=number, text=text))


def _step(text: str) -> Step:
    words = re.sub(r"(?<=[0-9])\s*,\s*(?=[-0-9])", ",", text).split() or [""]
    verb = words[0] = words[0].lower()
    if verb not in VERBS:
        raise ValueError(unknown("step", verb, VERBS))
    cut = words.index("until") if "until" in words else len(words)
    clauses: list[list[str]] = [[verb]]
    for word in words[1:cut]:
        clauses.append([word]) if word in _OPTIONS else clauses[-1].append(word)
    values = _values(clauses[0], VERBS[verb])
    given = {each[0]: _values(each, _OPTIONS[each[0]]) for each in clauses[1:]}
    step = Step(
        verb,
        () if verb == "wait" else values,
        seconds=values[0] if verb == "wait" and values else given.get("for", [None])[0],
        until=_any_of(words[cut + 1 :]) if cut < len(words) else (),
        within=given.get("within", [None])[0],
        at=given.get("at", [""])[0],
        keys=given.get("with", ()),
        is_firing="firing" in given,
    )
    if verb in ("hold", "wait") and step.seconds is None and not step.until:
        raise ValueError(f'{verb} needs an end, as in "for 1.5" or "until open 4,2".')
    return step


def _any_of(words: list[str]) -> tuple[tuple[Condition, ...], ...]:
    return tuple(
        tuple(_condition(each.split()) for each in group.split(" and "))
        for group in " ".join(words).split(" or ")
    )


def _condition(words: list[str]) -> Condition:
    is_negated = words[:1] == ["not"]
    words = words[is_negated:] or [""]
    if words[0] not in CONDITIONS:
        raise ValueError(unknown("condition", words[0], CONDITIONS))
    return Condition(words[0], _values(words, CONDITIONS[words[0]]), is_negated)


def _values(clause: list[str], pattern: str) -> tuple[Any, ...]:
    (name, *words), kinds = clause, pattern.split()
    least = sum(kind[-1] not in "?*" for kind in kinds)
    if len(words) < least or (len(words) > len(kinds) and not pattern.endswith("*")):
        wanted = " ".join(
            kind.upper() if kind.isalpha() else f"[{kind[:-1].upper()}{'…' * (kind[-1] == '*')}]"
            for kind in kinds
        )
        advice = " A tile is written column,row, as in 12,3." * ("place" in pattern)
        raise ValueError(f'write this as "{f"{name} {wanted}".strip()}".{advice}')
    kinds += kinds[-1:] * len(words)
    return tuple(_READERS[kind.rstrip("?*")](word) for kind, word in zip(kinds, words))  # noqa: B905


def _number(word: str) -> float:
    if not _NUMBER.fullmatch(word.removesuffix("s")):
        raise ValueError(f'"{word[:40]}" should be a number, as in 1.5.')
    return float(word.removesuffix("s"))


def _whole(word: str, least: int = 1) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", word) or int(word) < least:
        raise ValueError(f'"{word[:40]}" should be a whole number, from {least}.')
    return int(word)


def _direction(word: str) -> tuple[int, int]:
    if word.lower() not in DIRECTIONS:
        raise ValueError(unknown("direction", word, DIRECTIONS))
    return DIRECTIONS[word.lower()]


def _key(word: str) -> str:
    if _NUMBER.fullmatch(word):
        raise ValueError(f'"{word}" is no key. For a time, write "for {word}".')
    as_command((word.lower(),))
    return word.lower()


_READERS: dict[str, Callable[[str], Any]] = {
    "place": str,
    "word": str,
    "number": _number,
    "count": _whole,
    "direction": _direction,
    "key": _key,
}


def _check_loops(steps: list[Step], path: Path) -> None:
    open_loops: list[Step] = []
    for step in steps:
        if step.verb == "repeat":
            open_loops.append(step)
        elif step.verb == "until" and not open_loops:
            raise FileError(path, 'a line that starts with "until" ends a "repeat".', step.line)
        elif step.verb == "until":
            open_loops.pop()
    if open_loops:
        cause = 'this "repeat" needs a last line such as "until gone boss".'
        raise FileError(path, cause, open_loops[-1].line)
