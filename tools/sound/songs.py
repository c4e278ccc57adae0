"""The music. Each tune ends on the dominant and a rest, which lead back to its first bar."""

from tools.sound.instruments import (
    bell,
    brass,
    chip,
    flute,
    hat,
    kick,
    marimba,
    pad,
    pluck,
    round_bass,
    saw_bass,
    snare,
    woodblock,
)
from tools.sound.sequencer import Part, Song

MENU = Song(
    tempo=92,
    chords="C Em F G Am Em F G",
    melody=Part(
        flute,
        """E5 - - G5 - - C5 D5 | E5 - - - B4 - . . | A4 - C5 - F5 - E5 C5 | D5 - - - - - . . |
        E5 - - A5 - - G5 E5 | G5 - - - E5 - B4 . | A4 C5 F5 - E5 - C5 - | D5 - B4 - G4 - . .""",
        0.4,
    ),
    bass=Part(round_bass, "0 - - 0 2 - - .", 0.42, octave=2),
    backing=(
        Part(pad, "012 - - - - - - -", 0.1, octave=3),
        Part(bell, "0 2 3 4 3 2 3 .", 0.2, octave=3),
    ),
    drums={kick: "x.....o.o.......", snare: "....o.......o...", hat: "o.x.o.x.o.x.o.x."},
    drum_gain=0.42,
    room=0.4,
)

SNAKE = Song(
    tempo=124,
    chords="C Am F G C Am Dm G F Em Dm G",
    melody=Part(
        marimba,
        """C5 . E5 G5 . E5 G5 . | A5 - G5 E5 . C5 . . | F5 . A5 F5 . C5 D5 E5 | D5 - B4 G4 . . . . |
        C5 . E5 G5 . E5 G5 . | A5 - C6 A5 . E5 . . | F5 E5 D5 F5 . A5 . F5 | G5 - . D5 G5 . . . |
        A5 - - F5 C6 - A5 . | G5 - - E5 B5 - G5 . | F5 . D5 F5 A5 G5 F5 E5 | D5 . B4 . G4 - . .""",
        0.6,
    ),
    bass=Part(round_bass, "0 - . 0 2 - 0 .", 0.5, octave=2),
    backing=(Part(pluck, ". 123 . 123 . 123 123 .", 0.16, octave=3),),
    drums={kick: "x.......x.o.....", snare: "....o.......o...", hat: "o.x.o.xoo.x.o.x."},
    drum_gain=0.55,
)

CAR = Song(
    tempo=152,
    chords="Am Am F G Am Am F G F G Em Am Dm F G E",
    melody=Part(
        brass,
        """A4 - - C5 - - E5 - | D5 C5 - B4 C5 - A4 . | A4 - - C5 - - F5 - | E5 D5 - B4 D5 - . . |
        A4 - - C5 - - E5 - | A5 - G5 E5 - - C5 . | F5 - - E5 - - C5 - | D5 - - - . B4 C5 D5 |
        A5 - - - F5 - A5 - | G5 - - D5 - - G5 A5 | B5 - - G5 - - E5 - | A5 - - - E5 - . . |
        F5 - - E5 - - D5 - | C5 - F5 - A5 - C6 - | B5 - - G5 - - D5 - | E5 - G#5 - B5 - . .""",
        0.42,
    ),
    bass=Part(saw_bass, "0 0 3 0 0 3 0 2", 0.42, octave=2),
    backing=(Part(pluck, "123 - . 123 - . 123 .", 0.17, octave=3),),
    drums={kick: "x...x...x...x...", snare: "....x.......x...", hat: "o.x.o.x.o.x.oox."},
    drum_gain=0.55,
    room=0.2,
)

MANOR = Song(
    tempo=96,
    chords="Dm Dm Gm A Dm Bb Gm A",
    melody=Part(
        bell,
        """D5 . F5 . A5 - G#5 A5 | F5 - D5 . A4 - . . | G5 . Bb5 . D6 - Bb5 G5 | A5 - E5 . C#5 - . .
        | D5 . F5 . A5 - D6 A5 | Bb5 - F5 . D5 - . F5 | G5 F5 E5 D5 Bb4 - D5 .
        | E5 - C#5 - A4 - . .""",
        0.5,
    ),
    bass=Part(round_bass, "0 . 2 . 3 . 2 .", 0.5, octave=2),
    backing=(
        Part(pad, "012 - - - - - - -", 0.08, octave=3),
        Part(pluck, ". 12 . 23 . 12 . .", 0.16, octave=3),
    ),
    drums={kick: "x.......o.......", woodblock: "....x.....o.x...", hat: "..o...o...o...o."},
    drum_gain=0.45,
    room=0.45,
)

SHOOTER = Song(
    tempo=140,
    chords="Cm Cm Ab Bb Cm Cm Ab Bb Fm Eb Ab G",
    melody=Part(
        chip,
        """C5 - - - G5 - - F5 | Eb5 - D5 Eb5 - C5 - . | C5 - Eb5 - Ab5 - G5 Eb5 | F5 - - - D5 - . .
        | C5 - - - G5 - - Bb5 | C6 - Bb5 G5 - Eb5 - . | Ab5 - G5 - Eb5 - C5 Eb5 | F5 - - - Bb5 - . .
        | Ab5 - - F5 - - C6 - | Bb5 - - G5 - - Eb5 - | Eb5 F5 G5 Ab5 - C6 - . | B5 - G5 - D5 - . .
        """,
        0.36,
    ),
    bass=Part(saw_bass, "0 3 0 3 0 3 0 3", 0.45, octave=1),
    backing=(
        Part(pad, "012 - - - - - - -", 0.09, octave=3),
        Part(pluck, "3 2 4 2 5 3 4 2", 0.22, octave=3),
    ),
    drums={kick: "x.....x.x.o.....", snare: "....x.......x...", hat: "xoxoxoxoxoxoxox."},
    drum_gain=0.55,
)

SONGS = {"menu": MENU, "snake": SNAKE, "car": CAR, "manor": MANOR, "shooter": SHOOTER}
