"""The music and effects that the game comes with, as it decodes them."""

import numpy as np
import pytest

from game.loading import load_level
from game.util import limits
from game.util.audio_files import FULL_SCALE, RATE, decode
from game.util.folders import ASSETS
from game.view.audio.loudness import EFFECT_LUFS, MUSIC_LUFS, effect_loudness, music_loudness
from tests.view.audio.listening import clip_of, tone
from tools.sound.effects import EFFECTS
from tools.sound.sequencer import Sequence
from tools.sound.songs import SONGS


def test_loudness_is_that_of_the_standard():
    """EBU Tech 3341's first case: a stereo tone of 1 kHz at -23 dBFS reads -23 LUFS."""
    samples = clip_of(tone(1000, 2, level=10 ** (-23 / 20))).samples
    assert music_loudness(samples) == pytest.approx(-23, abs=0.1)
    assert effect_loudness(samples) == pytest.approx(-23, abs=0.1)


@pytest.mark.parametrize("name", SONGS)
def test_a_piece_is_long_stereo_matched_and_seamless(name):
    samples = decode(ASSETS / "music" / f"{name}.ogg", limits.MUSIC_SECONDS)
    assert len(samples) == round(Sequence(SONGS[name]).seconds * RATE) > 75 * RATE
    assert music_loudness(samples) == pytest.approx(MUSIC_LUFS, abs=0.3)
    signal = samples.astype(np.float32) / FULL_SCALE
    assert abs(signal).max() < 0.8
    assert 0.3 < np.corrcoef(signal[::50].T)[0, 1] < 0.95  # wide, and still whole in mono
    seam = np.concatenate([signal[-RATE // 20 :], signal[: RATE // 20]])
    assert abs(signal[0] - signal[-1]).max() < abs(np.diff(signal[:RATE], axis=0)).max() / 3
    assert seam.reshape(10, -1).std(axis=1).min() > 0.002  # no hundredth of a second is silent


def test_effects_are_matched_and_end_in_silence():
    for effect, trim in EFFECTS.items():
        samples = decode(ASSETS / "sounds" / f"{effect.__name__}.wav", limits.EFFECT_SECONDS)
        assert effect_loudness(samples) == pytest.approx(EFFECT_LUFS + trim, abs=1), effect
        assert abs(samples).max() < 0.81 * FULL_SCALE and abs(samples[[0, -1]]).max() < 9, effect


def test_the_music_of_each_body_is_that_of_its_world(write):
    music = load_level(write("a.toml", "tiles = '.'")).mods.registry.definitions.music
    stems = [music[name].stem for name in ("snake", "car", "manor", "shooter")]
    assert stems == ["garden", "speedway", "manor", "orbit"]
    assert sum(file.stat().st_size for file in set(music.values())) < 14e6
