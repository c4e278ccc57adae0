"""How loud a recording seems, in LUFS, after ITU-R BS.1770."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.util.audio_files import FULL_SCALE, RATE

Samples = NDArray[np.number[Any]]  # a row a frame, up to FULL_SCALE
MUSIC_LUFS = -20.0  # over the whole piece
EFFECT_LUFS = -13.0  # over the loudest tenth of a second
_MOST_WINDOWS = 256  # a longer recording is sampled
_SILENCE = 1e-7  # a power; the standard's absolute gate


def music_loudness(samples: Samples) -> float:
    """Pauses and quiet passages do not count."""
    powers = _powers(samples, 0.4)
    return _lufs(powers[powers >= powers.mean() / 10].mean())


def effect_loudness(samples: Samples) -> float:
    return _lufs(_powers(samples, 0.1).max())


def _lufs(power: float) -> float:
    return float(10 * np.log10(max(power, _SILENCE)) - 0.691)


def _powers(samples: Samples, seconds: float) -> NDArray[np.float64]:
    """Of windows that long, with each frequency weighted as the ear does."""
    length = round(seconds * RATE)
    spare = max(len(samples) - length, 0)
    starts = np.linspace(0, spare, min(4 * spare // length + 1, _MOST_WINDOWS), dtype=int)
    weights = _k_weights(np.fft.rfftfreq(length, 1 / RATE))[:, None]
    spectra = (np.fft.rfft(samples[at : at + length] / FULL_SCALE, length, 0) for at in starts)
    return np.array([2 * (weights * abs(each) ** 2).sum() / length**2 for each in spectra])


def _k_weights(hertz: NDArray[np.floating]) -> NDArray[np.floating]:
    """The standard's two filters, as ratios of power: a low cut and a shelf of 4 dB."""
    low, high = (hertz / 38.1) ** 2, (hertz / 1682) ** 4
    weights: NDArray[np.floating] = 1.01 * (low / (1 + low)) ** 2 * (1 + 2.512 * high) / (1 + high)
    return weights
