"""A fight, in C minor, for orchestra and organ. At its height the menu's theme comes back dark."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, on_first_beat, with_fill

trumpets = Player(instruments.brass, level=0, pan=0.15, reverb=0.35)
horns = Player(instruments.horn, level=-3, pan=-0.3, reverb=0.4, octave=-1)
violins = Player(instruments.strings, level=-2, reverb=0.4)
ostinato = Player(instruments.spiccato, level=-4, pan=-0.2, reverb=0.25)
stabs = Player(instruments.brass, level=-7, pan=0.4, reverb=0.35)
organ = Player(instruments.organ, level=-4, reverb=0.45, octave=1)
choir = Player(instruments.choir, level=-5, reverb=0.55)
bass = Player(instruments.growl_bass, level=-3, reverb=0)
timpani = Player(instruments.timpani, level=-7, pan=-0.15, reverb=0.3, octave=1)
kick = Drummer(drums.kick, level=-6, reverb=0.05)
snare = Drummer(drums.snare, level=-7, pan=0.1, reverb=0.35)
tom = Drummer(drums.low_tom, level=-9, pan=0.4, reverb=0.35)
hat = Drummer(drums.hat, level=-17, pan=-0.4)
crash = Drummer(drums.crash, level=-11, reverb=0.3)

THREAT = """C5 - . C5 G4 - C5 D5 | Eb5 - D5 C5 G5 - . . | F5 - . F5 Db5 - Ab4 Db5 |
    C5 - G4 . |"""
QUESTION = f"""{THREAT} C5 - . C5 G4 - C5 D5 | Eb5 - F5 G5 Ab5 - . . |
    Ab5 - G5 F5 C5 - F5 - | D5 B4 G4 ."""
ANSWER = f"{THREAT} F5 - . F5 Ab5 - C6 - | G5 - . G5 Eb5 - C5 - | D5 F#5 A5 C6 | B5 - G5 ."
ANSWER_CHORDS = "Cm | Cm | Db | Cm | Fm | Cm/G | D7 | G"
THEME = """Eb5 - - G5 | - - C5 D5 | Eb5 | Bb4 - . G4 | Ab4 C5 | Eb5 - D5 C5 | D5 | - . |
    Eb5 - - Ab5 | - - G5 Eb5 | G5 | Eb5 Bb4 | Ab4 C5 F5 - | Eb5 C5 | D5 C5 | B4 - - ."""
RISING = "G4 | Ab4 | B4 | Bb4 | Db5 | C5 | Eb5 | D5"
FALLING = "G5 Eb5 | Ab5 F5 | F5 D5 | G5 Eb5 | Eb5 C5 | F5 D5 | D5 B4 | D5 F5"
PULSE: Lines = {ostinato: "13 1 1 24 1 1 23 1", bass: "B B B O B B O B", timpani: "B . . B . . B ."}
BATTLE: Lines = PULSE | {
    timpani: "B | .",
    kick: "x..x..x.",
    snare: with_fill("....x..o.o..x...", "....x..oxoxoxxxx", 4),
    hat: "xoxoxoxo",
    crash: on_first_beat(),
}
ONSLAUGHT: Lines = BATTLE | {trumpets: ANSWER, horns: ANSWER, stabs: "X . . X . . . ."}

SONG = Song(
    tempo=168,
    hall=2.0,
    sections=(
        Section(
            "Cm | Cm | Db | G",
            PULSE | {crash: on_first_beat(4), snare: ".|.|oooooooo|ooooooooxoxoxxxx"},
            dynamic=2.5,
        ),
        Section("Cm | Cm | Db | Cm | Cm | Ab | Fm | G", BATTLE | {trumpets: QUESTION}, dynamic=0.5),
        Section(ANSWER_CHORDS, ONSLAUGHT, dynamic=-0.5),
        Section(
            """Cm | Cm | Eb | Eb | Ab | Ab | Gsus4 | G |
            Ab | Ab | Eb | Eb | Fm | Fm7 | Gsus4 | G""",
            BATTLE
            | {violins: THEME, horns: THEME, choir: "X", ostinato: "1 2 3 4 3 2 3 2"}
            | {snare: with_fill("..x.", "........xoxoxxxx"), tom: "......xo|.....xxo"},
        ),
        Section(
            "Cm | Db | Ddim7 | Eb | Edim7 | Fm | F#dim7 | G",
            PULSE
            | {violins: RISING, horns: RISING, ostinato: "1 1 1 1 1 1 1 1", bass: "B"}
            | {snare: ".|.|.|.|o.o.o.o.|oooooooo|xoxoxoxo|xoxoxoxoxxxxxxxx"},
            dynamic=0.5,
        ),
        Section(
            "Cm | Fm | Bb | Eb | Ab | Dm7b5 | G | G7",
            BATTLE
            | {organ: "4 3 2 3 1 2 3 2 4 3 2 3 1 2 3 2", trumpets: FALLING, choir: "X"}
            | {ostinato: ".", kick: "xxxx"},
            dynamic=-0.5,
        ),
        Section(ANSWER_CHORDS, ONSLAUGHT | {choir: "X"}, dynamic=-0.5),
    ),
)
