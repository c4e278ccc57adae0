"""A machine with a tooth missing: seven-eight time in G Phrygian, for anvils, steam and brass."""

from tools.sound import drums, instruments
from tools.sound.score import Drummer, Lines, Player, Section, Song, on_first_beat, with_fill

brass = Player(instruments.brass, level=0, pan=0.1, reverb=0.3)
trombones = Player(instruments.brass, level=-4, pan=-0.3, reverb=0.3, octave=-1)
guitars = Player(instruments.power_chord, level=-4, reverb=0.1, octave=1)
cogs = Player(instruments.synth_pluck, level=-6, pan=0.4, echo=0.3)
pipes = Player(instruments.marimba, level=-4, pan=-0.35, reverb=0.4, octave=1)
choir = Player(instruments.choir, level=-7, reverb=0.5)
bass = Player(instruments.growl_bass, level=-2, reverb=0)
kick = Drummer(drums.kick, level=-5, reverb=0.05)
snare = Drummer(drums.snare, level=-7, reverb=0.4)
anvil = Drummer(drums.anvil, level=-11, pan=0.5, reverb=0.45)
piston = Drummer(drums.piston, level=-10, pan=-0.5, reverb=0.3)
steam = Drummer(drums.steam, level=-14, reverb=0.3)
hat = Drummer(drums.hat, level=-17, pan=0.25, reverb=0.05)
tom = Drummer(drums.low_tom, level=-8, pan=-0.2, reverb=0.3)
crash = Drummer(drums.crash, level=-12)

HAMMER = """G4 . G4 Bb4 D5 - - | Db5 C5 Bb4 - G4 - . | Ab4 . Ab4 C5 Eb5 - - |
    D5 - - - Bb4 - . |"""
QUESTION = f"""{HAMMER} G4 . G4 Bb4 D5 - - | F5 - D5 - C5 Bb4 . |
    G4 - Bb4 - Eb5 - - | C5 - - - A4 - ."""
ANSWER = f"""{HAMMER} Eb5 . Eb5 D5 G5 - - | D5 - - - Bb4 - G4 |
    C5 - Eb5 - Ab5 - - | F#5 - - - D5 - ."""
POURING = """G5 - - - Bb5 - G5 | F5 - - - C5 - F5 | D5 | - - . . Bb4 C5 D5 |
    Eb5 - - - G5 - Bb5 | G5 - - - Eb5 - C5 | Eb5 - - - C5 - Eb5 | D5 - - - - - ."""
POURING_CHORDS = "Eb | F | Gm | Gm | Eb | Cm | Ab | D"
GRINDING_CHORDS = "Gm | Gm | Ab | Gm | Gm | Gm | Eb | F"
TURNING = "1 3 2 3 4 3 2"
WORKS: Lines = {
    bass: "B . B B O B B",
    kick: "x..ox..",
    piston: ".o.o.xo",
    anvil: "..x....|..x..ox",
    steam: ".|....x..",
}
FULL_STEAM: Lines = WORKS | {
    guitars: "B . B B B - B",
    snare: with_fill("..x...x", "....x...xoxoxx"),
    hat: "xoxoxoo",
    crash: on_first_beat(),
}
MOLTEN: Lines = FULL_STEAM | {brass: POURING, guitars: "B - - - B - -", choir: "X"}

SONG = Song(
    tempo=250,
    beats=7,
    hall=1.9,
    echo_beats=1.5,
    sections=(
        Section("Gm | Gm | Gm | Ab", WORKS | {crash: on_first_beat(4)}, dynamic=2.5),
        Section(GRINDING_CHORDS, FULL_STEAM, dynamic=1.5),
        Section(GRINDING_CHORDS, FULL_STEAM | {brass: QUESTION}, dynamic=-1),
        Section(
            "Gm | Gm | Ab | Gm | Cm | Gm | Ab | D",
            FULL_STEAM | {brass: ANSWER, trombones: ANSWER},
            dynamic=-1,
        ),
        Section(POURING_CHORDS, MOLTEN, dynamic=-1),
        Section(
            "Gm | Gm | Ab | Ab | Gm | Gm | Ab | D",
            WORKS
            | {bass: "B - - - B - -", cogs: TURNING, pipes: "4 . 3 . 1 2 . | 4 . 3 . 2 . ."}
            | {kick: "x......", tom: with_fill("....x.o", "x.x.xoxoxxxxxx")},
        ),
        Section(POURING_CHORDS, MOLTEN | {trombones: POURING, cogs: TURNING}, dynamic=-1.5),
    ),
)
