"""Themes, the dark and lights, as a level gives them."""

import pytest

from game.api import Light
from game.level.problems import LevelError
from game.level.themes import themes
from game.loading import load_level
from game.util.folders import ASSETS
from game.view.render.terrain.surfaces import surfaces

ROOM = """
tiles = "@.G"
[legend]
"@" = { prefab = "walker", player = 1 }
G = { prefab = "guard" }
"""


@pytest.mark.parametrize("name", ["garden", "speedway", "manor", "orbit", "glacier", "foundry"])
def test_a_theme_brings_its_music_and_leaves_play_alone(write, name):
    plain, themed = (load_level(write("a.toml", top + ROOM)) for top in ("", f"theme = '{name}'"))
    assert themed.level.settings.music == name
    assert name in themed.mods.registry.definitions.music
    assert themed.fingerprint == plain.fingerprint
    assert themed.new_world().digest() == plain.new_world().digest()


def test_what_a_level_says_wins_over_its_theme(load):
    top = "theme = 'manor'\nmusic = ''\ndark = 0.1"
    level = load(f"{top}\n{ROOM}\n[prefabs.guard]\nLight.colour = '#FF8000'")
    light = level.prefabs["guard"].components[Light]
    assert (level.settings.music, level.settings.dark) == ("", 0.1)
    assert (light.colour, light.cone) == (0xFF8000, themes()["manor"].lights["guard"]["cone"])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"theme = 'gardn'\n{ROOM}", 'unknown theme "gardn". Did you mean "garden"'),
        (f"dark = 2\n{ROOM}", "dark must be at most 1"),
        (
            f"{ROOM}\n[prefabs.guard]\nLight.colour = 'red'",
            'Light.colour is written like "#ff8800"',
        ),
    ],
)
def test_a_mistake_is_named(load, text, complaint):
    with pytest.raises(LevelError, match=complaint):
        load(text)


def test_every_name_in_the_themes_stands_for_something():
    named = [
        name for theme in themes().values() for name in (theme.beyond, *theme.surfaces.values())
    ]
    named += [
        name for each in surfaces().values() for name in (each.when_solid, each.rail_on) if name
    ]
    named += [path.stem.removeprefix("tile_") for path in ASSETS.glob("images/tile_*.png")]
    assert set(named) <= surfaces().keys()
    for name, surface in surfaces().items():
        assert (ASSETS / "shaders" / "patterns" / f"{surface.pattern}.glsl").is_file()
        assert (ASSETS / "images" / f"tile_{name}.png").is_file()
