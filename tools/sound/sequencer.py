"""Reads a song into the notes that each channel plays."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, cycle, islice

from tools.sound.harmony import Chord, Voicing, chord, lead_voices, note
from tools.sound.score import Channel, Drummer, Player, Song

_LOWEST_BASS = note("G1")
_SOFT = 0.45  # a drum's "o"
_OFF_BEAT = 0.84  # how hard a note between two beats is played


@dataclass(frozen=True)
class Word:
    text: str
    start: Fraction  # beats
    length: Fraction


@dataclass(frozen=True)
class Note:
    start: float  # s
    seconds: float
    number: int  # MIDI; 0 for a drum
    strength: float


class Sequence:
    def __init__(self, song: Song) -> None:
        self.song = song
        lengths = [section.chords.count("|") + 1 for section in song.sections]  # bars
        self._spans = list(zip(accumulate([0, *lengths]), lengths, strict=False))
        self.seconds = self._time_of(Fraction(sum(lengths) * song.beats))
        symbols = [
            word
            for section, span in zip(song.sections, self._spans, strict=True)
            for word in self._words(section.chords, *span)
        ]
        self._changes = [word.start for word in symbols]
        self._chords = [chord(word.text) for word in symbols]
        self._voicings = lead_voices(self._chords)

    def notes(self) -> dict[Channel, list[Note]]:
        notes = defaultdict[Channel, list[Note]](list)
        for section, span in zip(self.song.sections, self._spans, strict=True):
            for channel, line in section.lines.items():
                for word in self._words(line, *span, is_drum=isinstance(channel, Drummer)):
                    notes[channel] += self._play(channel, word, 10 ** (section.dynamic / 20))
        return notes

    def _harmony_at(self, beat: Fraction) -> tuple[Chord, Voicing]:
        index = bisect_right(self._changes, beat) - 1
        return self._chords[index], self._voicings[index]

    def _words(self, line: str, first_bar: int, bars: int, is_drum: bool = False) -> list[Word]:
        written, beats, words = line.split("|"), self.song.beats, list[Word]()
        if bars % len(written):
            raise ValueError(f"{len(written)} bars do not fill {bars}: {line!r}")
        for number, bar in enumerate(islice(cycle(written), bars), first_bar):
            texts = list(bar.strip()) if is_drum else bar.split()
            if beats % len(texts) and len(texts) / beats not in (2, 3, 4, 6):
                raise ValueError(f"{bar!r} does not fit a bar of {beats} beats")
            step = Fraction(beats, len(texts))
            for index, text in enumerate(texts):
                if text == "-":
                    words[-1] = replace(words[-1], length=words[-1].length + step)
                else:
                    words.append(Word(text, number * beats + index * step, step))
        return [word for word in words if word.text != "."]

    def _play(self, channel: Channel, word: Word, strength: float) -> Iterator[Note]:
        if not isinstance(channel, Player):
            yield Note(self._time_of(word.start), 0, 0, strength * {"x": 1, "o": _SOFT}[word.text])
            return
        strength *= 1 if word.start.denominator == 1 else _OFF_BEAT
        for part in [word] if word.text[1:] and word.text[0].isalpha() else self._by_chord(word):
            start, end = self._time_of(part.start), self._time_of(part.start + part.length)
            for index, number in enumerate(self._numbers(part)):
                late = index * channel.strum
                yield Note(start + late, end - start, number + 12 * channel.octave, strength)

    def _by_chord(self, word: Word) -> list[Word]:
        """What goes by the chord is played again when the chord changes under it."""
        end = word.start + word.length
        starts = [word.start, *(at for at in self._changes if word.start < at < end)]
        return [Word(word.text, a, b - a) for a, b in zip(starts, [*starts[1:], end], strict=True)]

    def _numbers(self, word: Word) -> list[int]:
        harmony, voicing = self._harmony_at(word.start)
        bass = _LOWEST_BASS + (harmony.bass - _LOWEST_BASS) % 12
        fifth = bass + ((harmony.tones[2] - bass) % 12 or 12)
        named = {"X": list(voicing), "B": [bass], "O": [bass + 12], "F": [fifth]}
        if word.text.isdigit():
            places = [divmod(int(digit) - 1, 4) for digit in word.text]
            return [voicing[voice] + 12 * octave for octave, voice in places]
        return named.get(word.text) or [note(word.text)]

    def _time_of(self, beat: Fraction) -> float:
        into = float(beat % 1)
        return (float(beat) + 2 * self.song.swing * min(into, 1 - into)) * 60 / self.song.tempo
