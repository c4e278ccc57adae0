"""The process that plays: messages come on standard input, and warnings leave as lines of JSON.

Whatever goes wrong here, the process ends, and the window's Link starts another.
"""

import json
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import miniaudio
import numpy as np

from game.util import limits
from game.util.audio_files import RATE, Samples, decode
from game.util.files import FileError
from game.util.folders import ASSETS
from game.view.audio.loudness import EFFECT_LUFS, MUSIC_LUFS, effect_loudness, music_loudness
from game.view.audio.messages import Ambience, Effect, Message, Preload
from game.view.audio.mixer import Block, Clip, Mixer

ENGINE = ASSETS / "engine.wav"
_TOO_LATE = 0.25  # s; an effect that comes later is worse than none
_HEADROOM = 2.0  # LU above the game's own level, past which a file is turned down
_PERIOD, _PERIODS = 20, 3  # ms, and how many of them the device holds
_PULSE_PERIOD = 80  # ms; PulseAudio takes one period for its whole buffer
_SEARCH_EVERY = 2.0  # s, while there is no device
_PATIENCE = 2.0  # s that a device may go without asking for sound
_BACKENDS = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]


class Speaker:
    """Turns messages into the mixer's voices."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.blocks_played = 0
        self._warn, self._mixer, self._ambience = warn, Mixer(), Ambience()
        self._lock = threading.Lock()  # round the mixer, which the device's thread uses too
        self._music_loader = ThreadPoolExecutor(1)  # so that no effect waits for a long piece
        self._cached_effect = lru_cache(256)(self._load_effect)

    def obey(self, message: Message) -> None:
        match message:
            case Preload(files):
                for file in files:
                    self._effect(file)
            case Effect(file, asked_at, volume, pan, pitch, ducks_music):
                clip = self._effect(file)
                if clip and time.monotonic() - asked_at < _TOO_LATE:
                    with self._lock:
                        self._mixer.play(clip, volume, pan, pitch, ducks_music)
            case Ambience():
                self._follow(message)

    def stream(self) -> Generator[Block, int, None]:
        """Is sent a number of frames, and yields that many."""
        ready = np.zeros((0, 2), np.float32)
        wanted = yield ready
        while True:
            while len(ready) < wanted:
                with self._lock:
                    ready = np.concatenate([ready, self._mixer.render()])
                self.blocks_played += 1
            given, ready = ready[:wanted], ready[wanted:]
            wanted = yield given

    def _follow(self, ambience: Ambience) -> None:
        before, self._ambience = self._ambience, ambience
        engine = self._effect(ENGINE)
        with self._lock:
            self._mixer.music_volume = ambience.music_volume
            if engine and ambience.engine_speed is not None:
                self._mixer.run_engine(engine, ambience.engine_speed, ambience.engine_volume)
            else:
                self._mixer.stop_engine()
            if ambience.music != before.music:
                self._mixer.change_music(None)
                self._music_loader.submit(self._start_music, ambience.music)

    def _start_music(self, file: Path | None) -> None:
        if file and file == self._ambience.music:
            clip = self._load(file, limits.MUSIC_SECONDS, music_loudness, MUSIC_LUFS)
            with self._lock:
                if file == self._ambience.music:
                    self._mixer.change_music(clip)

    def _effect(self, file: Path) -> Clip | None:
        """A file that is saved anew is read anew."""
        changed_at = 0
        with suppress(OSError):
            changed_at = file.stat().st_mtime_ns
        return self._cached_effect(file, changed_at)

    def _load_effect(self, file: Path, changed_at: int) -> Clip | None:
        return self._load(file, limits.EFFECT_SECONDS, effect_loudness, EFFECT_LUFS)

    def _load(
        self, file: Path, longest: int, loudness: Callable[[Samples], float], level: float
    ) -> Clip | None:
        try:
            samples = decode(file, longest)
        except FileError as error:
            self._warn(str(error))
            return None
        return Clip(samples, min(10 ** ((level + _HEADROOM - loudness(samples)) / 20), 1.0))


def _open_device() -> miniaudio.PlaybackDevice:
    """Waits until there is one. A backend may start and yet have no device, so each is tried."""
    while True:
        for backend in _BACKENDS:
            with suppress(miniaudio.MiniaudioError):
                return miniaudio.PlaybackDevice(
                    miniaudio.SampleFormat.FLOAT32,
                    sample_rate=RATE,
                    buffersize_msec=_PULSE_PERIOD if backend.name == "PULSEAUDIO" else _PERIOD,
                    callback_periods=_PERIODS,
                    backends=[backend],
                    app_name="Sidewinder",
                )
        time.sleep(_SEARCH_EVERY)


def _play_while_the_device_lasts(speaker: Speaker) -> None:
    """Not every backend says when its device is gone, but each stops asking for sound."""
    try:
        device, stream, played = _open_device(), speaker.stream(), -1
        next(stream)
        device.start(stream)
        while played != speaker.blocks_played:
            played = speaker.blocks_played
            time.sleep(_PATIENCE)
    finally:
        os._exit(1)  # closing a device that is gone may never return


def _warn(text: str) -> None:
    sys.stdout.write(json.dumps(text) + "\n")  # in one piece, since two threads warn
    sys.stdout.flush()


def main(messages: BinaryIO) -> None:
    sys.setswitchinterval(0.001)  # s that the device's thread may have to wait for another
    speaker = Speaker(_warn)
    threading.Thread(target=_play_while_the_device_lasts, args=[speaker], daemon=True).start()
    try:
        while True:
            speaker.obey(pickle.load(messages))
    except EOFError:
        pass  # the pipe closes with the window, however that ends
    except Exception as error:
        _warn(f"The sound failed, and starts again: {error!r}")
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(sys.stdin.buffer)
