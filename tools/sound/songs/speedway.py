"""Flat out: rock in A minor, with two guitars, a synthesiser and brass."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, on_first_beat, with_fill

lead = Player(instruments.saw_lead, level=0, reverb=0.2, echo=0.2)
brass = Player(instruments.brass, level=-5, pan=-0.25, reverb=0.25, octave=-1)
guitars = Player(instruments.power_chord, level=-4, reverb=0.08, octave=1)
organ = Player(instruments.organ, level=-8, pan=0.2)
arpeggio = Player(instruments.synth_pluck, level=-8, pan=0.35, echo=0.35, octave=1)
bass = Player(instruments.synth_bass, level=-3, reverb=0)
kick = Drummer(drums.kick, level=-5, reverb=0.02)
snare = Drummer(drums.snare, level=-6, reverb=0.25)
hat = Drummer(drums.hat, level=-16, pan=0.35, reverb=0.05)
open_hat = Drummer(drums.open_hat, level=-15, pan=0.35, reverb=0.05)
high_tom = Drummer(drums.high_tom, level=-8, pan=0.4)
low_tom = Drummer(drums.low_tom, level=-8, pan=-0.4)
crash = Drummer(drums.crash, level=-11)

VERSE = """A4 - - C5 - - E5 - | D5 C5 - B4 C5 - A4 . | A4 - - C5 - - F5 - | E5 D5 - B4 D5 - . . |
    A4 - - C5 - - E5 - | A5 - G5 E5 - - C5 . |"""
CLIMB = """F5 - - - - - D5 F5 | G5 - - - - - E5 G5 | A5 - F5 A5 | B5 - G5 . |
    A5 - - F5 - - D5 - | B5 - - G5 - - E5 - | C6 - - A5 - - F5 - | G5 - - ."""
HOOK = "A5 - - G5 - - A5 - | B5 - - G5 - - D5 - | E5 - G5 - B5 - C6 B5 | A5 - E5 . |"
CHORUS = f"""{HOOK} A5 - - G5 - - A5 - | B5 - - - - C6 D6 - | C6 - - G5 - - E5 - | G#5 - B5 . |
    {HOOK} F5 A5 D6 C6 | B5 A5 G#5 B5 | A5 | - ."""
DRIVE: Lines = {
    bass: "B B B B B B O B",
    kick: "x..xx...|x...xx..",
    snare: with_fill("..x...x.", "....x...xoxx...."),
    high_tom: with_fill(".", "............xx.."),
    low_tom: with_fill(".", "..............xx"),
    hat: "xoxoxoxo",
    crash: on_first_beat(),
}
CHUG: Lines = DRIVE | {guitars: "B B B B B B B B"}
SPARKS = "1 2 3 4 2 3 4 3 1 2 3 4 2 3 4 3"

SONG = Song(
    tempo=156,
    hall=1.3,
    sections=(
        Section(
            "Am | Am | F | G | Am | Am | F | G", DRIVE | {guitars: "B - B B - B B -"}, dynamic=1
        ),
        Section(
            "Am | Am | F | G | Am | Am | Dm | Esus4 E",
            CHUG | {lead: VERSE + "F5 - - E5 - - D5 - | E5 - - ."},
            dynamic=-0.5,
        ),
        Section(
            "Am | Am | F | G | Am | Am | F | G",
            CHUG
            | {lead: VERSE + "F5 - - E5 - - C5 - | D5 - - - . B4 C5 D5"}
            | {organ: ". X . . X . . X"},
            dynamic=-0.5,
        ),
        Section(
            "Dm7 | Em7 | F | G | Dm7 | Em7 | F | Gsus4 G",
            DRIVE | {lead: CLIMB, guitars: "B", arpeggio: SPARKS, kick: "xxxx"},
            dynamic=-0.5,
        ),
        Section(
            "F | G | Em7 | Am | F | G | C | E7 | F | G | Em7 | Am | Dm7 | Esus4 E | Am | Am",
            DRIVE
            | {lead: CHORUS, brass: CHORUS, guitars: "B - - B - - B -", organ: "X"}
            | {bass: "B O B O B O B O", kick: "xxxx", hat: "o.o.o.o.", open_hat: ".x.x.x.x"},
            dynamic=-1,
        ),
        Section(
            "F | G | Am | Am | F | G | Esus4 | E",
            {arpeggio: SPARKS, organ: "X", bass: "B - - B - - B -", kick: "x..x..x."}
            | {hat: "xoxoxoxo", crash: on_first_beat()}
            | {snare: ".|.|.|.|..o.|..o.|oooooooo|ooooooooxoxoxxxx"},
            dynamic=1,
        ),
    ),
)
