"""Level every effect and song, and write them as 16-bit mono WAV files."""

import wave
from pathlib import Path

import numpy as np

from tools.sound import frontier
from tools.sound.effects import EFFECTS
from tools.sound.engine import engine
from tools.sound.sequencer import render
from tools.sound.songs import SONGS
from tools.sound.synth import RATE, Signal, band_pass, fade, samples

ASSETS = Path(__file__).resolve().parents[2] / "assets"
EFFECT_LEVEL = -15  # dBFS RMS over the loudest 100 ms
MUSIC_LEVEL = -25  # dBFS RMS over the whole loop
ENGINE_LEVEL = -27  # dBFS RMS at the top speed
CEILING = 0.8  # of full scale


def levelled(signal: Signal, decibels: float, window: int) -> Signal:
    """Bring the loudest `window` samples to an RMS level, as far as the ceiling allows."""
    signal = fade(band_pass(signal, 30, 8000), 0.002, 0.01)
    energy = np.cumsum(np.pad(signal**2, (window, 0)))
    loudest = float(np.sqrt(np.max(energy[window:] - energy[:-window]) / window))
    return signal * min(10 ** (decibels / 20) / loudest, CEILING / float(np.abs(signal).max()))


def write(path: Path, signal: Signal) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(signal * 32767).astype("<i2").tobytes())


def main() -> None:
    for effect, trim in EFFECTS.items():
        signal = levelled(effect(), EFFECT_LEVEL + trim, samples(0.1))
        write(ASSETS / "sounds" / f"{effect.__name__}.wav", signal)
    note = engine()
    write(ASSETS / "engine.wav", note * 10 ** (ENGINE_LEVEL / 20) / note.std())
    songs = SONGS | frontier.SONGS
    for name, song in songs.items():
        loop = render(song)
        write(ASSETS / "music" / f"{name}.wav", levelled(loop, MUSIC_LEVEL, len(loop)))
    print(f"Wrote {len(EFFECTS)} effects and {len(songs)} songs to {ASSETS}")


if __name__ == "__main__":
    main()
