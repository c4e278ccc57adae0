"""An engine's note at several speeds. Not every sound driver can change a pitch as it plays."""

import numpy as np

from tools.sound.synth import SAW, Signal, clock, oscillate

PITCHES = (48, 58, 70, 84, 100, 120)  # Hz; whole cycles fill each loop
_SECONDS = 4.0  # long, so that the gap at the loop's end is rare


def engine(pitch: float) -> Signal:
    time = clock(_SECONDS)
    throb = 1 + 0.35 * np.sin(np.pi * pitch * time)  # every other cycle fires
    note: Signal = oscillate(np.full(len(time), float(pitch)), SAW) * throb
    return note
