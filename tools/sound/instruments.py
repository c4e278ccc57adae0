"""Voices, which play a pitch for a time. Their loudness is set in the mix, not here."""

from collections.abc import Callable, Sequence

import numpy as np

from tools.sound.synth import (
    RAW_PULSE,
    RAW_SAW,
    RAW_SQUARE,
    SQUARE,
    Signal,
    band_pass,
    clock,
    decay,
    fade,
    filtered,
    layer,
    noise,
    oscillate,
    phase_of,
    ring,
    shaped,
    stereo,
    tone,
    vibrato,
)

Voice = Callable[[float, float], Signal]


def _string(pitch: float, seconds: float, place: float, slope: float, damping: float) -> Signal:
    """Plucked at a share of its length. Higher modes are weaker by `slope`, and die sooner."""
    modes = [
        (n, np.sin(np.pi * n * place) / n**slope, damping * (1 + (n * pitch / 1100) ** 1.4))
        for n in range(1, 33)
    ]
    return fade(ring(pitch, seconds, modes), 0.002, min(0.1, seconds / 2))


def pluck(pitch: float, seconds: float) -> Signal:
    """A guitar with nylon strings."""
    return _string(pitch, seconds + 0.08, 0.17, 1.25, 2.6)


def harp(pitch: float, seconds: float) -> Signal:
    return decay(_string(pitch, seconds + 0.8, 0.31, 1.5, 1.5), 1.5, 0.003)


def pizzicato(pitch: float, seconds: float) -> Signal:
    return _string(pitch, 0.4, 0.22, 1.35, 8)


def harpsichord(pitch: float, seconds: float) -> Signal:
    ringing = seconds + 0.07
    octave_stop = 0.3 * _string(pitch * 2.002, ringing, 0.13, 1, 1.6)
    return _string(pitch, ringing, 0.11, 0.85, 1.2) + octave_stop


def upright_bass(pitch: float, seconds: float) -> Signal:
    # The upper harmonics carry the line on speakers too small for the fundamental.
    modes = [(n, 1 / n**1.15, 1.6 + 1.1 * n) for n in range(1, 13)]
    return fade(ring(pitch, seconds + 0.04, modes), 0.005, 0.06)


def marimba(pitch: float, seconds: float) -> Signal:
    modes = [(1, 1, 6), (2, 0.06, 12), (4, 0.35, 24), (9.9, 0.08, 70)]
    return fade(ring(pitch, seconds + 0.3, modes), 0.0015, 0.15)


def bell(pitch: float, seconds: float) -> Signal:
    """A celesta."""
    modes = [(1, 1, 3), (2, 0.28, 5), (3, 0.07, 9), (4.02, 0.14, 12), (6.8, 0.05, 35)]
    return fade(ring(pitch, seconds + 0.4, modes), 0.0015, 0.35)


def glass(pitch: float, seconds: float) -> Signal:
    """Each side has a mode a little off the other's, and so it shimmers."""
    sides = (
        ring(
            pitch,
            seconds + 1,
            [(1, 1, 1.6), (2 + off, 0.3, 2.2), (4 - off, 0.1, 5), (7.1, 0.04, 16)],
        )
        for off in (0.003, -0.003)
    )
    return fade(stereo(*sides), 0.003, 0.9)


def timpani(pitch: float, seconds: float) -> Signal:
    modes = [(1, 1, 3.5), (1.5, 0.55, 5), (1.99, 0.4, 6), (2.44, 0.2, 9), (2.9, 0.1, 12)]
    return layer(fade(ring(pitch, 1.1, modes), 0.002, 0.4), 0.7 * decay(noise(0.08, 80, 900)))


def electric_piano(pitch: float, seconds: float) -> Signal:
    time = clock(seconds + 0.12)
    phase = phase_of(np.full(len(time), pitch))
    body = np.sin(phase + (0.35 + 1.2 * np.exp(-4 * time)) * np.sin(phase)) * np.exp(-1.3 * time)
    note = fade(body + 0.07 * np.sin(7 * phase) * np.exp(-28 * time), 0.003, 0.14)
    sway = 0.22 * np.sin(2 * np.pi * 3.3 * time)
    return stereo(note * (1 + sway), note * (1 - sway))


def flute(pitch: float, seconds: float) -> Signal:
    held = seconds + 0.06
    note = oscillate(vibrato(pitch, held), (1, 0.3, 0.13, 0.04, 0.015))
    breath = noise(held, 1.5 * pitch, 5 * pitch) * (0.035 + 0.12 * np.exp(-25 * clock(held)))
    return fade(decay(note + breath, 0.45), 0.035, 0.09)


def reed(pitch: float, seconds: float) -> Signal:
    """A clarinet, or low down a bassoon."""
    harmonics = [strength or 0.22 / (index + 1) for index, strength in enumerate(RAW_SQUARE)]
    note = filtered(vibrato(pitch, seconds + 0.03, 0.002), harmonics, 900 + 1.5 * pitch, 1.2)
    return fade(decay(note, 0.4), 0.022, 0.06)


def theremin(pitch: float, seconds: float) -> Signal:
    held = seconds + 0.12
    curve = vibrato(pitch, held, 0.011, 6) * (1 - 0.035 * np.exp(-22 * clock(held)))
    return fade(oscillate(curve, (1, 0.2, 0.07, 0.02)), 0.08, 0.18)


def brass(pitch: float, seconds: float) -> Signal:
    """It brightens as it swells, and scoops up to its pitch."""
    time = clock(seconds + 0.04)
    curve = vibrato(pitch, seconds + 0.04, 0.004) * (1 - 0.012 * np.exp(-45 * time))
    cutoff = pitch + (1 - np.exp(-35 * time)) * (1100 + 1300 * np.exp(-3.5 * time))
    players = filtered(curve, RAW_SAW, cutoff) + 0.45 * filtered(curve * 1.004, RAW_SAW, cutoff)
    return fade(decay(players, 0.35), 0.014, 0.07)


