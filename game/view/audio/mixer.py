"""Adding up what sounds, a block at a time. It knows no device, file or thread."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from game.util.audio_files import FULL_SCALE, RATE, Samples

Block = NDArray[np.float32]  # a row a frame, from -1 to 1
BLOCK = RATE // 100  # frames
MOST_EFFECTS = 16
MOST_ALIKE = 4
CEILING = 0.89  # of full scale; the rest is room for the system's resampling

_FRAMES = np.arange(BLOCK)
_RAMP = np.linspace(0, 1, BLOCK, dtype=np.float32)[:, None]
# The share of the way to its aim that each of these goes in a block.
_MUSIC_EASE, _ENGINE_EASE, _PITCH_EASE, _LIMITER_RELEASE = 0.08, 0.15, 0.1, 0.04
_INAUDIBLE = 1e-3
_DUCKED = 0.15  # of the music's volume
_ENGINE_OCTAVES = 1.5  # from idling to the top speed
_ENGINE_IDLE = 0.55  # of its volume at the top speed


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    gain: float = 1.0


@dataclass(eq=False)
class Voice:
    """A clip as it plays. Its volume and pitch glide to their aims, so that nothing clicks."""

    clip: Clip
    volume: float
    aimed_volume: float
    ease: float = 1.0
    pitch: float = 1.0
    aimed_pitch: float = 1.0
    pan: float = 0.0
    loops: bool = False
    ducks_music: bool = False
    position: float = 0.0  # frames

    @property
    def has_ended(self) -> bool:
        return self.position >= len(self.clip.samples)

    def render(self) -> Block:
        self.pitch += (self.aimed_pitch - self.pitch) * _PITCH_EASE
        places = self.position + _FRAMES * self.pitch
        self.position += BLOCK * self.pitch
        if self.loops:
            self.position %= len(self.clip.samples)
        change = (self.aimed_volume - self.volume) * self.ease
        volumes = self.volume + change * _RAMP
        self.volume += change
        sides = np.array([sqrt(1 - self.pan), sqrt(1 + self.pan)], np.float32)  # equal power
        return self._sample(places) * volumes * (sides * (self.clip.gain / FULL_SCALE))

    def _sample(self, places: NDArray[np.floating]) -> Block:
        samples, rows = self.clip.samples, places.astype(np.intp)
        before, after = (
            samples.take(each, axis=0, mode="wrap").astype(np.float32) for each in (rows, rows + 1)
        )
        block: Block = before + (after - before) * (places - rows).astype(np.float32)[:, None]
        if not self.loops:
            block[rows + 1 >= len(samples)] = 0
        return block


class Limiter:
    """Holds one block back, and so can turn down before a peak instead of cutting it off."""

    def __init__(self) -> None:
        self._held: Block = np.zeros((BLOCK, 2), np.float32)
        self._gain = 1.0

    def process(self, block: Block) -> Block:
        peak = float(max(abs(self._held).max(), abs(block).max(), CEILING))
        gain = min(self._gain + (1 - self._gain) * _LIMITER_RELEASE, CEILING / peak)
        limited: Block = self._held * (self._gain + (gain - self._gain) * _RAMP)
        self._held, self._gain = block, gain
        return limited


class Mixer:
    def __init__(self) -> None:
        self.effects: list[Voice] = []  # the oldest first
        self.music_volume = 1.0
        self._music: Voice | None = None
        self._engine: Voice | None = None
        self._fading: list[Voice] = []
        self._limiter = Limiter()

    def play(
        self, clip: Clip, volume: float, pan: float, pitch: float, ducks_music: bool = False
    ) -> None:
        """With too many sounding, the oldest gives way."""
        alike = [voice for voice in self.effects if voice.clip is clip]
        if len(alike) >= MOST_ALIKE or len(self.effects) >= MOST_EFFECTS:
            oldest = alike[0] if len(alike) >= MOST_ALIKE else self.effects[0]
            self.effects.remove(oldest)
            self._fade_out(oldest)
        voice = Voice(clip, volume, volume, pitch=pitch, aimed_pitch=pitch, pan=pan)
        voice.ducks_music = ducks_music and volume > 0
        self.effects.append(voice)

    def change_music(self, clip: Clip | None) -> None:
        self._fade_out(self._music)
        self._music = Voice(clip, 0.0, 0.0, _MUSIC_EASE, loops=True) if clip else None

    def run_engine(self, clip: Clip, speed: float, volume: float) -> None:
        """`speed` is a share of the top speed."""
        pitch = 2 ** (_ENGINE_OCTAVES * speed)
        self._engine = self._engine or Voice(clip, 0.0, 0.0, _ENGINE_EASE, pitch, loops=True)
        self._engine.aimed_pitch = pitch
        self._engine.aimed_volume = volume * (_ENGINE_IDLE + (1 - _ENGINE_IDLE) * speed)

    def stop_engine(self) -> None:
        self._fade_out(self._engine)
        self._engine = None

    def render(self) -> Block:
        if self._music:
            is_ducked = any(voice.ducks_music for voice in self.effects)
            self._music.aimed_volume = self.music_volume * (_DUCKED if is_ducked else 1)
        block = np.zeros((BLOCK, 2), np.float32)
        for voice in filter(None, (self._music, self._engine, *self.effects, *self._fading)):
            block += voice.render()
        self.effects = [voice for voice in self.effects if not voice.has_ended]
        self._fading = [voice for voice in self._fading if voice.volume > _INAUDIBLE]
        return self._limiter.process(block)

    def _fade_out(self, voice: Voice | None) -> None:
        if voice and voice.position:  # else it has not been heard yet
            voice.aimed_volume = 0.0
            self._fading.append(voice)
