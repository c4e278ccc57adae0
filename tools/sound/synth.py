"""Oscillators, envelopes, filters and mixing. Times are in seconds and pitches in hertz."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
Signal = NDArray[np.float64]

# The strength of each harmonic, from the fundamental up.
SINE = (1.0,)
TRIANGLE = (1.0, 0.0, -1 / 9, 0.0, 1 / 25)
SQUARE = (1.0, 0.0, 0.3, 0.0, 0.14, 0.0, 0.06)
SAW = tuple(0.88**index / (index + 1) for index in range(12))

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hertz(note: str) -> float:
    """The pitch of a note such as "A4", "F#3" or "Bb5"."""
    semitone = SEMITONES[note[0]] + note[1:].count("#") - note[1:].count("b")
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Signal:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def oscillate(pitch: Signal, harmonics: Sequence[float]) -> Signal:
    """Follow a pitch curve, leaving out harmonics that would alias."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    result = np.zeros(len(pitch))
    for number, strength in enumerate(harmonics, start=1):
        headroom = np.clip((0.45 * RATE - pitch * number) / 1000, 0, 1)
        result += strength * headroom * np.sin(phase * number)
    return result


def tone(pitch: float, seconds: float, harmonics: Sequence[float] = SINE) -> Signal:
    return oscillate(np.full(samples(seconds), pitch), harmonics)


def glide(start: float, end: float, seconds: float, harmonics: Sequence[float] = SINE) -> Signal:
    return oscillate(np.geomspace(start, end, samples(seconds), dtype=np.float64), harmonics)


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Signal:
    """Noise between two frequencies, peaking near 1."""
    white = np.random.default_rng(seed).standard_normal(samples(seconds))
    band = band_pass(white, low, high)
    return band / (3 * float(band.std()))


def band_pass(signal: Signal, low: float, high: float) -> Signal:
    # The padding keeps the filter's ringing from wrapping round to the other end.
    length = len(signal) + RATE
    frequency = np.fft.rfftfreq(length, 1 / RATE) + 1e-3
    gain = 1 / np.sqrt((1 + (low / frequency) ** 4) * (1 + (frequency / high) ** 4))
    return np.fft.irfft(np.fft.rfft(signal, length) * gain, length)[: len(signal)]


def fade(signal: Signal, attack: float = 0.004, release: float = 0.02) -> Signal:
    """Start and end at exactly zero."""
    time = np.arange(len(signal)) / RATE
    ramp = np.clip(time / attack, 0, 1) * np.clip(time[::-1] / release, 0, 1)
    result: Signal = signal * np.sin(ramp * np.pi / 2) ** 2
    return result


def decay(signal: Signal, rate: float = 4, attack: float = 0.004) -> Signal:
    """Die away by a factor of e**rate over the signal's length."""
    return fade(signal * np.exp(-np.linspace(0, rate, len(signal))), attack)


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Add signals, each given with its start time."""
    result = np.zeros(max(samples(start) + len(signal) for start, signal in parts))
    for start, signal in parts:
        result[samples(start) : samples(start) + len(signal)] += signal
    return result


def layer(*signals: Signal) -> Signal:
    return mix(*((0, signal) for signal in signals))


def echo(signal: Signal, delay: float, feedback: float, repeats: int = 3) -> Signal:
    return mix(*((delay * count, signal * feedback**count) for count in range(repeats + 1)))


def reverb(signal: Signal, wet: float, seconds: float = 1.2) -> Signal:
    room = decay(noise(seconds, 250, 3000, seed=1), 6, attack=0.03)
    room /= np.sqrt(np.sum(room**2))
    length = len(signal) + len(room)
    tail = np.fft.irfft(np.fft.rfft(signal, length) * np.fft.rfft(room, length), length)
    return layer(signal, tail * wet)