def horn(pitch: float, seconds: float) -> Signal:
    time = clock(seconds + 0.1)
    cutoff = pitch * (1 + 1.1 * (1 - np.exp(-14 * time)))
    return fade(filtered(vibrato(pitch, seconds + 0.1, 0.003), RAW_SAW, cutoff), 0.05, 0.15)


def organ(pitch: float, seconds: float) -> Signal:
    stops = (1, 0.7, 0.35, 0.4, 0, 0.15, 0, 0.18, 0, 0, 0, 0.05)
    sides = (tone(pitch * detune, seconds + 0.05, stops) for detune in (0.9992, 1.0008))
    return fade(stereo(*sides), 0.012, 0.07)


def _ensemble(
    pitch: float, seconds: float, harmonics: Sequence[float], cutoff: Signal | float
) -> Signal:
    """Five players from left to right, none quite in tune or in time with another."""
    random = np.random.default_rng(round(pitch))
    seats = zip((0.05, 0.3, 0.5, 0.7, 0.95), (-7, 4, 0, -4, 7), strict=True)
    result = np.zeros((len(clock(seconds)), 2))
    for seat, cents in seats:
        curve = vibrato(pitch * 2 ** (cents / 1200), seconds, 0.003, random.uniform(4.5, 6))
        player = filtered(curve, harmonics, cutoff, start=random.random())
        result += np.outer(player, np.sqrt([1 - seat, seat])) * (0.55 if cents else 1)
    return result


def strings(pitch: float, seconds: float) -> Signal:
    bowed = _ensemble(pitch, seconds + 0.22, RAW_SAW[:24], 1500 + 1.5 * pitch)
    return fade(bowed, min(0.16, seconds / 2), 0.3)


def spiccato(pitch: float, seconds: float) -> Signal:
    """Strings, in short strokes."""
    return decay(_ensemble(pitch, seconds + 0.06, RAW_SAW[:32], 2800), 2.6, 0.008)


def choir(pitch: float, seconds: float) -> Signal:
    """On "ah": the harmonics near that vowel's formants stand out."""
    hertz = pitch * np.arange(1, 17)
    formants = ((330, 0.8, 200), (700, 1, 140), (1100, 0.5, 160), (2700, 0.1, 300))
    strengths = sum(gain / (1 + ((hertz - at) / width) ** 2) for at, gain, width in formants)
    sung = _ensemble(pitch, seconds + 0.3, np.asarray(strengths).tolist(), 4000)
    return fade(sung, min(0.3, seconds / 2), 0.4)


def pad(pitch: float, seconds: float) -> Signal:
    """A filter opens and closes over each note."""
    held = seconds + 0.2
    cutoff = 700 + 1500 * np.sin(np.pi * clock(held) / held) ** 2
    return fade(_ensemble(pitch, held, RAW_SAW[:24], cutoff), 0.1, 0.28)


def chip(pitch: float, seconds: float) -> Signal:
    return decay(oscillate(vibrato(pitch, seconds), SQUARE), 1.2, attack=0.006)


def pulse_lead(pitch: float, seconds: float) -> Signal:
    held = seconds + 0.04
    cutoff = 1900 + 2000 * np.exp(-7 * clock(held))
    note = filtered(vibrato(pitch, held, 0.007), RAW_PULSE, cutoff)
    return fade(decay(note, 0.5), 0.006, 0.07)


def saw_lead(pitch: float, seconds: float) -> Signal:
    held = seconds + 0.03
    cutoff = 2800 + 2500 * np.exp(-9 * clock(held))
    return fade(decay(_ensemble(pitch, held, RAW_SAW, cutoff), 0.35), 0.005, 0.05)


def synth_pluck(pitch: float, seconds: float) -> Signal:
    time = clock(seconds + 0.1)
    cutoff = pitch * 1.2 + 4200 * np.exp(-20 * time)
    return decay(filtered(np.full(len(time), pitch), RAW_SAW, cutoff, 1.6), 3.5, 0.002)


def synth_bass(pitch: float, seconds: float) -> Signal:
    time = clock(seconds * 0.92)
    cutoff = 330 + 1500 * np.exp(-16 * time)
    return decay(filtered(np.full(len(time), pitch), RAW_SAW, cutoff, 1.3), 0.7, 0.003)


def growl_bass(pitch: float, seconds: float) -> Signal:
    clean = synth_bass(pitch, seconds)
    return fade(0.7 * clean + 0.6 * band_pass(np.tanh(4 * clean), 150, 1800))


def power_chord(pitch: float, seconds: float) -> Signal:
    """Root, fifth and octave through an overdriven amplifier, played twice: left and right."""
    time = clock(seconds + 0.02)
    is_muted = seconds < 0.26  # short notes are damped with the palm
    cutoff = 500 + 2200 * np.exp(-time * (22 if is_muted else 1.5))

    def take(detune: float, start: float) -> Signal:
        courses = (np.full(len(time), pitch * ratio * detune) for ratio in (1, 1.4985, 2.001))
        clean = layer(*(filtered(each, RAW_SAW[:24], cutoff, start=start) for each in courses))
        driven = np.tanh(4 * shaped(clean, np.exp(-time * (14 if is_muted else 1.2))))
        return band_pass(band_pass(driven, 130, 3400), 60, 5000)

    return fade(stereo(take(0.998, 0), take(1.002, 0.37)), 0.003, 0.035)
