"""Weightless and electric, in C minor: arpeggios that echo, over a pad that breathes."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, on_first_beat, with_fill

lead = Player(instruments.pulse_lead, level=0, reverb=0.3, echo=0.3)
wide_lead = Player(instruments.saw_lead, level=-4, reverb=0.35, echo=0.2, octave=-1)
beacon = Player(instruments.glass, level=-2, reverb=0.6, echo=0.35)
arpeggio = Player(instruments.synth_pluck, level=-6, pan=-0.25, reverb=0.25, echo=0.45)
pad = Player(instruments.pad, level=-6, reverb=0.4, pump=0.6)
choir = Player(instruments.choir, level=-5, reverb=0.7)
bass = Player(instruments.synth_bass, level=-3, reverb=0, pump=0.35)
kick = Drummer(drums.kick, level=-5, reverb=0.02)
clap = Drummer(drums.clap, level=-9, reverb=0.45)
hat = Drummer(drums.hat, level=-17, pan=0.4, reverb=0.1)
open_hat = Drummer(drums.open_hat, level=-16, pan=-0.3, reverb=0.1)
tom = Drummer(drums.high_tom, level=-11, pan=0.3, echo=0.4)
crash = Drummer(drums.crash, level=-13, reverb=0.4)
swell = Drummer(drums.swell, level=-14, reverb=0.4)

LAUNCH = """C5 - - - G5 - - F5 | Eb5 - D5 Eb5 - C5 - . | C5 - Eb5 - G5 - F5 Eb5 | F5 - D5 . |
    C5 - - - G5 - - Bb5 | Bb5 - G5 Eb5 - G5 - . |"""
SOARING = """C6 - G5 Eb5 | F5 - - Bb5 - - D6 - | D6 - Bb5 F5 | G5 - - Eb5 |
    Ab5 - C6 Ab5 | Bb5 - - F5 - - D5 - | G5 - Bb5 D6 | C6 - B5 ."""
SOARING_CHORDS = "Abmaj7 | Bb | Gm7 | Cm | Fm7 | Bb | Ebmaj7 | Gsus4 G"
SIGNALS = "F5 - Ab5 C6 | F5 | Eb5 - G5 Bb5 | G5 | F5 - Ab5 C6 | Eb6 C6 | Ab5 C6 | D6"
STARS = "1 3 4 6 3 4 6 7 1 3 4 6 3 4 7 6"
CRUISE: Lines = {arpeggio: STARS, pad: "X", bass: "B B O B B O B O", kick: "xxxx", hat: ".x.x.x.x"}
THRUST: Lines = CRUISE | {
    clap: ".x.x",
    hat: "xo.oxo.oxo.oxo.o",
    open_hat: ".x.x.x.x",
    tom: with_fill(".", "..........x..x.x"),
    crash: on_first_beat(),
}

SONG = Song(
    tempo=120,
    hall=3.0,
    sections=(
        Section(
            "Cm | Cm7 | Abmaj7 | Bb",
            {arpeggio: STARS, pad: "X", bass: "B", hat: ".x.x.x.x", crash: on_first_beat(4)},
            dynamic=2,
        ),
        Section(
            "Cm | Cm7 | Abmaj7 | Bb | Cm | Eb | Fm7 | Gsus4 G",
            CRUISE | {lead: LAUNCH + "Ab5 - G5 - F5 - C5 Eb5 | D5 - - ."},
            dynamic=-1,
        ),
        Section(
            "Cm | Cm7 | Abmaj7 | Bb | Cm | Eb | Ab | Bb",
            CRUISE
            | {lead: LAUNCH + "Ab5 - G5 - Eb5 - C5 Eb5 | F5 - Bb5 .", clap: ".x.x"}
            | {hat: "ooxoooxoooxoooxo", swell: with_fill(".", "..x.")},
            dynamic=-0.5,
        ),
        Section(SOARING_CHORDS, THRUST | {lead: SOARING}),
        Section(
            "Dbmaj7 | Dbmaj7 | Cm7 | Cm7 | Dbmaj7 | Dbmaj7 | Fm7 | Gsus4 G",
            {beacon: SIGNALS, choir: "X", arpeggio: "1 . 4 . 6 . 3 .", bass: "B"}
            | {swell: with_fill(".", "..x.")},
            dynamic=-1,
        ),
        Section(SOARING_CHORDS, THRUST | {lead: SOARING, wide_lead: SOARING}, dynamic=-0.5),
    ),
)
