"""Tones to play, and ways to tell what was heard."""

import os
import subprocess
import time

import numpy as np
import soundfile

from game.util.audio_files import FULL_SCALE, RATE
from game.view.audio.mixer import BLOCK, Clip

PATIENCE = 60  # s; only a failing test waits this long


def tone(hertz, seconds, level=0.1, rate=RATE):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def clip_of(signal):
    return Clip(np.round(np.column_stack([signal, signal]) * (FULL_SCALE - 1)).astype(np.int16))


def save(path, signal, rate=RATE, **how):
    soundfile.write(path, signal, rate, **how)
    return path


def listen(mixer, seconds):
    return np.concatenate([mixer.render() for _ in range(round(seconds * RATE / BLOCK))])


def pitch_of(sound):
    spectrum = abs(np.fft.rfft(sound.mean(axis=1), 4 * RATE))
    return spectrum.argmax() / 4


def largest_step(sound):
    """A click or a gap makes this far larger than a low tone does."""
    return abs(np.diff(sound, axis=0)).max()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class SoundCard:
    """A PulseAudio server of the test's own, whose only output can be recorded."""

    def __init__(self, folder):
        self._socket, self._server = folder / "socket", None
        self.address = f"unix:{self._socket}"
        self._environment = os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}

    def plug_in(self):
        self._socket.unlink(missing_ok=True)
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        command += ["-L", "module-null-sink sink_name=card rate=44100 norewinds=1"]
        command += ["-L", f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}"]
        self._server = subprocess.Popen(command, env=self._environment, stderr=subprocess.DEVNULL)
        wait_until(self._socket.exists)

    def unplug(self):
        if self._server:
            self._server.kill()
            self._server.wait()

    def record(self, seconds):
        command = ["parec", "-s", self.address, "-d", "card.monitor", "--format=float32le"]
        command += ["--rate=44100", "--channels=2", "--latency-msec=50"]
        with subprocess.Popen(command, env=self._environment, stdout=subprocess.PIPE) as recorder:
            data = recorder.stdout.read(8 * round(seconds * RATE))
            recorder.kill()
        return np.frombuffer(data, np.float32).reshape(-1, 2)
