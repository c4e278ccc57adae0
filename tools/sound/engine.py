"""An idling engine, as a loop. The game raises its pitch with the speed."""

import numpy as np

from tools.sound.synth import Signal, band_pass, clock

_FIRINGS = 48  # a second; whole cycles fill the loop
_SECONDS = 2.0


def engine() -> Signal:
    """A pulse and a puff of exhaust at each firing, from four cylinders that differ a little."""
    random, turns = np.random.default_rng(0), clock(_SECONDS) * _FIRINGS
    firing = turns.astype(int)
    strengths = np.resize([1, 0.7, 0.9, 0.62], firing[-1] + 1)
    strengths *= random.uniform(0.9, 1.1, len(strengths))
    pulses = strengths[firing] * np.exp(-5 * (turns % 1))
    exhaust = band_pass(random.standard_normal(len(turns)), 150, 700, loops=True)
    return band_pass(pulses * (1 + 0.22 * exhaust / exhaust.std()), 70, 650, loops=True)
