"""The screens, worked from inside a window."""

from tests.view.scripting import in_window

TOUR = """
from arcade import key
from game.replay.file import read_replay
from game.view.library.library import library_of
from game.view.render.capture import capture
from game.view.screens.controls import ControlsScreen
from game.view.screens.levels import LevelsScreen
from game.view.screens.lobby import LobbyScreen
from game.view.screens.mods import ModsScreen
from game.view.screens.settings import SettingsScreen
from game.view.screens.watch import WatchScreen

def tour():
    "Gives each kind of screen, once it is on top."
    level = find_level("first_bite")
    loaded, gold = load_level(level), read_replay(level.with_suffix(".replay"))
    yield window.screens[-1]
    four = load_level(with_lineup(Source(find_level("grand_prix")), ["car"] * 4))
    for screen in (
        *(kind(window) for kind in (LevelsScreen, ModsScreen, SettingsScreen, ControlsScreen)),
        LobbyScreen(window, find_level("shoot_out")),
        watch := WatchScreen(window, loaded, gold),
        PlayScreen(window, four),
        play := PlayScreen(window, loaded),
    ):
        watch.press(key.COMMA, 0)
        window.push(screen)
        yield screen
    play.press(key.ESCAPE, 0)
    yield play
    play.press(key.ESCAPE, 0)
    for commands in gold:
        play.session.step(commands)
    play.run.stage = "won"
    play.run.scene.now += 1
    yield play

def settle():
    library = library_of(window)
    library._link.close()  # or its answers would come at any moment
    library.find_more(seconds=60)
    for _ in range(20):
        library.pictures.wait()
        window.on_update(0.1)
        window.screens[-1].draw()
        del window.ui._quads[:]
"""


def test_no_text_leaves_the_window_or_meets_another_at_any_size(display):
    script = """
window.settings.reduced_motion = True
canvas, write, boxes = window.ui, window.ui.text, []

def note(text, x, y, size=20, *more, align="left", **named):
    width = write(text, x, y, size, *more, align=align, **named)
    left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
    if len(text) > 1:
        boxes.append((text, left, y - size * 0.4, left + width, y + size * 0.4))
    return width

canvas.text = note
for screen in tour():
    window.on_update(0)
    for size in (640, 360), (700, 900), (1720, 480):
        boxes.clear()
        dialog = getattr(screen, "_dialog", None)
        capture(window, (lambda: dialog.draw(canvas)) if dialog else screen.draw, size)
        scrolls = isinstance(screen, LevelsScreen)
        assert boxes, screen
        for place, (text, left, top, right, bottom) in enumerate(boxes):
            assert 0 <= left and right <= canvas.width, (size, text)
            assert scrolls or (0 <= top and bottom <= canvas.height), (size, text)
            for other, *it in boxes[:place]:
                meets = left < it[2] and it[0] < right and top < it[3] and it[1] < bottom
                is_cut_off = scrolls and it[3] > canvas.height - screen.foot
                assert is_cut_off or not meets, (size, text, other)
"""
    in_window(display, TOUR + script)


def test_with_reduced_motion_every_screen_holds_still(display):
    script = """
def moves(screen):
    first = capture(window, screen.draw, (640, 360))
    window.on_update(0.1)
    return first != capture(window, screen.draw, (640, 360))

assert moves(window.screens[-1])
window.settings.reduced_motion = True
for screen in tour():
    window.paint_background((640, 360))
    settle()
    assert not moves(screen), screen
"""
    in_window(display, TOUR + script, paints=True)


def test_the_briefing_hides_nothing_and_a_retry_skips_it(display):
    in_window(
        display,
        """
        from arcade import key
        window.push(screen := PlayScreen(window, load_level(find_level("first_bite"))))
        frames()
        assert 0 < screen.foot < 100
        assert screen.run.scene.camera.box.bottom == window.ui.height - screen.foot
        window.on_key_press(key.R, 0)
        assert "ready" in frames()
        assert screen.run.scene.camera.box == window.ui.whole
        """,
    )


def test_the_mouse_and_the_pad_work_the_level_list_and_a_slider(display):
    in_window(
        display,
        """
        from game.view.screens.levels import LevelsScreen
        from game.view.screens.settings import SettingsScreen
        window.settings.reduced_motion = True
        window.push(levels := LevelsScreen(window))
        frames(1)
        levels.click(100, 150, 1)
        assert levels._entry.group == "Manor"
        pads.on_connect(pad := Pad())
        tap(pad, "leftshoulder")
        assert levels._entry.group == "Speedway"
        chosen = levels._grid.index
        before = levels._grid.cards[chosen].top
        levels.turn_wheel(600, 300, -0.4)
        frames(1)
        assert 0 < before - levels._grid.cards[chosen].top < 60
        levels.click(1230, 690, 1)
        assert frames(1) == "Sidewinder"

        window.push(settings := SettingsScreen(window))
        frames(1)
        row = settings.menu._shown[1]
        for x, volume in (row.right - 160, 60), (row.right - 20, 70):
            settings.click(x, row.centre[1], 1)
            assert window.settings.music_volume == volume
        """,
    )


def test_the_title_can_play_each_of_its_levels(display):
    in_window(
        display,
        """
        from game.view.screens.backdrop import shown_levels
        backdrop = window.screens[-1]._backdrop
        names = {backdrop._next_level().world.level.settings.name for _ in shown_levels()}
        assert len(names) == len(shown_levels())
        """,
    )


def test_text_is_set_in_a_font_that_has_its_letters(display):
    in_window(
        display,
        """
        from pathlib import Path
        from game.view.ui.lettering import runs_of
        def fonts(text):
            return [Path(file).stem[:7] for _, file in runs_of(text, "bold")]
        assert fonts("Café – 1×") == ["Fredoka"]
        assert fonts("Żółw") == fonts("Змея 2") == fonts("Φίδι") == fonts("נחש") == ["Liberat"]
        """,
    )
