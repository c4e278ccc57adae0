"""Reading WAV, Ogg Vorbis and MP3 files."""

from collections.abc import Iterator
from pathlib import Path

import miniaudio
import numpy as np
from numpy.typing import NDArray

from game.util import limits
from game.util.files import FileError, read_bytes

RATE = 44_100  # frames a second
FULL_SCALE = 2**15
Samples = NDArray[np.int16]  # a row a frame: left and right
_CHUNK = 16_384  # frames


def decode(path: Path) -> Samples:
    return np.concatenate(list(chunks_of(path)))


def chunks_of(path: Path) -> Iterator[Samples]:
    """At least one, or else it raises FileError."""
    if not path.is_file():  # reading a pipe would wait for ever
        raise FileError(path, "is missing")
    data, frames = read_bytes(path, limits.AUDIO_FILE_BYTES), 0
    try:
        for chunk in miniaudio.stream_memory(data, sample_rate=RATE, frames_to_read=_CHUNK):
            frames += len(chunk) // 2
            if frames > limits.AUDIO_MINUTES * 60 * RATE:
                raise FileError(path, f"is longer than the limit of {limits.AUDIO_MINUTES} minutes")
            yield np.frombuffer(chunk, np.int16).reshape(-1, 2)
    except miniaudio.DecodeError as error:
        raise FileError(path, "cannot be played: save it as WAV, Ogg Vorbis or MP3") from error
    if not frames:
        raise FileError(path, "holds no sound")
