"""Things that are hit, and have no pitch to be played at."""

from collections.abc import Callable

import numpy as np

from tools.sound.synth import (
    Signal,
    clock,
    decay,
    fade,
    glide,
    layer,
    mix,
    noise,
    oscillate,
    ring,
    stereo,
)

Drum = Callable[[], Signal]


def kick() -> Signal:
    body = oscillate(52 + 130 * np.exp(-clock(0.26) * 36), (1, 0.12))
    beater = 0.22 * decay(noise(0.025, 1200, 5000), 5, 0.001)
    return layer(np.tanh(1.5 * decay(body, 4.5, 0.001)), beater)


def soft_kick() -> Signal:
    return decay(oscillate(56 + 70 * np.exp(-clock(0.24) * 34), (1, 0.2)), 5, 0.003)


def snare() -> Signal:
    shell = ring(188, 0.2, [(1, 0.7, 26), (1.74, 0.35, 34)])
    return layer(fade(shell, 0.001), 1.1 * decay(noise(0.22, 900, 7000), 5.5, 0.001))


def brush() -> Signal:
    return decay(noise(0.2, 1100, 6000, seed=3), 5, 0.006)


def clap() -> Signal:
    def hands(seed: int) -> Signal:
        slaps = [(0.011 * n, decay(noise(0.03, 900, 3200, n), 4, 0.001)) for n in range(3)]
        return mix(*slaps, (0.03, decay(noise(0.26, 900, 4500, seed), 6, 0.001)))

    return stereo(hands(4), hands(5))


def _tom(pitch: float) -> Signal:
    skin = decay(glide(1.35 * pitch, pitch, 0.34, (1, 0.25, 0.08)), 5, 0.001)
    return layer(skin, 0.3 * decay(noise(0.05, 400, 3000), 5, 0.001))


def high_tom() -> Signal:
    return _tom(140)


def low_tom() -> Signal:
    return _tom(88)


def woodblock() -> Signal:
    return 0.5 * fade(ring(820, 0.08, [(1, 1, 80), (1.6, 0.4, 110), (3.1, 0.15, 200)]), 0.001)


def tick() -> Signal:
    """A clock's."""
    case = ring(1750, 0.05, [(1, 1, 130), (1.43, 0.6, 170)])
    return layer(fade(case, 0.0005), 0.5 * decay(noise(0.012, 2000, 6000), 4, 0.0005))


def _metal(seconds: float, low: float, high: float, seed: int) -> Signal:
    """A crowd of modes that share no fundamental, in a wash of noise."""
    random = np.random.default_rng(seed)
    modes = [(hertz, random.uniform(-0.06, 0.06), 0.1) for hertz in random.uniform(low, high, 40)]
    return ring(1, seconds, modes) + noise(seconds, low, high, seed)


def hat() -> Signal:
    return decay(_metal(0.06, 6500, 11_000, 2), 5.5, 0.001)


def open_hat() -> Signal:
    return decay(_metal(0.24, 6000, 10_500, 2), 3.5, 0.002)


def shaker() -> Signal:
    return decay(noise(0.09, 4500, 9000, seed=6), 5, 0.016)


def sleigh_bells() -> Signal:
    return mix(*((0.013 * n, 0.7**n * decay(_metal(0.2, 5200, 8500, n), 6)) for n in range(3)))


def crash() -> Signal:
    return decay(stereo(*(_metal(2.2, 2800, 9000, seed) for seed in (7, 8))), 5.5, 0.002)


def swell() -> Signal:
    """A cymbal, rolled up to its loudest in about a second."""
    return fade(stereo(*(_metal(1.9, 2500, 7500, seed) for seed in (9, 10))), 1.1, 0.8)


def anvil() -> Signal:
    modes = [(1, 1, 14), (1.47, 0.7, 17), (2.45, 0.55, 22), (3.61, 0.3, 32), (5.2, 0.15, 50)]
    strike = decay(noise(0.03, 2000, 7000), 5, 0.001)
    return layer(fade(ring(1175, 0.45, modes), 0.001, 0.1), strike)


def piston() -> Signal:
    modes = [(1, 1, 26), (2.3, 0.8, 30), (3.9, 0.6, 40), (6.1, 0.4, 55)]
    return layer(fade(ring(196, 0.2, modes), 0.001), 0.9 * decay(noise(0.1, 500, 2500), 5, 0.001))


def steam() -> Signal:
    return decay(stereo(*(noise(0.6, 2200, 6500, seed) for seed in (11, 12))), 4, 0.04)
