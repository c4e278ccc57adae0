"""Reading WAV, Ogg Vorbis and MP3 files."""

import os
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


def decode(path: Path, longest: int) -> Samples:
    """At least one frame, and at most `longest` seconds; else it raises FileError."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        raise FileError(path, "is missing")
    data, chunks, frames = read_bytes(path, limits.MOD_AUDIO_BYTES), [], 0
    try:
        for chunk in miniaudio.stream_memory(data, sample_rate=RATE, frames_to_read=_CHUNK):
            chunks.append(np.frombuffer(chunk, np.int16).reshape(-1, 2))
            frames += len(chunks[-1])
            if frames > longest * RATE:  # a small file may hold hours
                raise FileError(path, f"is longer than the limit of {longest:,} s")
    except miniaudio.DecodeError as error:
        raise FileError(path, "cannot be played: save it as WAV, Ogg Vorbis or MP3") from error
    if not chunks:
        raise FileError(path, "holds no sound")
    return np.concatenate(chunks)
