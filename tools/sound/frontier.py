"""The music of Glacier and Foundry."""

from tools.sound.instruments import (
    bell,
    brass,
    flute,
    hat,
    kick,
    pad,
    pluck,
    round_bass,
    saw_bass,
    snare,
)
from tools.sound.sequencer import Part, Song
from tools.sound.synth import Signal, decay, layer, noise, tone


def anvil() -> Signal:
    # Partials that share no fundamental ring like struck iron.
    ring = tone(1180, 0.22) + 0.7 * tone(1730, 0.22) + 0.5 * tone(2890, 0.22)
    return 0.22 * layer(decay(ring, 7, 0.001), decay(noise(0.03, 2000, 7000), 5, 0.001))


GLACIER = Song(
    tempo=108,
    chords="Em C G D Em C Am Bm C G Am B",
    melody=Part(
        flute,
        """B4 - - E5 - - F#5 G5 | E5 - - - - - . . | D5 - - G5 - - A5 B5 | A5 - F#5 - D5 - . . |
        B4 - - E5 - - F#5 G5 | C6 - - B5 G5 - E5 . | A5 - - E5 - - C5 E5 | F#5 - - - D5 - . . |
        G5 - E5 G5 C6 - - . | B5 - G5 D5 B4 - - . | C5 - E5 - A5 - G5 E5 | F#5 - D#5 - B4 - . .""",
        0.38,
    ),
    bass=Part(round_bass, "0 - - 2 - - 3 .", 0.45, octave=2),
    backing=(
        Part(pad, "012 - - - - - - -", 0.09, octave=3),
        Part(bell, "3 5 4 6 2 4 3 5", 0.17, octave=3),
    ),
    drums={kick: "x.....o.....o...", snare: "........o.......", hat: "o.ooo.ooo.ooo.oo"},
    drum_gain=0.42,
    room=0.55,
)

FOUNDRY = Song(
    tempo=132,
    chords="Dm Dm Eb Dm Dm Dm Bb C Gm Dm Eb A",
    melody=Part(
        brass,
        """D4 . D4 F4 . D4 A4 - | G#4 - G4 - F4 D4 . .
        | Eb4 . Eb4 G4 . Eb4 Bb4 - | A4 - - - F4 - . .
        | D5 . D5 F5 . D5 A5 - | G#5 - G5 - F5 D5 . . | F5 - - D5 - - Bb4 - | C5 - E5 - G5 - . .
        | Bb5 - - G5 - - D5 - | A5 - - F5 - - D5 - | G5 - Eb5 - Bb4 - G5 - | E5 - C#5 - A4 - . .
        """,
        0.4,
    ),
    bass=Part(saw_bass, "0 0 . 0 3 . 0 0", 0.5, octave=2),
    backing=(Part(pluck, "02 . . 02 . . 02 .", 0.2, octave=3),),
    drums={
        kick: "x..ox...x..ox...",
        snare: "....x.......x...",
        anvil: "..o...x...o..xo.",
        hat: "o.o.o.o.o.o.o.o.",
    },
    drum_gain=0.6,
    room=0.22,
)

SONGS = {"glacier": GLACIER, "foundry": FOUNDRY}
