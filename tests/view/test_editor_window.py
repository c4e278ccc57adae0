"""The editor in the real window, with a real mouse and keys."""

import json
import time
import tomllib

from game.util.folders import SHIPPED_LEVELS

MAP_CENTRE, TILE = (610, 368), 724 / 24  # px, of a new level of 24 by 16 tiles


def at(column, row):
    return round(MAP_CENTRE[0] + (column - 11.5) * TILE), round(MAP_CENTRE[1] + (row - 7.5) * TILE)


def click(desktop, x, y):
    desktop.xdotool("mousemove", x, y, "click", 1)


def drag(desktop, start, end):
    desktop.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)


def choose(desktop, name):
    desktop.press("ctrl+f")
    desktop.wait_for("Find a tile")
    desktop.xdotool("type", name)
    desktop.press("Return")
    desktop.wait_for(f"brush {name}")


def open_and_draw(desktop, *args):
    desktop.start(*args)
    desktop.wait_for("Editing")
    drag(desktop, at(2, 2), at(5, 2))
    desktop.wait_for("unsaved")


def test_draw_a_level_play_it_come_back_and_save(desktop, tmp_path, home, sidewinder):
    path = tmp_path / "first.toml"
    desktop.start("edit", path)
    desktop.wait_for("Editing first.toml - new - 1 problem")
    desktop.press("o")
    desktop.wait_for("outline")
    drag(desktop, at(2, 2), at(8, 4))
    choose_brush = 60, 68
    click(desktop, *choose_brush)
    choose(desktop, "walker")
    click(desktop, *at(3, 3))
    choose(desktop, "apple")
    click(desktop, *at(6, 3))
    desktop.press("3")
    first_goal = 1170, 131
    desktop.wait_until(lambda: click(desktop, *first_goal) or "Goal: collect" in desktop.title)
    desktop.press("1", "Return")
    desktop.wait_for("unsaved - 0 problems")

    desktop.xdotool("mousemove", *at(4, 3))
    desktop.press("F5")
    desktop.wait_for("first - score 0 - ready")
    desktop.xdotool("keydown", "Right")
    desktop.wait_for("score 1 - won")
    desktop.xdotool("keyup", "Right")
    desktop.press("F5")
    desktop.wait_for("Editing first.toml - unsaved")
    desktop.press("F6")
    desktop.wait_for("Won in")
    desktop.press("ctrl+s")
    desktop.wait_for(" saved")
    desktop.press("ctrl+q")

    assert desktop.exit_code() == 0
    assert json.loads(sidewinder("check", "--json", path).stdout)["problems"] == []
    assert tomllib.loads(path.read_text())["tiles"].split()[2:5] == [
        "#.#######..............#",
        "#.#@..a.#..............#",
        "#.#######..............#",
    ]
    assert not (home / "records").exists() and not list(home.glob("recovery/*"))


def test_work_survives_a_kill_and_is_offered_from_the_title(desktop, tmp_path, home):
    path = tmp_path / "lost.toml"
    open_and_draw(desktop, "edit", path)
    desktop.wait_until(lambda: list(home.glob("recovery/*.json")), "the autosave")
    desktop.kill()

    desktop.start("edit", path)
    desktop.wait_for("Unsaved work")
    desktop.press("Escape", "ctrl+q")
    assert desktop.exit_code() == 0

    desktop.start()
    desktop.press("Up", "Up", "Up", "Return")
    desktop.wait_for("Unsaved work")
    desktop.press("Return")
    desktop.wait_for("Editing lost.toml - unsaved")
    desktop.press("ctrl+s")
    desktop.wait_for(" saved")
    assert "\n#.####.................#\n" in path.read_text()
    assert not list(home.glob("recovery/*"))


def test_quitting_asks_and_so_does_a_file_that_changed(desktop, tmp_path):
    path = tmp_path / "ours.toml"
    open_and_draw(desktop, "edit", path)
    path.write_text("theirs")
    desktop.press("ctrl+q")
    desktop.wait_for("Save first")
    desktop.press("Return")
    desktop.wait_for("Overwrite")
    desktop.press("Return")
    desktop.wait_for("Save as")
    desktop.press("Return")
    assert desktop.exit_code() == 0
    assert path.read_text() == "theirs"
    assert "#.####." in (tmp_path / "ours-2.toml").read_text()


def test_a_shipped_level_is_edited_from_pause_as_a_copy(desktop, home):
    desktop.start("play", "manor")
    desktop.wait_for("ready")
    desktop.press("Escape", "Up", "Up", "Up", "Return")
    desktop.wait_for("Editing manor.toml - unchanged")
    desktop.press("ctrl+s")
    desktop.wait_for(" saved")
    copy = (home / "levels" / "manor.toml").read_bytes()
    assert copy == (SHIPPED_LEVELS / "classic" / "manor.toml").read_bytes()


def test_a_double_click_does_not_answer_the_question_that_it_brings_up(desktop, tmp_path):
    open_and_draw(desktop, "edit", tmp_path / "a.toml")
    desktop.press("Escape")
    desktop.wait_for("- Editor$")
    close_and_then_discard = 600, 426
    desktop.xdotool("mousemove", *close_and_then_discard, "click", "--repeat", 2, "--delay", 250, 1)
    time.sleep(0.6)
    assert "Save first" in desktop.title
    click(desktop, *close_and_then_discard)
    desktop.wait_for("^Sidewinder$")


def test_s_for_save_does_not_choose_to_discard(desktop, tmp_path):
    open_and_draw(desktop, "edit", tmp_path / "a.toml")
    desktop.press("ctrl+q")
    desktop.wait_for("Save first")
    desktop.press("ctrl+s", "Return")
    assert desktop.exit_code() == 0
    assert "#.####." in (tmp_path / "a.toml").read_text()
