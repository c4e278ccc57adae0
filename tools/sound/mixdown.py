"""Plays a song's notes and mixes them. Time is a circle: what rings past the end opens the loop."""

from functools import cache

import numpy as np

from game.util.audio_files import FULL_SCALE, RATE
from game.view.audio.loudness import MUSIC_LUFS, music_loudness
from tools.sound.score import Channel, Player, Song
from tools.sound.sequencer import Note, Sequence
from tools.sound.synth import (
    Signal,
    band_pass,
    clock,
    fade,
    fast_length,
    noise,
    samples,
    shaped,
    stereo,
)

_UNEVENNESS = 0.07  # of a note's strength
_LOOSENESS = 0.004  # s by which a player's note may be late
_ECHOES, _FEEDBACK = 5, 0.45
_HALL_GAIN = 0.28  # with which a send of 1 makes a tune about as wet as it is dry
_PRE_DELAY = 0.022  # s before the hall answers, which keeps the notes clear of it
# Bands of the reverb in Hz, and how long each rings against the song's `hall`.
_HALL_BANDS = ((220, 900, 1.0), (900, 3000, 0.8), (3000, 7500, 0.45))
# Hz and dB. The tunes pile up near 700 Hz, where the effects need room too.
_EQUALISER = {15: -40, 40: -2, 70: 1, 200: 0.5, 700: -2, 1500: 0, 3500: 2.5, 9000: 1, 20_000: -6}


def render(song: Song) -> Signal:
    """One pass of the loop, at the game's loudness."""
    sequence, beat = Sequence(song), 60 / song.tempo
    dry, to_reverb, to_echo = np.zeros((3, samples(sequence.seconds), 2), np.float32)
    for seed, (channel, notes) in enumerate(sequence.notes().items()):
        track = record(channel, notes, len(dry), seed)
        if channel.pump:
            into_beat = np.arange(len(track)) / RATE % beat / beat
            dip = np.interp(into_beat, (0, 0.55, 0.97, 1), (1, 0, 0, 1))
            track = shaped(track, 1 - channel.pump * dip)
        track = at_loudness(track, MUSIC_LUFS + channel.level)
        dry += track
        to_reverb += channel.reverb * track
        to_echo += channel.echo * track
    echoes = _convolve(to_echo, _ping_pong(song.echo_beats * beat))
    whole = dry + echoes + _convolve(to_reverb + 0.3 * echoes, _hall(song.hall))
    return at_loudness(_equalised(whole), MUSIC_LUFS)


def record(channel: Channel, notes: list[Note], frames: int, seed: int) -> Signal:
    @cache
    def sound_of(number: int, seconds: float) -> Signal:
        sound = channel.sound(number, seconds)
        sides = np.sqrt([1 - channel.pan, 1 + channel.pan])
        return (sound.reshape(len(sound), -1) * sides).astype(np.float32)

    random, track = np.random.default_rng(seed), np.zeros((frames, 2), np.float32)
    for note in notes:
        sound = sound_of(note.number, round(note.seconds, 3))
        late = random.uniform(0, _LOOSENESS) if isinstance(channel, Player) else 0
        rows = (samples(note.start + late) + np.arange(len(sound))) % frames
        track[rows] += sound * (note.strength * (1 + random.uniform(-_UNEVENNESS, _UNEVENNESS)))
    return track


def at_loudness(signal: Signal, lufs: float) -> Signal:
    return signal * 10 ** ((lufs - music_loudness(signal * FULL_SCALE)) / 20)


def _equalised(loop: Signal) -> Signal:
    octaves = np.log2(np.fft.rfftfreq(len(loop), 1 / RATE) + 1)
    decibels = np.interp(octaves, np.log2(list(_EQUALISER)), list(_EQUALISER.values()))
    return np.fft.irfft(np.fft.rfft(loop.T) * 10 ** (decibels / 20), len(loop)).T


def _convolve(signal: Signal, response: Signal) -> Signal:
    length = fast_length(len(signal) + len(response))
    spectrum = np.fft.rfft(signal.T, length) * np.fft.rfft(response.T.astype(np.float32), length)
    wet, tail, _ = np.split(
        np.fft.irfft(spectrum, length).T, len(signal) + np.array([0, len(response)])
    )
    wet[: len(tail)] += tail
    return wet


def _ping_pong(delay: float) -> Signal:
    response = np.zeros((samples(delay * (_ECHOES + 1)), 2))
    for count in range(_ECHOES):
        response[samples(delay * (count + 1)), count % 2] = _FEEDBACK**count
    return band_pass(response, 300, 3500)


def _hall(seconds: float) -> Signal:
    def side(seed: int) -> Signal:
        bands = [
            noise(seconds, low, high, seed + low) * 1000 ** (-clock(seconds) / (seconds * share))
            for low, high, share in _HALL_BANDS
        ]
        tail = fade(np.sum(bands, axis=0), 0.02, 0.1)
        return np.pad(_HALL_GAIN * tail / np.sqrt(np.sum(tail**2)), (samples(_PRE_DELAY), 0))

    return stereo(side(1), side(2))
