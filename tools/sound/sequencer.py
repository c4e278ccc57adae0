"""Turns a written song into one pass of its loop.

A pattern is a line of eighth notes: "." rests, "-" holds the note before, "|" is a bar line.
A melody names notes. An accompaniment is one bar of numbers that count up the bar's chord from
its root (0, 1, 2, then 3 for the octave); "024" plays three of them together.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tools.sound.instruments import Voice
from tools.sound.synth import Signal, echo, fade, hertz, layer, mix, reverb, samples

STEPS_PER_BAR = 8
DRUM_STEPS_PER_BAR = 16
LOOP_RELEASE = 0.12  # seconds; the player's gap at the loop point falls into this silence


@dataclass(frozen=True)
class Part:
    voice: Voice
    pattern: str
    gain: float
    octave: int = 0
    """The octave of the chord's root, in an accompaniment."""


@dataclass(frozen=True)
class Song:
    tempo: int
    """Beats a minute, four to the bar."""
    chords: str
    """One triad a bar, such as "C Am Bb"."""
    melody: Part
    bass: Part
    backing: tuple[Part, ...]
    drums: dict[Callable[[], Signal], str]
    """One bar of sixteenths for each drum: "x" is a hit and "o" a soft one."""
    drum_gain: float
    room: float = 0.25
    """How much reverb the melody and backing get."""

    @property
    def bar(self) -> float:
        return 240 / self.tempo

    @property
    def step(self) -> float:
        return self.bar / STEPS_PER_BAR

    @property
    def bars(self) -> int:
        return len(self.chords.split())


def notes(pattern: str, bars: int) -> Iterator[tuple[int, int, str]]:
    """Yield each note's first step, its length in steps, and its name."""
    if [len(bar.split()) for bar in pattern.split("|")] != [STEPS_PER_BAR] * bars:
        raise ValueError(f"expected {bars} bars of {STEPS_PER_BAR} steps in {pattern!r}")
    steps = pattern.replace("|", " ").split()
    for start, name in enumerate(steps):
        if name not in {".", "-"}:
            end = next((i for i in range(start + 1, len(steps)) if steps[i] != "-"), len(steps))
            yield start, end - start, name


def chord_pitch(chord: str, octave: int, degree: int) -> float:
    intervals = (0, 3, 7) if chord.endswith("m") else (0, 4, 7)
    root = hertz(f"{chord.removesuffix('m')}{octave}")
    return root * 2 ** (degree // 3 + intervals[degree % 3] / 12)


def play_melody(song: Song) -> Signal:
    part = song.melody
    played = [
        (start * song.step, part.voice(hertz(name), length * song.step))
        for start, length, name in notes(part.pattern, song.bars)
    ]
    return part.gain * echo(mix(*played), song.step * 1.5, 0.2, 2)


def accompany(song: Song, part: Part) -> Signal:
    played = [
        (
            bar * song.bar + start * song.step,
            part.voice(chord_pitch(chord, part.octave, int(degree)), length * song.step),
        )
        for bar, chord in enumerate(song.chords.split())
        for start, length, degrees in notes(part.pattern, 1)
        for degree in degrees
    ]
    return part.gain * mix(*played)


def play_drums(song: Song) -> Signal:
    hits = [
        (step * song.bar / DRUM_STEPS_PER_BAR, drum() * (1 if mark == "x" else 0.45))
        for drum, pattern in song.drums.items()
        for step, mark in enumerate(pattern)
        if mark != "."
    ]
    groove = song.drum_gain * mix(*hits)
    return mix(*((bar * song.bar, groove) for bar in range(song.bars)))


def render(song: Song) -> Signal:
    tuned = layer(play_melody(song), *(accompany(song, part) for part in song.backing))
    whole = layer(reverb(tuned, song.room), accompany(song, song.bass), play_drums(song))
    return fade(whole[: samples(song.bars * song.bar)], release=LOOP_RELEASE)
