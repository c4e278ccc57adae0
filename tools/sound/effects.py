"""Short sounds for events. The tuned ones keep to C, so that they agree when they overlap."""

import numpy as np

from tools.sound import harmony
from tools.sound.drums import kick, woodblock
from tools.sound.instruments import Voice, bell, brass, chip, marimba, pluck
from tools.sound.puzzles import PUZZLE_EFFECTS
from tools.sound.synth import (
    SAW,
    SQUARE,
    TRIANGLE,
    Signal,
    clock,
    decay,
    echo,
    glide,
    layer,
    mix,
    noise,
    oscillate,
)


def hertz(name: str) -> float:
    return harmony.hertz(harmony.note(name))


def run(voice: Voice, notes: str, step: float, last: float) -> Signal:
    """Play notes `step` seconds apart and hold the final one for `last` seconds."""
    pitches = [hertz(note) for note in notes.split()]
    lengths = [step] * (len(pitches) - 1) + [last]
    return mix(*((i * step, voice(pitch, lengths[i])) for i, pitch in enumerate(pitches)))


def chord(voice: Voice, notes: str, seconds: float) -> Signal:
    return layer(*(voice(hertz(note), seconds) for note in notes.split()))


def eat() -> Signal:
    crunch = 0.3 * decay(noise(0.05, 900, 3500))
    return mix((0, crunch), (0, decay(glide(330, 620, 0.07), 2)), (0.055, marimba(784, 0.06)))


def bonus() -> Signal:
    return echo(run(bell, "G5 C6 E6 G6", 0.055, 0.2), 0.11, 0.25, 2)


def die() -> Signal:
    time = clock(0.8)
    wail = oscillate(520 * np.exp(-2.5 * time) * (1 + 0.07 * np.sin(75 * time)), SQUARE)
    return layer(decay(wail, 2.5), 0.7 * decay(noise(0.35, 100, 1400)))


def hit() -> Signal:
    return layer(decay(glide(560, 190, 0.11, TRIANGLE)), 0.7 * decay(noise(0.07, 700, 3500)))


def hurt() -> Signal:
    groan = glide(330, 130, 0.28, SAW) + 0.6 * glide(349, 140, 0.28, SQUARE)
    return layer(decay(groan, 3), 0.6 * decay(noise(0.1, 300, 2000)))


def explode() -> Signal:
    rumble = decay(noise(0.85, 60, 520), 4.5)
    return layer(rumble, 0.55 * decay(noise(0.35, 400, 2600, 1), 5), 0.5 * kick())


def shoot() -> Signal:
    return decay(glide(1250, 330, 0.13, SQUARE), 3.5, 0.002)


def missile() -> Signal:
    exhaust = decay(noise(0.5, 400, 2200), 3, attack=0.06)
    return layer(0.5 * kick(), exhaust, 0.3 * decay(glide(160, 560, 0.45, SAW), 3, 0.03))


def bump() -> Signal:
    return layer(decay(glide(200, 85, 0.13, (1, 0.4, 0.15))), 0.35 * decay(noise(0.05, 150, 900)))


def checkpoint() -> Signal:
    return run(bell, "G5 C6", 0.08, 0.15)


def lap() -> Signal:
    return echo(run(chip, "C5 E5 G5 E5 G5 C6", 0.075, 0.3), 0.12, 0.22, 2)


def win() -> Signal:
    fanfare = run(brass, "G4 C5 E5 G5 E5 G5 C6", 0.12, 0.8)
    return echo(mix((0, fanfare), (0.72, 0.4 * chord(pluck, "C3 G3 E4 C5", 1))), 0.14, 0.25)


def lose() -> Signal:
    lament = run(chip, "G4 F4 Eb4 D4 C4", 0.19, 0.6)
    return echo(mix((0, lament), (0.76, 0.45 * chord(pluck, "C3 Eb3 G3", 0.8))), 0.16, 0.2, 2)


def menu_move() -> Signal:
    return decay(glide(640, 680, 0.07, TRIANGLE))


def menu_select() -> Signal:
    return run(marimba, "C5 G5", 0.06, 0.12)


