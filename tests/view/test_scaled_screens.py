"""The real window on a 1080p screen at 100, 125, 150 and 200%, as the X server shows it."""

import os
import subprocess
import sys
import tomllib

import numpy as np
import pytest
from PIL import Image

from tests.desktop import Desktop, virtual_screen
from tests.view.scripting import in_window
from tests.view.test_editor_window import at

FIRST_WINDOW = {96: (1280, 720), 120: (1600, 900), 144: (1632, 918), 192: (1632, 918)}
ROOM = """
    tiles = '''
    #######
    #@.~.*#
    #######
    '''
    legend = { "@" = { prefab = "walker", player = 1 }, "*" = { prefab = "apple" } }
    goal = { collect = 1 }
"""


@pytest.fixture(scope="module", params=FIRST_WINDOW)
def dpi(request):
    return request.param


@pytest.fixture(scope="module")
def scaled_display(dpi):
    with virtual_screen(1920, 1080, dpi) as display:
        yield display


@pytest.fixture
def scaled(scaled_display, tmp_path):
    desktop = Desktop(scaled_display, tmp_path / "scaled.txt")
    yield desktop
    desktop.kill()
    assert "Traceback" not in desktop.stderr


def is_selected(desktop, x, y):
    """Whether a menu's selection is at this place of a 1280 by 720 layout."""
    red, green, blue = desktop.screenshot().resize((1280, 720)).getpixel((x, y))
    return red > 220 and green > 170 and blue < 100


def test_the_menus_and_the_editor_are_where_the_mouse_finds_them(scaled, dpi, home):
    scaled.start()
    assert scaled.size == FIRST_WINDOW[dpi]
    play, editor, settings = ((340, 306 + 56 * row) for row in (0, 4, 5))
    scaled.wait_until(lambda: is_selected(scaled, *play), "Play, selected")
    scaled.point(*settings)
    scaled.wait_until(lambda: is_selected(scaled, *settings) and not is_selected(scaled, *play))
    scaled.click(*settings)
    scaled.wait_for("Settings")
    scaled.wait_until(lambda: is_selected(scaled, 520, 140), "the settings")
    scaled.click(1190, 690)  # Back
    scaled.wait_for("^Sidewinder$")
    scaled.wait_until(lambda: scaled.point(*editor) or is_selected(scaled, *editor))
    scaled.kill()

    scaled.start("edit", path := home / "corners.toml")
    scaled.wait_for("Editing")
    cells = [(1, 1), (22, 1), (1, 14), (22, 14)]
    scaled.wait_until(lambda: scaled.click(*at(*cells[0])) or "unsaved" in scaled.title)
    for cell in cells[1:]:
        scaled.click(*at(*cell))
    scaled.press("ctrl+s")
    scaled.wait_for(" saved")
    rows = tomllib.loads(path.read_text())["tiles"].split()
    inside = [(x, y) for y in range(1, 15) for x in range(1, 23)]
    assert [(x, y) for x, y in inside if rows[y][x] != rows[7][7]] == cells


def test_a_level_looks_as_in_its_screenshot_and_can_be_won(scaled, write, tmp_path):
    level, output = write("room.toml", ROOM), tmp_path / "room.png"
    command = [sys.executable, "-m", "game", "screenshot", level, "-o", output]
    subprocess.run(command, env=os.environ | {"DISPLAY": scaled.display}, check=True)
    wanted = Image.open(output)
    assert wanted.size == (1280, 720)

    def above_the_prompt(picture):
        return np.array(picture.resize((160, 90), Image.Resampling.BOX), int)[:80]

    def looks_right():
        difference = above_the_prompt(scaled.screenshot()) - above_the_prompt(wanted)
        return (abs(difference) > 40).mean() < 0.002

    scaled.start("play", level)
    scaled.wait_for("ready")
    scaled.press("r")  # a retry has no briefing
    scaled.wait_until(looks_right, "the level's picture")
    scaled.xdotool("keydown", "Right")
    scaled.wait_for("score 1 - won")
    scaled.xdotool("keyup", "Right")


def test_a_scale_may_be_a_fraction():
    with virtual_screen(1920, 1080, 120.5) as display:
        in_window(display, "assert window.get_framebuffer_size() == (1600, 900)")


def test_every_pixel_is_drawn_in_full_screen_after_resizing_and_when_the_scale_changes():
    """X11 fixes the scale at the start, so its change is made as pyglet makes it on Windows."""
    script = """
        import subprocess, time
        import numpy as np
        from PIL import ImageGrab
        from game.view.render.capture import capture
        from game.view.screens.levels import LevelsScreen

        def check(size):
            def is_shown():
                window.dispatch_events()
                window.on_update(0)
                window.on_draw()
                window.flip()
                shown = ImageGrab.grab((0, 0, *size), xdisplay="")
                drawn = capture(window, window.screens[-1].draw, size)
                unlike = (abs(np.array(shown, int) - np.array(drawn, int)) > 16).mean()
                return window.get_framebuffer_size() == size and unlike < 0.0005

            deadline = time.monotonic() + 30
            while not is_shown():
                assert time.monotonic() < deadline, (size, window.get_framebuffer_size())
            places = []
            window.screens[-1].point = lambda x, y: places.append((x, y))
            xdotool("mousemove", 0, 0, "mousemove", size[0] * 3 // 4, size[1] * 3 // 4)
            while not places or places[-1][0] < 9:
                window.dispatch_events()
            x, y = places[-1]
            assert abs(x - window.ui.width * 0.75) < 3 and abs(y - window.ui.height * 0.75) < 3

        def xdotool(*args):
            subprocess.run(["xdotool", *map(str, args)], check=True)

        def resize(*size):
            xdotool("search", "--onlyvisible", "--name", "^Sidewinder", "windowsize", *size)
            return size

        window.settings.reduced_motion = True
        window.push(LevelsScreen(window, arenas=True))  # thumbnails
        check((1632, 918))
        source = with_lineup(Source(find_level("grand_prix")), ["car"] * 4)
        window.push(split := PlayScreen(window, load_level(source)))
        check(resize(1101, 907))
        assert split.run.scene.camera.box.width < window.ui.width / 2
        window.toggle_full_screen()
        check((1920, 1080))
        window.toggle_full_screen()
        check((1101, 906))  # to the nearest of the system's own units
        window._dpi, window._scale = 120, 1.25
        window.dispatch_event("_on_internal_scale", 1.25, 120)
        check((1101, 906))
        check(resize(1000, 750))
    """
    with virtual_screen(1920, 1080, 144) as display:
        in_window(display, script, paints=True)
