"""A skip through the grass: G major with a swing, for marimba, guitar and woodwind."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, with_fill

marimba = Player(instruments.marimba, level=0, pan=0.15, reverb=0.25)
mallets = Player(instruments.marimba, level=-7, pan=0.4, reverb=0.25)
flute = Player(instruments.flute, level=-1, pan=-0.2, reverb=0.35)
clarinet = Player(instruments.reed, level=-4, pan=-0.35, reverb=0.25)
guitar = Player(instruments.pluck, level=-5, pan=-0.45, strum=0.011)
pizzicato = Player(instruments.pizzicato, level=-8, pan=0.55, reverb=0.3, octave=1)
strings = Player(instruments.strings, level=-9, reverb=0.4)
bass = Player(instruments.upright_bass, level=-3, reverb=0.03)
kick = Drummer(drums.soft_kick, level=-9, reverb=0.03)
brush = Drummer(drums.brush, level=-12, pan=-0.1)
shaker = Drummer(drums.shaker, level=-16, pan=0.5)
block = Drummer(drums.woodblock, level=-16, pan=-0.6, reverb=0.3)

QUESTION = """B4 . D5 G5 . D5 B4 D5 | E5 - G5 E5 . B4 . . | C5 . E5 G5 . E5 C5 E5 |
    D5 - A4 F#4 . A4 . . | B4 . D5 G5 . D5 G5 A5 | B5 - G5 E5 . G5 . . |
    A5 G5 E5 C5 . E5 . G5 | F#5 - . A5 D5 - . ."""
ANSWER = """B4 . D5 G5 . D5 B4 D5 | F5 - G5 F5 . D5 . . | E5 . G5 C6 . G5 E5 G5 |
    A5 - G5 Eb5 . C5 . . | D5 . G5 B5 . G5 D5 . | E5 F#5 G5 B5 . G5 . . |
    A5 - E5 G5 F#5 - A5 F#5 | G5 - . ."""
ANSWER_CHORDS = "G | G7 | C | Cm6 | G/D | Em | Am7 D7 | G"
BRIDGE = """E5 - G5 C6 | A5 - F#5 D5 | D5 - F#5 B5 | G5 - - E5 |
    C5 E5 A5 G5 | F#5 - D#5 B4 | E5 G5 A5 C#5 | D5 - - ."""
CALLS = """B3 . E4 F#4 G4 - E4 . | . | D4 . G4 A4 B4 - G4 . | . |
    B4 . G4 F#4 E4 - G4 . | . | C#4 . E4 G4 A4 - G4 . | F#4 A4 C5 ."""
REPLIES = """. | . G5 E5 C5 E5 . G5 . | . | . A5 F#5 D5 F#5 . A5 . |
    . | . C6 G5 E5 G5 . E5 . | . | . . . . . D5 C5 A4"""
BAND: Lines = {
    guitar: ". . X . . 234 X .",
    bass: "B - . . F - . B",
    kick: "x...x..o",
    brush: with_fill("..x...x.", "..x.oxxo"),
    shaker: "xoxoxoxo",
}

SONG = Song(
    tempo=116,
    swing=0.12,
    hall=1.4,
    sections=(
        Section(
            "G | C | Am7 | D",
            {guitar: BAND[guitar], bass: "B . F .", pizzicato: "1 . 2 3 . 4 3 .", block: ".o.x"},
            dynamic=2,
        ),
        Section("G | Em | C | D | G | Em | Am7 | D", BAND | {marimba: QUESTION}),
        Section(ANSWER_CHORDS, BAND | {marimba: ANSWER, pizzicato: ". 1 . 2", block: "...o..x."}),
        Section(
            "C | D/C | Bm7 | Em | Am7 | B7 | Em A7 | Dsus4 D",
            {flute: BRIDGE, strings: "X", guitar: "1 2 3 4 3 2 3 2", bass: "B - - B"}
            | {kick: "x...", shaker: "xoxoxoxo"},
        ),
        Section(
            "Em | C | G | D | Em | C | A7 | D7",
            {clarinet: CALLS, marimba: REPLIES, guitar: ". X . X", bass: "B F O F"}
            | {block: "x..o.ox.", brush: with_fill("..o...o.", "..x.oxxo")},
        ),
        Section(
            ANSWER_CHORDS,
            BAND
            | {flute: ANSWER, mallets: "5 . 7 6 . 7 6 .", strings: "X"}
            | {clarinet: "D4 | B3 D4 | G4 E4 | Eb4 | D4 | E4 G4 | E4 C4 | B3 - - ."},
            dynamic=-1,
        ),
    ),
)
