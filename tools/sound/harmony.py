"""Notes, chord symbols, and how one chord moves to the next. Notes are MIDI numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

Voicing = tuple[int, ...]  # four notes, from the bottom up

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_QUALITIES = {  # semitones above the root: the third and the fifth come first
    "": (4, 7),
    "m": (3, 7),
    "sus4": (5, 7),
    "7": (4, 7, 10),
    "m7": (3, 7, 10),
    "maj7": (4, 7, 11),
    "m6": (3, 7, 9),
    "add9": (4, 7, 2),
    "m7b5": (3, 6, 10),
    "dim7": (3, 6, 9),
}
_RANGE = range(51, 73)  # Eb3 to C5: above the bass and under the tune
_MIDDLE = 61


class Chord(NamedTuple):
    tones: tuple[int, ...]  # pitch classes: root, third, fifth and perhaps one more
    bass: int


def _pitch_class(name: str) -> int:
    return _LETTERS[name[0]] + name.count("#") - name.count("b")


def note(name: str) -> int:
    """Such as "A4", "F#3" or "Bb5"."""
    return _pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


def hertz(number: float) -> float:
    return 440 * 2 ** ((number - 69) / 12)


def chord(symbol: str) -> Chord:
    """Such as "C", "F#m7" or "D7/F#"."""
    found = re.fullmatch(r"([A-G][#b]?)([^/]*)(?:/(.+))?", symbol)
    if not found or found[2] not in _QUALITIES:
        raise ValueError(f"unknown chord {symbol!r}")
    root = _pitch_class(found[1])
    tones = tuple((root + step) % 12 for step in (0, *_QUALITIES[found[2]]))
    return Chord(tones, _pitch_class(found[3] or found[1]) % 12)


def lead_voices(chords: Sequence[Chord]) -> list[Voicing]:
    """The smoothest way through all the chords, found by dynamic programming."""
    best: list[tuple[float, list[Voicing]]] = [(0.0, [])]
    for each in chords:
        best = [
            min((cost + _cost(path[-1:], voicing), [*path, voicing]) for cost, path in best)
            for voicing in _voicings(each)
        ]
    return min(best)[1]


def _voicings(of: Chord) -> Iterator[Voicing]:
    """Each has every tone. None doubles the third, rubs a semitone, or is muddy at the bottom."""
    for voicing in combinations([each for each in _RANGE if each % 12 in of.tones], 4):
        classes = [each % 12 for each in voicing]
        gaps = [upper - lower for lower, upper in pairwise(voicing)]
        rubs = any(upper - lower in (1, 13) for lower, upper in combinations(voicing, 2))
        is_whole = set(classes) == set(of.tones) and classes.count(of.tones[1]) == 1
        if is_whole and not rubs and max(gaps) <= 9 and (gaps[0] >= 3 or voicing[0] >= 55):
            yield voicing


def _cost(before: Sequence[Voicing], voicing: Voicing) -> float:
    """Of straying from the middle, of each semitone moved, and of parallel fifths and octaves."""
    cost = 0.6 * abs(sum(voicing) / 4 - _MIDDLE)
    for last in before:
        cost += sum(abs(new - old) for old, new in zip(last, voicing, strict=True))
        for low, high in combinations(range(4), 2):
            gap = last[high] - last[low]
            is_parallel = voicing[low] != last[low] and voicing[high] - voicing[low] == gap
            cost += 8 * (is_parallel and gap % 12 in (0, 7))
    return cost
