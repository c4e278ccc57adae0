"""From a world's events to the samples, with the pipe and the device left out."""

import os
import time
from types import SimpleNamespace

import numpy as np
import pytest

from game.engine.events import Sound
from game.profile.settings import UserSettings
from game.testing import play
from game.util.audio_files import RATE
from game.view.audio import player
from game.view.audio.loudness import EFFECT_LUFS, effect_loudness
from game.view.audio.messages import Ambience, Effect
from game.view.audio.player import Audio
from game.view.audio.speaker import Speaker
from tests.view.audio.listening import pitch_of, save, tone

# It shows the map from (0, 0) to (800, 600).
CAMERA = SimpleNamespace(
    x=400,
    y=300,
    to_canvas=lambda x, y: (x, y),
    box=SimpleNamespace(centre=(400, 300), width=800, height=600),
)


class Line(list):
    """Stands in for the Link, and keeps what is sent."""

    ambience = Ambience()
    send = list.append


@pytest.fixture
def sent(monkeypatch):
    monkeypatch.setattr(player, "Link", lambda warn: line)
    return (line := Line())


@pytest.fixture
def audio(sent):
    return Audio(UserSettings(effects_volume=50), pytest.fail)


def world_with(*sounds):
    world = play("@").world
    for sound in sounds:
        world.emit(sound)
    return world


def heard_after(speaker, message, seconds=0.5):
    speaker.obey(message)
    next(stream := speaker.stream())
    return stream.send(round(seconds * RATE))


@pytest.mark.parametrize(
    ("place", "volume", "pan"),
    [
        ((), 0.5, 0),
        ((400, 10), 0.5, 0),
        ((0, 300), 0.5, -0.75),
        ((600, 300), 0.5, 0.375),
        ((1000, 300), 0.25, 0.75),
        ((400, -1e6), 0.1, 0),
    ],
)
def test_a_sound_comes_from_where_it_happens(audio, sent, place, volume, pan):
    audio.play_events(world_with(Sound("eat", *place)), CAMERA)
    assert [(effect.volume, effect.pan) for effect in sent] == [(volume, pan)]


def test_of_many_alike_in_a_tick_the_nearest_is_heard(audio, sent):
    shots = [Sound("shoot", x, 300) for x in (5000, 200, -900)]
    audio.play_events(world_with(*shots, Sound("hit"), Sound("")), CAMERA)
    assert [(each.file.stem, each.pan) for each in sent] == [("shoot", -0.375), ("hit", 0)]


def test_on_a_shared_screen_what_another_pane_may_show_is_not_faint(audio, sent):
    world = play("@.2", 'legend."2" = { prefab = "walker", player = 2 }').world
    world.emit(Sound("eat", 5000, 300))
    audio.play_events(world, CAMERA)
    assert [(effect.volume, effect.pan) for effect in sent] == [(0.5, 0)]


def test_effects_vary_in_pitch_and_cues_do_not(audio, sent):
    world = world_with(Sound("eat"))
    for _ in range(20):
        audio.play_events(world, CAMERA)
    semitones = 12 * np.log2([effect.pitch for effect in sent])
    assert len(set(semitones)) == 20 and abs(semitones).max() <= 0.8
    audio.cue("win")
    assert (sent[-1].pitch, sent[-1].ducks_music) == (1, True)


def test_the_engine_follows_a_car_and_no_other_body(audio, sent):
    game = play("@" + "." * 60, body="car")
    for _ in range(3):
        audio.run_engine(game.world, 1)
        game.hold("up", seconds=0.3)
    audio.run_engine(play("@").world, 1)
    idle, slow, fast, walking = (each.engine_speed for each in sent)
    assert 0 == idle < slow < fast < 1 and walking is None


@pytest.mark.parametrize(
    ("name", "rate", "how"),
    [
        ("a.wav", 8000, {"subtype": "PCM_U8"}),
        ("a.wav", 22_050, {}),
        ("a.wav", 96_000, {"subtype": "PCM_24"}),
        ("a.wav", 48_000, {"subtype": "FLOAT"}),
        ("a.ogg", 48_000, {}),
        ("żółw.mp3", 44_100, {}),
    ],
)
def test_each_format_plays_at_its_pitch_and_volume(tmp_path, name, rate, how):
    file = save(tmp_path / name, tone(440, 1, rate=rate), rate, **how)
    heard = heard_after(Speaker(pytest.fail), Effect(file, asked_at=np.inf))
    assert pitch_of(heard) == 440
    assert heard[RATE // 5 :].std() == pytest.approx(0.1 / np.sqrt(2), rel=0.1)


def test_a_loud_file_is_turned_down_to_the_rest(tmp_path):
    file = save(tmp_path / "a.wav", tone(1000, 1, level=0.99))
    heard = heard_after(Speaker(pytest.fail), Effect(file, asked_at=np.inf))
    assert effect_loudness(heard * 2**15) == pytest.approx(EFFECT_LUFS + 2, abs=0.1)


def test_a_file_that_is_saved_anew_is_heard_anew(tmp_path):
    speaker = Speaker(pytest.fail)
    for changed_at, hertz in enumerate((440, 330)):
        os.utime(file := save(tmp_path / "a.wav", tone(hertz, 0.4)), (changed_at, changed_at))
        assert pitch_of(heard_after(speaker, Effect(file, asked_at=np.inf))) == hertz


def test_an_effect_that_comes_late_is_dropped(tmp_path):
    late = Effect(save(tmp_path / "a.wav", tone(440, 1)), asked_at=time.monotonic() - 1)
    assert not heard_after(Speaker(pytest.fail), late).any()
