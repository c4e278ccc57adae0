"""The game's theme: warm and unhurried, in C major, for flute, electric piano and strings."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, on_first_beat, with_fill

flute = Player(instruments.flute, level=0, pan=-0.1, reverb=0.35, echo=0.16)
horn = Player(instruments.horn, level=0, pan=0.15, reverb=0.4)
celesta = Player(instruments.bell, level=-9, pan=0.4, reverb=0.45, echo=0.2, octave=1)
piano = Player(instruments.electric_piano, level=-4, reverb=0.25, strum=0.012)
harp = Player(instruments.harp, level=-6, pan=-0.45, reverb=0.35)
strings = Player(instruments.strings, level=-7, reverb=0.45)
bass = Player(instruments.upright_bass, level=-3, reverb=0.03)
kick = Drummer(drums.soft_kick, level=-9, reverb=0.03)
brush = Drummer(drums.brush, level=-14, pan=-0.15)
shaker = Drummer(drums.shaker, level=-18, pan=0.45)
cymbal = Drummer(drums.crash, level=-15)
swell = Drummer(drums.swell, level=-17)

QUESTION = """E5 - - G5 - - C5 D5 | E5 - - - B4 - . G4 | A4 - C5 - E5 - D5 C5 | D5 - - . |
    E5 - - A5 - - G5 E5 | G5 - E5 B4 | A4 C5 F5 - E5 - C5 - | D5 C5 B4 ."""
ANSWER = """E5 - - G5 - - C5 D5 | E5 - - - B4 - . G4 | A4 - C5 - E5 - F5 A5 | G#5 - E5 . |
    A5 - - C6 - - B5 A5 | A5 - F#5 D5 | F5 - E5 D5 B4 - D5 - | C5 - - ."""
ANSWER_CHORDS = "C | Em7 | Fmaj7 | E7 | Am7 | D7/F# | Dm7 G7 | C"
BRIDGE = """A4 - C5 E5 | D5 - - B4 | G4 - B4 D5 | C5 - - . |
    A4 - D5 F5 | G5 - E5 B4 | C5 - Eb5 G5 | F5 - D5 F5"""
RIPPLE = "1 2 3 4 6 4 3 2"
BAND: Lines = {
    piano: "X - - X - - 234 .",
    bass: "B - - B F - B -",
    kick: "x..o.x..",
    brush: with_fill("..x...x.", "..x..oxo"),
    shaker: "xoxoxoxo",
}

SONG = Song(
    tempo=100,
    hall=2.2,
    sections=(
        Section(
            "Cadd9 | Fmaj7 | Am7 | Gsus4 G",
            {piano: "X", harp: RIPPLE, bass: "B", celesta: "E4 G4 D5 - | C5 | E4 A4 C5 - | D5"},
            dynamic=2.5,
        ),
        Section(
            "C | Em7 | Fmaj7 | G | Am7 | Em7 | Dm7 | Gsus4 G",
            {flute: QUESTION, piano: BAND[piano], bass: "B - - F", shaker: ".o.x.o.x"},
            dynamic=0,
        ),
        Section(ANSWER_CHORDS, BAND | {flute: ANSWER, strings: "X"}, dynamic=-1),
        Section(
            "Fmaj7 | G/F | Em7 | Am7 | Dm7 | Em7 | Abmaj7 | Bb",
            {horn: BRIDGE, harp: RIPPLE, strings: "X", bass: "B - - B", kick: "x..o"}
            | {swell: with_fill(".", "..x.")},
        ),
        Section(
            ANSWER_CHORDS,
            BAND
            | {flute: ANSWER, celesta: ANSWER, strings: "X", cymbal: on_first_beat()}
            | {horn: "G4 | G4 B4 | A4 | B4 | C5 E4 | D4 A4 | A4 F4 | E4"},
            dynamic=-2,
        ),
    ),
)
