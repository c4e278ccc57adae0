"""The whole way to a device, which may be missing or go away."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from game.profile.settings import UserSettings
from game.view.audio.player import Audio
from tests.view.audio.listening import SoundCard, pitch_of, save, tone, wait_until


@pytest.fixture
def card(monkeypatch):
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        must_run = os.environ.get("CI") and sys.platform == "linux"
        (pytest.fail if must_run else pytest.skip)("this needs pulseaudio and parec")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        card = SoundCard(Path(folder))
        monkeypatch.setenv("PULSE_SERVER", card.address)
        yield card
        card.unplug()


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def audio(warnings):
    audio = Audio(UserSettings(), warnings.append)
    yield audio
    audio.close()


def test_music_plays_whenever_there_is_a_device(card, audio, warnings, tmp_path):
    card.plug_in()
    audio.loop(save(tmp_path / "a.wav", tone(440, 1)))
    wait_until(lambda: pitch_of(card.record(0.3)) == 440)
    card.unplug()
    audio.cue("eat")
    audio.loop(save(tmp_path / "b.wav", tone(330, 1)))
    card.plug_in()
    wait_until(lambda: pitch_of(card.record(0.3)) == 330)
    audio.close()
    wait_until(lambda: not card.record(0.3).any())
    assert not warnings


def test_a_bad_file_is_named_once_and_mutes_nothing_else(card, audio, warnings, tmp_path, write):
    card.plug_in()
    bad = write("bad ż.wav", "not a sound")
    audio.preload([bad, bad, tmp_path / "gone.ogg"])
    audio.loop(save(tmp_path / "a.wav", tone(440, 1)))
    wait_until(lambda: pitch_of(card.record(0.3)) == 440)
    assert warnings == [
        f"{bad}: cannot be played: save it as WAV, Ogg Vorbis or MP3",
        f"{tmp_path / 'gone.ogg'}: is missing",
    ]


def test_without_a_device_nothing_reaches_the_terminal(audio, warnings, tmp_path, capfd):
    audio.cue("eat")
    audio.loop(tmp_path / "gone.ogg")
    wait_until(lambda: warnings)
    audio.close()
    audio.close()
    audio.cue("eat")
    assert capfd.readouterr() == ("", "")
