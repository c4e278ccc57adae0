"""Voices, which play a pitch for a time, and drums."""

from collections.abc import Callable

import numpy as np

from tools.sound.synth import (
    SAW,
    SQUARE,
    TRIANGLE,
    Signal,
    clock,
    decay,
    fade,
    glide,
    layer,
    noise,
    oscillate,
    tone,
)

Voice = Callable[[float, float], Signal]


def _vibrato(pitch: float, seconds: float) -> Signal:
    time = clock(seconds)
    result: Signal = pitch * (1 + 0.005 * np.sin(34 * time) * np.clip(time * 4 - 0.4, 0, 1))
    return result


def bell(pitch: float, seconds: float) -> Signal:
    ring = seconds + 0.2
    return layer(decay(tone(pitch, ring)), 0.35 * decay(tone(pitch, ring, (0, 1, 0.4, 0.3)), 9))


def marimba(pitch: float, seconds: float) -> Signal:
    knock = decay(tone(pitch, 0.08, (0, 0.2, 0, 0.4)))
    return layer(decay(tone(pitch, seconds + 0.12, TRIANGLE), 3.5), knock)


def pluck(pitch: float, seconds: float) -> Signal:
    ring = seconds + 0.08
    return 0.6 * layer(decay(tone(pitch, ring, SAW), 6), decay(tone(pitch, ring, TRIANGLE), 3))


def flute(pitch: float, seconds: float) -> Signal:
    return decay(oscillate(_vibrato(pitch, seconds), (1, 0.25, 0.1)), 0.8, attack=0.03)


def chip(pitch: float, seconds: float) -> Signal:
    return decay(oscillate(_vibrato(pitch, seconds), SQUARE), 1.2, attack=0.006)


def brass(pitch: float, seconds: float) -> Signal:
    curve = _vibrato(pitch, seconds)
    return decay(0.7 * oscillate(curve, SAW) + 0.3 * oscillate(curve * 1.005, SAW), 0.9, 0.012)


def pad(pitch: float, seconds: float) -> Signal:
    detuned = 0.65 * tone(pitch * 0.998, seconds, SAW[:5]) + 0.35 * tone(pitch * 1.003, seconds)
    return fade(detuned, seconds * 0.2, seconds * 0.3)


def round_bass(pitch: float, seconds: float) -> Signal:
    # The upper harmonics carry the line on speakers too small for the fundamental.
    return decay(tone(pitch, seconds, (1, 0.55, 0.25, 0.1)), 1.6, attack=0.008)


def saw_bass(pitch: float, seconds: float) -> Signal:
    return decay(tone(pitch, seconds, SAW), 1.5, attack=0.006)


def kick() -> Signal:
    return decay(oscillate(50 + 120 * np.exp(-clock(0.2) * 38), (1, 0.1)), attack=0.002)


def snare() -> Signal:
    return layer(decay(noise(0.16, 900, 5000), 5, 0.002), 0.5 * decay(glide(230, 160, 0.09)))


def woodblock() -> Signal:
    return 0.5 * decay(tone(820, 0.06) + 0.4 * tone(1310, 0.06), 6, 0.001)


def hat() -> Signal:
    return 0.3 * decay(noise(0.05, 5000, 8500, seed=2), 5, 0.002)
