"""How a song is written down.

A line is bars, parted by "|", and repeats until its section ends. A bar's words share it evenly,
so eight make quavers and one is a whole bar. "." rests, and "-" holds the note before.

    E5 F#3     that note
    X          the whole chord, voiced so as to move smoothly from the last
    1 to 8     its voices from the bottom up, and from 5 an octave higher; 234 is three at once
    B O F      the chord's bass, the octave above it, and the fifth
    x o        for a drum, a hit and a soft one; a drum's line has no spaces within a bar
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from tools.sound.drums import Drum
from tools.sound.harmony import hertz
from tools.sound.instruments import Voice
from tools.sound.synth import Signal


@dataclass(frozen=True, eq=False, kw_only=True)
class Channel(ABC):
    """A strip of the mixing desk."""

    level: float  # LU against the tune, while it plays
    pan: float = 0.0  # from -1, left, to 1
    reverb: float = 0.2
    echo: float = 0.0
    pump: float = 0.0  # how far it ducks on each beat

    @abstractmethod
    def sound(self, number: int, seconds: float) -> Signal: ...


@dataclass(frozen=True, eq=False)
class Player(Channel):
    voice: Voice
    octave: int = 0  # above what is written
    strum: float = 0.0  # s from each note of a chord to the next

    def sound(self, number: int, seconds: float) -> Signal:
        return self.voice(hertz(number), seconds)


@dataclass(frozen=True, eq=False)
class Drummer(Channel):
    drum: Drum

    def sound(self, number: int, seconds: float) -> Signal:
        return self.drum()


Lines = dict[Channel, str]


@dataclass(frozen=True)
class Section:
    chords: str  # a line of chord symbols, which gives the section its length
    lines: Lines
    dynamic: float = 0.0  # dB


@dataclass(frozen=True)
class Song:
    tempo: float  # beats a minute
    sections: tuple[Section, ...]
    beats: int = 4  # a bar
    swing: float = 0.0  # of a beat, by which its second half comes late
    hall: float = 1.8  # s in which the reverb falls by 60 dB
    echo_beats: float = 0.75


def with_fill(groove: str, fill: str, bars: int = 8) -> str:
    return "|".join([groove] * (bars - 1) + [fill])


def on_first_beat(bars: int = 8) -> str:
    return "|".join(["x"] + ["."] * (bars - 1))
