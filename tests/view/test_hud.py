from contextlib import nullcontext
from itertools import pairwise
from unittest.mock import MagicMock

import pytest
from PIL import Image

from game.api import Readout, kill
from game.engine.readout import as_readouts
from game.level.catalogue import find_level
from game.level.definitions import Cutout
from game.loading import load_level
from game.pieces.race_looks import show_race
from game.replay.file import read_replay
from game.view.ui import atlas, theme
from game.view.ui.box import Box
from game.view.ui.canvas import Canvas
from game.view.ui.hud import draw_hud
from game.view.ui.motion import Clock
from tests.lanes import lane


class Transcript:
    """A canvas that keeps the text and the icons drawn on it."""

    whole, clock = Box(0, 0, 1280, 720), Clock()

    def __init__(self):
        self.texts, self.icons = {}, []

    def text(self, text, x, y, size, colour=theme.TEXT, **_):
        self.texts[text] = colour
        return 10 * len(text)

    figures = text

    def icon(self, picture, x, y, *_):
        self.icons.append((getattr(picture, "stem", picture), x, y))

    def posed(self, **_):
        return nullcontext()

    def remembered(self, key, draw):
        draw()

    def __getattr__(self, name):
        return lambda *_, **__: 0


def hud_of(game):
    draw_hud(canvas := Transcript(), game.world)
    return canvas


def test_a_goal_is_green_only_if_a_person_met_it():
    colours = []
    for bot in ("none", "easy"):
        other = {"R": f'prefab = "walker", player = 2, Player.bot = "{bot}"'}
        game = lane("@.R*", other, "[goal]\nscore = 1\nsurvive = 9")
        game.hold("2:right", seconds=0.5)
        colours.append(hud_of(game).texts["First to 1"])
    assert colours == [theme.GREEN, theme.TEXT]


def with_lives(times, player=1):
    return f'prefab = "walker", Respawn = {{ times = {times}, after = 0.5 }}, player = {player}'


def lives_on(game):
    return [text for text in hud_of(game).texts if text.startswith("×")]


def test_lives_count_down():
    game, seen = lane("@...", {"@": with_lives(2)}), []
    for _ in range(2):
        seen += lives_on(game)
        kill(game.world, game.body)
        game.wait()
        seen += lives_on(game)
        game.wait(seconds=1)
    assert seen + lives_on(game) == ["× 3", "× 2", "× 2", "× 1", "× 1"]


def test_lives_that_are_not_counted_are_not_shown():
    assert lives_on(lane("@.", {"@": with_lives(-1)})) == lives_on(lane("@.", {})) == []


def test_each_person_has_a_corner_with_their_own_lives_and_keys():
    game = lane("@.Rk", {"@": with_lives(2), "R": with_lives(0, 2), "k": "gold_key"})
    game.hold("2:right", seconds=0.5)
    assert lives_on(game) == ["× 3", "× 1"]
    ((x, y),) = [place for name, *place in hud_of(game).icons if name == "key_star"]
    assert x > 900 and y < 100


def readouts(world):
    hooks = world.registry.readouts.items()
    return [each for label, hook in hooks for each in as_readouts(label, hook.run(world))]


def test_keys_grants_and_waves_show_only_when_there_are_any():
    marks = {"k": "gold_key", "S": "shield", "W": "Waves = { groups = [{ target = 1 }] }"}
    assert readouts(lane("@....", marks).world) == []
    game = lane("@kSW.", marks)
    game.hold("right", seconds=0.5)
    shown = {each.icon: each for each in readouts(game.world)}
    assert shown["key_star"] == Readout("", "key_star", 0xFFD24B, player=1)
    assert shown["ui/skull"].text == "Wave 0 / 1"
    game.wait(seconds=3)
    (ring,) = [each for each in readouts(game.world) if each.icon == "shield"]
    assert (ring.text, ring.share) == ("3 s", pytest.approx(0.48, abs=0.03))


def test_a_plain_value_follows_its_label():
    texts = [as_readouts("Gust", value)[0].text for value in (3, 1 / 3, "calm", [1, 2], False)]
    assert texts == ["Gust: 3", "Gust: 0.3333", "Gust: calm", "Gust: [1, 2]", "Gust: False"]


@pytest.mark.parametrize(
    "wrong", [{"text": 3}, {"tint": "red"}, {"share": float("nan")}, {"style": "ring"}]
)
def test_a_readout_that_cannot_be_drawn_is_refused_where_it_is_made(wrong):
    with pytest.raises((TypeError, ValueError), match=next(iter(wrong))):
        Readout(**wrong)


def test_a_race_shows_places_and_the_gap_to_the_leader():
    marks = {"R": 'prefab = "walker", player = 2', "1": "checkpoint", "2": "finish"}
    game = lane("@.R.1......2", marks, "[goal]\nlaps = 9")
    assert show_race(game.world) == []
    game.hold("right", "2:right", seconds=1)
    first, gap, second = show_race(game.world)
    assert [(each.player, each.text) for each in (first, second)] == [(1, "2nd"), (2, "1st")]
    assert float(gap.text) == pytest.approx(60 / game.player.speed, abs=0.02)


def test_alone_a_split_is_against_the_best_lap_so_far():
    level = find_level("first_lap")
    world, lap_ends = load_level(level).new_world(), [0]
    for commands in read_replay(level.with_suffix(".replay")):
        world.step(commands)
        if world.standings()["laps"].share * 3 > len(lap_ends) - 0.5:
            lap_ends.append(world.time)
        elif len(lap_ends) == 1:
            assert show_race(world) == []
    *earlier, last = (end - start for start, end in pairwise(lap_ends))
    (split,) = show_race(world)
    assert float(split.text.replace("−", "-")) == pytest.approx(last - min(earlier), abs=0.02)


def test_a_chip_is_drawn_anew_only_once_its_letters_have_left_the_atlas(monkeypatch):
    monkeypatch.setattr("game.view.ui.surface.QuadProgram", MagicMock())
    canvas, calls = Canvas(MagicMock(get_framebuffer_size=lambda: (1280, 720))), []

    def show():
        canvas.remembered("chip", lambda: calls.append(canvas.text("12", 40, 20)))

    show()
    show()
    assert len(calls) == 1
    canvas.image("huge", lambda: Image.new("RGBa", (8, atlas.HEIGHT - 2)), 0, 0)
    show()
    assert len(calls) == 2


def test_a_sheet_as_an_icon_shows_its_first_frame(tmp_path):
    sheet = Image.new("RGB", (64, 8), "blue")
    sheet.paste("red", (0, 0, 8, 8))
    sheet.save(tmp_path / "sheet.png")
    icon = atlas.fitted(Cutout(tmp_path / "sheet.png", frames=8), 16)
    assert icon.getcolors() == [(16 * 16, (255, 0, 0, 255))]
