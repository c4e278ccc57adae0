from contextlib import nullcontext

from game.view.ui import theme
from game.view.ui.box import Box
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