def key() -> Signal:
    jingle = 0.2 * decay(noise(0.06, 4000, 7000))
    return layer(echo(jingle, 0.045, 0.6), run(bell, "E6 G6 E6 C7", 0.045, 0.1))


def door() -> Signal:
    slide = 0.5 * noise(0.4, 150, 800) + 0.35 * glide(90, 150, 0.4, SAW)
    return mix((0, woodblock()), (0.05, decay(slide, 0.8, 0.06)), (0.4, 0.8 * bump()))


def switch() -> Signal:
    return mix((0, woodblock()), (0, 0.4 * bump()), (0.06, 0.7 * marimba(hertz("E5"), 0.04)))


def portal() -> Signal:
    time = clock(0.45)
    warble = oscillate(260 * np.exp(3.6 * time) * (1 + 0.16 * np.sin(110 * time)), TRIANGLE)
    return echo(decay(warble, 2, 0.05), 0.09, 0.35)


def boost() -> Signal:
    return decay(0.6 * glide(150, 800, 0.45, SAW) + 0.6 * noise(0.45, 700, 3200), 2, 0.05)


def crumble() -> Signal:
    starts = [0, 0.04, 0.11, 0.16, 0.24, 0.33]
    pieces = [
        (start, 0.78**index * decay(noise(0.13, 200, 2400 - 280 * index, index), 4, 0.002))
        for index, start in enumerate(starts)
    ]
    return layer(mix(*pieces), 0.5 * bump())


def swap() -> Signal:
    down, up = glide(784, 262, 0.14, TRIANGLE), glide(262, 1047, 0.16, TRIANGLE)
    return mix((0, decay(down, 1)), (0.12, decay(up, 0.5)), (0.26, bell(hertz("C6"), 0.1)))


def morph() -> Signal:
    """Short, as it may be heard every second."""
    peel = 0.35 * decay(noise(0.1, 1800, 6000), 4, 0.01)
    rise = decay(glide(330, 1047, 0.11, TRIANGLE), 1)
    return mix((0, peel), (0, rise), (0.09, 0.6 * marimba(hertz("G5"), 0.08)))


def refuse() -> Signal:
    buzz = decay(glide(165, 139, 0.07, SQUARE), 1.5)
    return mix((0, buzz), (0.1, buzz))


def whoosh() -> Signal:
    return decay(noise(0.24, 500, 3600) + 0.4 * glide(260, 620, 0.24, TRIANGLE), 3.5, 0.04)


def skid() -> Signal:
    squeal = oscillate(1150 - 700 * clock(0.28) + 60 * np.sin(330 * clock(0.28)), TRIANGLE)
    return decay(0.5 * squeal + noise(0.28, 900, 2600), 2.5, 0.02)


def sentry() -> Signal:
    return decay(glide(620, 300, 0.07, TRIANGLE), 3)


def powerup() -> Signal:
    return echo(run(chip, "C4 G4 C5 D4 A4 D5 G4 D5 G5 C6", 0.045, 0.18), 0.09, 0.25, 2)


def wave() -> Signal:
    low, high = chord(brass, "G3 D4", 0.15), chord(brass, "C4 G4", 0.45)
    return echo(mix((0, low), (0.18, low), (0.36, high)), 0.13, 0.25, 2)


# Each effect's loudness in dB against the rest: those heard many times a second sit lower.
EFFECTS = {
    eat: 0,
    bonus: 0,
    die: 0,
    hit: -2,
    hurt: 0,
    explode: 1,
    shoot: -4,
    missile: -1,
    bump: -1,
    checkpoint: -1,
    lap: 0,
    win: 0,
    lose: 0,
    menu_move: -4,
    menu_select: -1,
    key: -2,
    door: 0,
    switch: -1,
    portal: -1,
    boost: -1,
    crumble: -1,
    swap: -1,
    morph: -2,
    refuse: -3,
    whoosh: -3,
    skid: -4,
    sentry: -5,
    powerup: -1,
    wave: 0,
    **PUZZLE_EFFECTS,
}
