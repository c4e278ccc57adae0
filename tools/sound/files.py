"""Writing sounds as the game ships them."""

from pathlib import Path

import numpy as np
import soundfile

from game.util.audio_files import FULL_SCALE, RATE
from game.view.audio.loudness import EFFECT_LUFS, effect_loudness
from tools.sound.synth import Signal, band_pass, fade, stereo

_CEILING = 0.8  # of full scale
_COMPRESSION = 0.55  # from 0, the best, to 1; this is about 130 kbit/s


def write_wav(path: Path, signal: Signal) -> None:
    soundfile.write(path, signal, RATE, "PCM_16")


def write_effect(path: Path, signal: Signal, trim: float) -> None:
    """Mono, at `trim` LU from the game's loudness, as far as the ceiling allows."""
    signal = fade(band_pass(signal, 30, 10_000), 0.002, 0.01)
    loudness = effect_loudness(stereo(signal, signal) * FULL_SCALE)
    gain = 10 ** ((EFFECT_LUFS + trim - loudness) / 20)
    write_wav(path, signal * min(gain, _CEILING / float(np.abs(signal).max())))


def write_music(path: Path, signal: Signal) -> None:
    with soundfile.SoundFile(path, "w", RATE, 2, "VORBIS", compression_level=_COMPRESSION) as file:
        # Given all at once, the encoder overflows its stack.
        for start in range(0, len(signal), RATE):
            file.write(signal[start : start + RATE])
