import json

import pytest

from game.profile.settings import UserSettings, load_settings


def test_settings_survive_a_restart():
    settings, _ = load_settings()
    settings.music_volume, settings.keys["up"] = 20, ["Z"]
    settings.save()
    assert load_settings() == (UserSettings(music_volume=20, keys={"up": ["Z"]}), "")


def test_two_open_games_keep_each_others_changes(write):
    write("home/settings.json", '{"mods": ["a", "b"], "keys": {"up": ["Z"], "left": ["Q"]}}')
    one, other = load_settings()[0], load_settings()[0]
    one.music_volume, one.keys["fire"], one.mods = 10, ["X"], ["b", "c"]
    other.full_screen, other.mods = True, ["a", "b", "d"]
    del other.keys["left"]
    for settings in (one, other, one):
        settings.save()
    keys = {"up": ["Z"], "fire": ["X"]}
    both = UserSettings(["b", "c", "d"], keys, music_volume=10, full_screen=True)
    assert load_settings() == (both, "")


@pytest.mark.parametrize(
    "rest",
    [
        '"game_speed": 0}',
        '"mods": 3, "keys": {"up": 5}}',
        '"mods": [1, 2], "buttons": {"up": [1, 2]}, "show_ghost": "perhaps"}',
        '"effects_volume": 10',
        '"effects_vol',
        "}",
        "oops}",
    ],
)
def test_a_bad_value_costs_only_itself(write, home, rest):
    file = write("home/settings.json", text := '{"music_volume": 20, ' + rest)
    settings, notice = load_settings()
    (old,) = home.glob("settings-*.json")
    assert settings == UserSettings(music_volume=20) and old.name in notice
    assert old.read_text() == text and json.loads(file.read_text())["music_volume"] == 20
    assert load_settings() == (settings, "")


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\xfe{", b"[" * 9999])
def test_a_file_of_no_use_gives_the_defaults_and_is_kept(home, data):
    home.mkdir()
    (home / "settings.json").write_bytes(data)
    settings, notice = load_settings()
    (old,) = home.glob("settings-*.json")
    assert settings == UserSettings() and old.name in notice and old.read_bytes() == data


def test_a_newer_file_is_read_and_left_alone(write):
    file = write("home/settings.json", text := '{"format": 9, "music_volume": 20, "hue": 3}')
    settings, notice = load_settings()
    settings.effects_volume = 5
    settings.save()
    assert settings.music_volume == 20 and "newer version" in notice and file.read_text() == text


def test_a_key_that_this_version_does_not_know_is_kept(write):
    file = write("home/settings.json", '{"hue": 3}')
    settings, _ = load_settings()
    settings.game_speed = 50
    settings.save()
    assert json.loads(file.read_text()) == {"format": 1, "hue": 3, "game_speed": 50}
