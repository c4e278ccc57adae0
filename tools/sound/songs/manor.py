"""A waltz on tiptoe, in D minor: harpsichord, celesta, a theremin and a clock."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, with_fill

celesta = Player(instruments.bell, level=0, pan=0.2, reverb=0.45)
theremin = Player(instruments.theremin, level=0, pan=-0.1, reverb=0.55)
clarinet = Player(instruments.reed, level=-3, pan=-0.3, reverb=0.35, octave=-1)
bassoon = Player(instruments.reed, level=-1, pan=0.2, reverb=0.3)
harpsichord = Player(instruments.harpsichord, level=-5, pan=-0.4, reverb=0.3, strum=0.009)
pizzicato = Player(instruments.pizzicato, level=-7, pan=0.45, reverb=0.35)
organ = Player(instruments.organ, level=-9, reverb=0.6)
choir = Player(instruments.choir, level=-7, reverb=0.6)
bass = Player(instruments.upright_bass, level=-3, reverb=0.08)
tick = Drummer(drums.tick, level=-19, pan=0.65, reverb=0.4)
tock = Drummer(drums.woodblock, level=-19, pan=-0.65, reverb=0.4)
brush = Drummer(drums.brush, level=-17, pan=0.1)
swell = Drummer(drums.swell, level=-17, reverb=0.5)

WALTZ = """D5 . F5 . A5 . | G#5 A5 F5 - D5 . | G5 . Bb5 . D6 . | C#6 - A5 - E5 . |
    D5 . F5 . A5 . | Bb5 A5 Bb5 - F5 . | G5 F5 E5 - Bb4 . | A4 - C#5 - E5 . |
    D5 . F5 . A5 . | C6 - A5 - F#5 . | G5 . Bb5 . D6 . | D6 C6 Bb5 - G5 . |
    F5 A5 D5 | E5 G5 C#5 | D5 | ."""
WALTZ_CHORDS = """Dm | Dm | Gm | A7 | Dm | Bb | Em7b5 | A7 |
    Dm | D7 | Gm | Gm | Dm/A | A7 | Dm | Dm"""
GHOST = """F5 | D5 - F5 | C5 | A4 - C5 | Bb4 - D5 | G5 - F5 | F5 - E5 | D5 |
    G5 | Bb5 - G5 | A5 | F5 - D5 | D5 - F5 | E5 - G#5 | A5 | - - ."""
FOOTSTEPS = """D3 . F3 . A3 . | G3 . E3 . A3 . | F3 . A3 . D4 . | B3 . G3 . D4 . |
    D4 . Bb3 . G3 . | A3 . F3 . D3 . | E3 . B3 . D4 . | C#4 - A3 . E3 ."""
CLOCK: Lines = {tick: "x.x|.x.", tock: ".x.|x.x"}
DANCE: Lines = {bass: "B - .", harpsichord: ". . X . X .", celesta: WALTZ}

SONG = Song(
    tempo=132,
    beats=3,
    hall=2.6,
    sections=(
        Section(
            "Dm | Dm | Bb/D | Bb/D | Gm/D | Gm/D | A7 | A7",
            CLOCK | {bass: "B - .", pizzicato: ". 23 34", organ: "X | -", celesta: ". | . 7 8"},
            dynamic=2,
        ),
        Section(WALTZ_CHORDS, DANCE | {tick: "o.."}),
        Section(
            """Bb | Bb | F/A | F/A | Gm | Gm | Dm/F | Dm |
            Eb | Eb | Dm | Dm | Bb | E7 | Asus4 | A7""",
            {theremin: GHOST, choir: "X", harpsichord: "1 2 3 4 3 2", bass: "B"},
            dynamic=-1.5,
        ),
        Section(
            "Dm | A7/C# | Dm/C | G/B | Gm/Bb | Dm/A | E7/G# | A7",
            CLOCK
            | {bassoon: FOOTSTEPS, bass: "B . .", pizzicato: ". 34 34"}
            | {swell: with_fill(".", ".x....")},
            dynamic=1,
        ),
        Section(
            WALTZ_CHORDS,
            DANCE | {clarinet: WALTZ, organ: "X", pizzicato: ". 56 67", brush: ".xo"},
            dynamic=-1.5,
        ),
    ),
)
