"""Modding in the real window. The title shows the score, which these mods set."""

import re

import numpy as np

from game.view.ui import theme

LEVEL = 'tiles = "..@.."\nlegend = { "@" = { prefab = "gunship", player = 1, Trail = {} } }'
MOD = """
    from game.api import Trail, add_score, body_of
    paid = False
    def pay(world):
        global paid
        if not paid:
            paid = True
            add_score(world, body_of(world), 1)
    def setup(mod): mod.add_system(pay)
"""


def shows(desktop, colour, box):
    """Whether there is a fair amount of a colour in a part of the window."""
    pixels = np.asarray(desktop.screenshot().convert("RGB").crop(box), int)
    return (abs(pixels - 255 * np.array(colour[:3])).max(axis=2) < 30).sum() > 40


def start(desktop, write, code):
    desktop.start("play", write("level.toml", LEVEL), "--mod", write("pay.py", code))
    desktop.wait_for("ready")
    desktop.press("Return")


def test_saves_reload_and_errors_show_while_the_game_goes_on(desktop, write):
    notices = (0, 620, 1280, 720)
    start(desktop, write, MOD)
    desktop.wait_for("score 1 - playing")
    write("pay.py", MOD.replace(", 1)", ", 10)"))
    desktop.wait_for("score 11 - playing")
    assert not shows(desktop, theme.RED, notices)

    write("pay.py", MOD.replace("def pay(world):", "def pay(world)"))
    desktop.wait_until(lambda: shows(desktop, theme.RED, notices), "a warning")
    assert re.search(r'pay.py:3: mod "pay": SyntaxError', desktop.stderr)

    write("pay.py", MOD.replace(", 1)", ", 100); 1 / 0"))
    desktop.wait_for("score 111 - playing")
    desktop.wait_until(lambda: 'pay.py:7: mod "pay": ZeroDivisionError' in desktop.stderr)
    desktop.wait_until(lambda: shows(desktop, theme.RED, notices), "the fault")


def test_an_error_in_the_games_code_stops_the_level_and_leaves_the_window_alive(desktop, write):
    start(
        desktop, write, MOD.replace("paid = True", "paid = True; world.get(1, Trail).spacing = 0")
    )
    desktop.wait_until(lambda: "ZeroDivisionError" in desktop.stderr)
    desktop.wait_for("score 1 - lost")
    assert 'own code, with mod "pay" on' in desktop.stderr
    desktop.press("r")
    desktop.wait_for("score 0 - ready")
    desktop.expects_a_traceback = True


def test_the_inspector_steps_one_tick_and_shows_what_is_clicked(desktop, write):
    entity_panel = (10, 90, 350, 300)
    start(desktop, write, MOD.replace("paid = True", "pass"))
    desktop.wait_for("playing")
    desktop.press("F2", "r")
    desktop.wait_for("score 0 - ready")
    desktop.press("F3", "F3", "F3")
    desktop.wait_for("score 3 - playing")
    assert not shows(desktop, theme.GREEN, entity_panel)
    desktop.click(640, 360)
    desktop.wait_until(lambda: shows(desktop, theme.GREEN, entity_panel), "the components")
    assert "score 3 " in desktop.title


def test_the_mods_menu_turns_a_mod_on_for_every_level(desktop, write, sidewinder):
    write("home/mods/a_bonus.py", MOD)
    desktop.start()
    desktop.press(*["Up"] * 4, "Return")  # from the foot, since levels add rows above it
    desktop.wait_for("Mods")
    desktop.press("Return")
    desktop.wait_until(lambda: "a_bonus (user, on" in sidewinder("mod", "list").stdout)
    desktop.kill()
    desktop.start("play", write("level.toml", LEVEL))
    desktop.wait_for("ready")
    desktop.press("Return")
    desktop.wait_for("score 1 - playing")
