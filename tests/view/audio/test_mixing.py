"""What the mixer makes of tones."""

import numpy as np
import pytest

from game.util.audio_files import RATE
from game.view.audio.mixer import CEILING, MOST_ALIKE, MOST_EFFECTS, Mixer
from tests.view.audio.listening import clip_of, largest_step, listen, pitch_of, tone

SMOOTH = 0.1 * 2 * np.pi * 220 / RATE  # the largest step of tone(220, …)


def test_music_loops_with_no_gap_and_no_click():
    mixer = Mixer()
    mixer.change_music(clip_of(tone(220.5, 51 / 220.5)))  # it ends in the middle of a block
    listen(mixer, 1)
    heard = listen(mixer, 2)
    assert largest_step(heard) < 1.05 * SMOOTH
    assert heard.std() == pytest.approx(0.1 / np.sqrt(2), rel=0.01)


def test_one_piece_fades_into_the_next():
    mixer = Mixer()
    mixer.change_music(clip_of(tone(220, 1)))
    before = listen(mixer, 0.53)
    mixer.change_music(clip_of(tone(110, 1)))
    during, after = listen(mixer, 1), listen(mixer, 1)
    assert largest_step(np.concatenate([before, during])) < 1.1 * SMOOTH
    assert (pitch_of(before), pitch_of(after)) == (220, 110)


def test_an_effect_has_its_pitch_and_its_side_and_then_ends():
    mixer = Mixer()
    mixer.play(clip_of(tone(400, 1)), volume=1, pan=-0.6, pitch=1.25)
    heard = listen(mixer, 0.81)
    assert pitch_of(heard) == 500
    assert heard[:, 0].std() == pytest.approx(2 * heard[:, 1].std(), rel=0.001)
    assert not listen(mixer, 0.1).any() and not mixer.effects


def test_the_engine_glides_to_a_new_speed():
    mixer, hum = Mixer(), clip_of(tone(200, 1))
    mixer.run_engine(hum, speed=0, volume=1)
    idling = listen(mixer, 1)
    mixer.run_engine(hum, speed=2 / 3, volume=1)
    rising = [listen(mixer, 0.05) for _ in range(5)]
    pitches = [pitch_of(each) for each in (idling, *rising, listen(mixer, 3))]
    assert pitches == sorted(set(pitches)) and (pitches[0], pitches[-1]) == (200, 400)
    assert largest_step(np.concatenate([idling, *rising])) < 2 * SMOOTH
    mixer.stop_engine()
    listen(mixer, 1)
    assert not listen(mixer, 0.1).any()


def test_voices_are_capped_and_the_newest_are_kept():
    mixer, shot = Mixer(), clip_of(tone(300, 1))
    for _ in range(50):
        mixer.play(shot, 1, 0, 1)
    assert len(mixer.effects) == MOST_ALIKE
    others = [clip_of(tone(300, 1)) for _ in range(50)]
    for clip in others:
        mixer.play(clip, 1, 0, 1)
    assert [voice.clip for voice in mixer.effects] == others[-MOST_EFFECTS:]


def test_a_din_is_turned_down_and_not_cut_off():
    mixer = Mixer()
    for _ in range(MOST_EFFECTS):
        mixer.play(clip_of(tone(220, 1, level=1)), 1, 0, 1)
    heard = listen(mixer, 1)
    assert abs(heard).max() == pytest.approx(CEILING, rel=1e-4)
    assert heard[RATE // 10 :].std() == pytest.approx(CEILING / np.sqrt(2), rel=0.01)  # a sine


def test_the_music_makes_way_for_a_fanfare_and_comes_back():
    mixer = Mixer()
    mixer.change_music(clip_of(tone(220, 1)))
    mixer.play(clip_of(tone(0, 2)), 1, 0, 1, ducks_music=True)
    _, ducked, _, back = (listen(mixer, 1).std() for _ in range(4))
    assert ducked / back == pytest.approx(0.15, abs=0.01)
