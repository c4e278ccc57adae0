"""Skating, in E minor and six-eight time: harp, glass, a far choir and sleigh bells."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, on_first_beat, with_fill

glass = Player(instruments.glass, level=0, reverb=0.5, echo=0.15)
flute = Player(instruments.flute, level=-1, pan=0.2, reverb=0.5)
violins = Player(instruments.strings, level=-1, reverb=0.5)
horn = Player(instruments.horn, level=-6, pan=0.3, reverb=0.5)
harp = Player(instruments.harp, level=-4, pan=-0.4, reverb=0.4)
frost = Player(instruments.bell, level=-13, pan=0.55, reverb=0.6, echo=0.3, octave=1)
choir = Player(instruments.choir, level=-7, reverb=0.7)
bass = Player(instruments.upright_bass, level=-4, reverb=0.08)
kick = Drummer(drums.soft_kick, level=-10, reverb=0.15)
brush = Drummer(drums.brush, level=-15, pan=-0.15, reverb=0.5)
sleigh = Drummer(drums.sleigh_bells, level=-17, pan=0.45, reverb=0.35)
cymbal = Drummer(drums.crash, level=-16, reverb=0.5)
wind = Drummer(drums.swell, level=-17, reverb=0.7)

OPENING = "B4 - - E5 - F#5 | G5 E5 | D5 - - G5 - A5 | A5 - F#5 D5 - - |"
QUESTION = OPENING + "B4 - - E5 - F#5 | G5 B5 | A5 - G5 E5 - C5 | D5 - - - - ."
ANSWER = OPENING + "E5 - - G5 - B5 | D6 - - B5 - G5 | A5 - G5 E5 - G5 | F#5 - - - - ."
ANSWER_CHORDS = "Em | Cmaj7 | G | D/F# | Cmaj7 | G/B | Am7 | Bsus4 B"
AURORA = """E5 G5 | F#5 A5 | B5 - - - A5 F#5 | G5 |
    A5 C6 | B5 D6 | C6 - B5 A5 - E5 | F#5 - - - - ."""
RIPPLE = "1 2 3 4 3 2"
FLAKES = "5 6 7 8 7 6 5 6 7 8 7 6"
GLIDE: Lines = {
    harp: RIPPLE,
    choir: "X",
    bass: "B - - B - F",
    kick: "x....o",
    brush: ".x",
    sleigh: "xooxoo",
}

SONG = Song(
    tempo=62,
    beats=2,
    hall=3.4,
    echo_beats=2 / 3,
    sections=(
        Section(
            "Em7 | Cmaj7 | Em7 | D",
            {harp: RIPPLE, choir: "X", bass: "B", frost: ". . 6 8 . 7"},
            dynamic=2,
        ),
        Section(
            "Em | Cmaj7 | G | D/F# | Em | Cmaj7 | Am7 | Bm7",
            {glass: QUESTION, harp: RIPPLE, bass: "B", sleigh: "o..o.."},
        ),
        Section(ANSWER_CHORDS, GLIDE | {flute: ANSWER, wind: with_fill(".", ".x")}),
        Section(
            "Cmaj7 | D/C | Bm7 | Em7 | Fmaj7 | G/F | Am7 | Bsus4 B",
            GLIDE | {violins: AURORA, frost: FLAKES, cymbal: on_first_beat()},
            dynamic=0.5,
        ),
        Section(
            "Em | Em | A/E | A/E | Cmaj7 | Cmaj7 | Dsus4 | D",
            {glass: "B5 E6 | G5 | A5 C#6 | E5 | G5 B5 | E6 | D6 A5 | F#5", choir: "X | -"}
            | {harp: "1 . 3 4 . .", bass: "B", wind: ".|.|.|.x"},
            dynamic=-1,
        ),
        Section(
            ANSWER_CHORDS,
            GLIDE
            | {glass: ANSWER, violins: ANSWER, cymbal: on_first_beat()}
            | {horn: "G4 | E4 G4 | B4 | A4 F#4 | G4 | G4 D4 | E4 C4 | E4 D#4"},
            dynamic=-1.5,
        ),
    ),
)
