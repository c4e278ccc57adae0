from game.api import kill
from game.view.ui import theme
from game.view.ui.hud import draw_hud
from tests.lanes import lane


class Transcript:
    """A canvas that keeps the text drawn on it, with its colour."""

    width = 1280

    def __init__(self):
        self.texts = []

    def text(self, text, x, y, size, colour=theme.TEXT, **_):
        self.texts.append((text, colour))
        return 10 * len(text)

    def __getattr__(self, name):
        return lambda *_, **__: 0


def hud_of(game):
    canvas = Transcript()
    draw_hud(canvas, game.world)
    return canvas.texts


def lives_on(game):
    texts = [text for text, _ in hud_of(game)]
    return texts[texts.index("Lives") + 1] if "Lives" in texts else None


def with_lives(times, more=""):
    return f'prefab = "walker", Respawn = {{ times = {times}, after = 0.5 }}, player = {more or 1}'


def test_lives_count_down():
    game, seen = lane("@...", {"@": with_lives(2)}), []
    for _ in range(2):
        seen.append(lives_on(game))
        kill(game.world, game.body)
        game.wait()
        seen.append(lives_on(game))
        game.wait(seconds=1)
    assert [*seen, lives_on(game)] == ["3", "2", "2", "1", "1"]


def test_lives_that_are_not_counted_are_not_shown():
    assert lives_on(lane("@.", {"@": with_lives(-1)})) is lives_on(lane("@.", {})) is None


def test_each_seat_shows_its_own_lives():
    texts = dict(hud_of(lane("@.R", {"@": with_lives(2), "R": with_lives(0, "2")})))
    assert {"3 lives", "1 life"} <= texts.keys()


def test_a_goal_is_green_only_if_a_person_met_it():
    colours = []
    for bot in ("none", "easy"):
        other = {"R": f'prefab = "walker", player = 2, Player.bot = "{bot}"'}
        game = lane("@.R*", other, "[goal]\nscore = 1\nsurvive = 9")
        game.hold("2:right", seconds=0.5)
        colours.append(dict(hud_of(game))["First to 1"])
    assert colours == [theme.GREEN, theme.AMBER]
