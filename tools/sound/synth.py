"""Oscillators, envelopes, filters and mixing. Times are in seconds and pitches in hertz."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from game.util.audio_files import RATE

Signal = NDArray[np.floating]  # mono, or else a row a frame: left and right
HIGHEST = 15_000.0  # Hz; no partial is made above it, so nothing aliases

# The strength of each harmonic, from the fundamental up.
SINE = (1.0,)
TRIANGLE = (1.0, 0.0, -1 / 9, 0.0, 1 / 25)
SQUARE = (1.0, 0.0, 0.3, 0.0, 0.14, 0.0, 0.06)
SAW = tuple(0.88**index / (index + 1) for index in range(12))
# These are for `filtered` to take the edge off.
RAW_SAW = tuple(1 / number for number in range(1, 65))
RAW_SQUARE = tuple(number % 2 / number for number in range(1, 49))
RAW_PULSE = tuple(float(np.sin(0.3 * np.pi * number)) / number for number in range(1, 49))


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Signal:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def phase_of(pitch: Signal, start: float = 0.0) -> Signal:
    """In radians. Within one turn, single precision is enough, and its sines are far quicker."""
    return (2 * np.pi * ((start + np.cumsum(pitch) / RATE) % 1)).astype(np.float32)


def oscillate(pitch: Signal, harmonics: Sequence[float]) -> Signal:
    """Follow a pitch curve."""
    return filtered(pitch, harmonics, HIGHEST)


def filtered(
    pitch: Signal,
    harmonics: Sequence[float],
    cutoff: Signal | float,
    resonance: float = 0.707,
    start: float = 0.0,
) -> Signal:
    """A wave as it leaves a two-pole low-pass filter, whose cutoff may move."""
    phase, ratio = phase_of(pitch, start), (pitch / cutoff).astype(np.float32)
    result = np.zeros(len(pitch), np.float32)
    for number, strength in enumerate(harmonics[: int(HIGHEST / pitch.max())], start=1):
        if strength:
            squared = (ratio * number) ** 2
            loss = np.sqrt((1 - squared) ** 2 + squared / resonance**2)
            result += strength * np.sin(phase * number) / loss
    return result


def ring(pitch: float, seconds: float, modes: Iterable[tuple[float, float, float]]) -> Signal:
    """Struck or plucked. A mode is a ratio to the pitch, a strength and a decay in 1/s."""
    time = clock(seconds)
    result = np.zeros(len(time))
    for ratio, strength, rate in modes:
        if pitch * ratio < HIGHEST:
            heard = time[: samples(9 / rate)]
            wave = np.sin(2 * np.pi * pitch * ratio * heard)
            result[: len(heard)] += strength * wave * np.exp(-rate * heard)
    return result


def tone(pitch: float, seconds: float, harmonics: Sequence[float] = SINE) -> Signal:
    return oscillate(np.full(samples(seconds), pitch), harmonics)


def glide(start: float, end: float, seconds: float, harmonics: Sequence[float] = SINE) -> Signal:
    return oscillate(np.geomspace(start, end, samples(seconds), dtype=np.float64), harmonics)


def vibrato(pitch: float, seconds: float, depth: float = 0.005, rate: float = 5.4) -> Signal:
    """A pitch curve. As with a player, it starts straight and only then begins to waver."""
    time = clock(seconds)
    curve: Signal = 1 + depth * np.sin(2 * np.pi * rate * time) * np.clip(time * 3 - 0.5, 0, 1)
    return pitch * curve


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Signal:
    """Noise between two frequencies, peaking near 1."""
    white = np.random.default_rng(seed).standard_normal(samples(seconds))
    band = band_pass(white, low, high)
    return band / (3 * float(band.std()))


def band_pass(signal: Signal, low: float, high: float, loops: bool = False) -> Signal:
    # The padding keeps the filter's ringing from wrapping round to the other end.
    length = len(signal) if loops else fast_length(len(signal) + RATE // 4)
    frequency = np.fft.rfftfreq(length, 1 / RATE) + 1e-3
    gain = 1 / np.sqrt((1 + (low / frequency) ** 4) * (1 + (frequency / high) ** 4))
    return np.fft.irfft(np.fft.rfft(signal.T, length) * gain, length).T[: len(signal)]


def fast_length(at_least: int) -> int:
    """For a Fourier transform."""
    return 1 << (at_least - 1).bit_length()


def shaped(signal: Signal, envelope: Signal) -> Signal:
    result: Signal = (signal.T * envelope).T
    return result


def fade(signal: Signal, attack: float = 0.004, release: float = 0.02) -> Signal:
    """Start and end at exactly zero."""
    time = np.arange(len(signal)) / RATE
    ramp = np.clip(time / attack, 0, 1) * np.clip(time[::-1] / release, 0, 1)
    return shaped(signal, np.sin(ramp * np.pi / 2) ** 2)


def decay(signal: Signal, rate: float = 4, attack: float = 0.004) -> Signal:
    """Die away by a factor of e**rate over the signal's length."""
    return fade(shaped(signal, np.exp(-np.linspace(0, rate, len(signal)))), attack)


def stereo(left: Signal, right: Signal) -> Signal:
    return np.column_stack([left, right])


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Add mono signals, each given with its start time."""
    result = np.zeros(max(samples(start) + len(signal) for start, signal in parts))
    for start, signal in parts:
        result[samples(start) : samples(start) + len(signal)] += signal
    return result


def layer(*signals: Signal) -> Signal:
    return mix(*((0, signal) for signal in signals))


def echo(signal: Signal, delay: float, feedback: float, repeats: int = 3) -> Signal:
    return mix(*((delay * count, signal * feedback**count) for count in range(repeats + 1)))
