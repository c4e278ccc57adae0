"""The real window, with real keys."""

import os
import subprocess
import sys

import numpy as np
from PIL import Image

from game.level.catalogue import catalogue
from game.replay.file import read_replay
from game.view.ui import theme


def last_run(home):
    (path,) = home.glob("records/*/last.replay")
    return read_replay(path)


def test_menu_play_score_lose_restart_quit(desktop, home):
    desktop.start()
    desktop.press("Return")
    desktop.wait_for("Levels")
    levels = [entry.path.stem for entry in catalogue() if not entry.is_arena]
    desktop.press(*["Right"] * levels.index("snake8"), "Return")
    desktop.wait_for("Eight-way snake - score 0 - ready")
    desktop.press("Right")
    desktop.wait_for("score 1 - playing")
    desktop.wait_for("lost")
    desktop.press("r")
    desktop.wait_for("score 0 - ready")
    desktop.press("Escape")
    desktop.wait_for("paused")
    desktop.press("Up", "Return")  # Quit
    assert desktop.exit_code() == 0
    assert desktop.stderr == ""
    assert last_run(home).status == "lost"


def test_a_win_leads_back_to_the_menu(desktop, write):
    level = """
        tiles = "@*"
        legend = { "@" = { prefab = "walker", player = 1 }, "*" = { prefab = "apple" } }
        goal = { collect = 1 }
    """
    desktop.start("play", write("one.toml", level))
    desktop.wait_for("ready")
    desktop.xdotool("keydown", "d")
    desktop.wait_for("score 1 - won")
    desktop.xdotool("keyup", "d")
    desktop.press("Escape")
    desktop.wait_for("^Sidewinder$")


def test_losing_focus_pauses_and_lets_go_of_the_keys(desktop, home):
    desktop.start("play", "manor")
    desktop.wait_for("ready")
    desktop.on_window("windowfocus")
    desktop.xdotool("keydown", "Down")
    desktop.wait_for("playing")
    root = desktop.xdotool("search", "--maxdepth", 0, "--name", "")
    desktop.xdotool("mousemove", 1279, 719)
    desktop.on_window("windowsize", 800, 600)
    desktop.xdotool("windowfocus", root)
    desktop.wait_for("paused")
    desktop.xdotool("keyup", "Down")  # the game never hears of this
    desktop.on_window("windowfocus")
    desktop.press("Escape")
    desktop.wait_for("playing")
    for key in ("space", "Down"):  # each for long enough to be seen on a busy machine
        desktop.xdotool("keydown", key, "sleep", 0.5, "keyup", key, "sleep", 0.5)
    desktop.press("Escape", "Up", "Return")
    assert desktop.exit_code() == 0
    held = [commands[1].buttons for _, commands in last_run(home).runs if commands]
    assert held == [("down",), ("fire",), ("down",)]


def test_a_rebound_key_steers(desktop, home):
    desktop.start()
    desktop.press("Up", "Up", "Return", "Return")
    desktop.wait_for("Keys")
    desktop.press("Down", "Return", "z", "Escape", "Escape")
    desktop.wait_for("^Sidewinder$")
    desktop.kill()
    desktop.start("play", "snake8")
    desktop.wait_for("ready")
    desktop.press("z")
    desktop.wait_for("lost")
    assert last_run(home).runs[0][1][1].words == ["up"]


def test_the_picture_follows_the_windows_size(desktop):
    desktop.start("play", "manor")
    desktop.wait_for("ready")
    desktop.on_window("windowsize", 640, 360)

    def amber_rows():
        column = np.array(desktop.screenshot().convert("RGB"), int)[:, 636]
        return (abs(column - 255 * np.array(theme.AMBER[:3])).max(axis=1) < 60).nonzero()[0]

    desktop.wait_until(
        lambda: max(amber_rows(), default=0) in range(318, 323), "the briefing's rim"
    )


def game(*args, **environment):
    command = ["env", *(f"{k}={v}" for k, v in environment.items()), sys.executable, "-m", "game"]
    return subprocess.run([*command, *map(str, args)], capture_output=True, text=True)


def test_a_screenshot_shows_the_tick_that_was_asked_for(display, tmp_path, write):
    level = write("wax.toml", 'tiles = "@~~#"\nlegend = { "@" = { prefab = "car", player = 1 } }')
    inputs, pictures = write("keys.txt", "60 up"), []
    for ticks in (0, 40):
        path = tmp_path / f"{ticks}.png"
        done = game(
            "screenshot", level, "-o", path, "--inputs", inputs, "--ticks", ticks, DISPLAY=display
        )
        assert done.returncode == 0, done.stderr
        pictures.append(Image.open(path))
    paving, wax, wall = map(pictures[0].getpixel, [(490, 401), (690, 401), (790, 351)])
    assert wax[0] > 2 * wax[2] and wall[0] > 1.5 * paving[0]
    assert pictures[0].getpixel((490, 360)) != pictures[1].getpixel((490, 360))


def test_without_a_display_it_says_what_to_do(display):
    done = game("play", "car", DISPLAY="")
    assert done.returncode == 1
    assert "no display" in done.stderr and "xvfb-run" in done.stderr
    assert "Traceback" not in done.stderr


def test_without_opengl_3_it_says_what_to_do(display):
    done = game(DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 1
    assert "OpenGL 3.3" in done.stderr and "Traceback" not in done.stderr


def test_an_import_error_of_our_own_is_not_blamed_on_opengl(display):
    script = "from game.view import launch, theme; del theme.Colour; launch.open_menu()"
    command, environment = [sys.executable, "-c", script], os.environ | {"DISPLAY": display}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
    assert "ImportError" in done.stderr and "OpenGL 3.3" not in done.stderr
