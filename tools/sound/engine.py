"""An idling engine, as a loop. The game raises its pitch with the speed."""

import numpy as np

from tools.sound.synth import SAW, Signal, clock, oscillate

_PITCH = 48  # Hz; whole cycles fill the loop
_SECONDS = 1.0


def engine() -> Signal:
    time = clock(_SECONDS)
    throb = 1 + 0.35 * np.sin(np.pi * _PITCH * time)  # every other cycle fires
    note: Signal = oscillate(np.full(len(time), float(_PITCH)), SAW) * throb
    return note
