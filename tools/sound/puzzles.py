"""The sounds of pushing, of being seen, of eating a ghost and of a dropped thing."""

from tools.sound.instruments import bell, chip
from tools.sound.synth import TRIANGLE, Signal, decay, fade, glide, layer, mix, noise


def push() -> Signal:
    scrape = 0.5 * fade(noise(0.22, 140, 1100, seed=3), 0.03, 0.12)
    return layer(decay(glide(130, 80, 0.1, (1, 0.4, 0.15))), scrape)


def alarm() -> Signal:
    return mix((0, chip(784, 0.05)), (0.06, chip(1109, 0.16)), (0.06, 0.5 * chip(1568, 0.16)))


def gulp() -> Signal:
    return mix(
        *(
            (0.07 * n, decay(glide(196 * k, 392 * k, 0.1, TRIANGLE), 2))
            for n, k in enumerate((1, 1.5, 2))
        )
    )


def drop() -> Signal:
    return mix((0, 0.6 * bell(1568, 0.04)), (0.07, bell(1047, 0.1)))


PUZZLE_EFFECTS = {push: -3, alarm: -2, gulp: -1, drop: -4}
