"""The editor's screen, worked frame by frame."""

import textwrap
import tomllib

from PIL import Image

from tests.view.scripting import in_window

OPENING = """
from pathlib import Path
from arcade import key
from game.view.editor.entry import edit

edit(window, Path({path!r}))
screen = window.screens[-1]
frames()

def press(*symbols):
    for symbol in symbols:
        window.on_key_press(symbol, 0)
        window.on_key_release(symbol, 0)
    return frames()

def choose(name):
    window.on_text(name)
    return press(key.ENTER)

def click_on_map(column, row):
    place = screen.view.camera.to_canvas(*screen.project.board.tiles.centre_of(column, row))
    screen._double_clicks = Vector(blocks_a_click=False)
    screen.click(*place, 1)
    screen.unclick(*place, 1)
    return frames()

def click_on_field(name):
    row = next(each for each in screen.widgets._targets if each.hint.startswith(name))
    row.act()
"""


def in_editor(display, level, script):
    in_window(display, OPENING.format(path=str(level)) + textwrap.dedent(script))


def test_the_bots_report_does_not_take_the_place_of_what_is_being_typed(display, write):
    in_editor(
        display,
        write("free_play.toml", 'tiles = "..."'),
        """
        press(key.KEY_2)
        screen.solver.toggle()
        screen.solver._asked[1].result()
        click_on_field("hint")
        assert "Look: hint" in frames()
        assert "No win found" in press(key.ESCAPE)
        """,
    )


def test_a_typed_value_that_is_refused_halfway_changes_nothing(display, write):
    level = """
        tiles = "*.."
        legend = { "*" = { prefab = "apple" } }
        [spawn]
    """
    in_editor(
        display,
        write("no_room_for_spawns.toml", level),
        """
        press(key.S)
        screen.project.toolbox.press((0, 0))
        screen.project.toolbox.release()
        frames()
        click_on_field("column")
        window.on_text("0.5")
        assert "This apple: column" in press(key.ENTER), "it stays open to say why"
        assert not screen.project.is_modified
        """,
    )


def test_the_map_stops_panning_when_the_d_pad_is_let_go(display, write):
    in_editor(
        display,
        write("long.toml", f'tiles = "{"." * 200}"'),
        """
        pads.on_connect(pad := Pad())
        for x in (1, 0):
            pads.on_dpad_motion(pad, Vector(x=x, y=0))
            frames(1)
        panned_to = screen.view.camera.x
        frames()
        assert screen.view.camera.x == panned_to > 100 * 30
        """,
    )


def test_a_rule_is_chosen_from_lists_and_a_dropped_picture_is_put_to_use(display, write, tmp_path):
    level = write("level.toml", 'tiles = "..D"\nlegend.D = { prefab = "door" }\n')
    (tmp_path / "downloads").mkdir()
    Image.new("RGB", (8, 8), "red").save(picture := tmp_path / "downloads" / "gem.png")
    in_editor(
        display,
        level,
        f"""
        press(key.KEY_5)
        click_on_field("Choose what sets it off")
        choose("time"), choose("2"), choose("open")
        assert "pick a cell" in choose("point")
        click_on_map(2, 0)
        window.on_file_drop(0, 0, [{str(picture)!r}])
        assert "Use it as" in frames()
        press(key.ENTER)
        click_on_map(1, 0)
        screen.filing.save()
        """,
    )
    table = tomllib.loads(level.read_text())
    assert table["when"] == [{"time": 2, "do": [{"open": "door 1"}]}]
    assert table["images"] == {"gem": "gem.png"} and (tmp_path / "gem.png").exists()
    assert table["legend"][table["tiles"][1]] == {"prefab": "gem"}


def test_enter_does_not_give_a_thing_the_tag_of_the_players(display, write):
    in_editor(
        display,
        write("untagged.toml", 'tiles = "*.."\nlegend = { "*" = { prefab = "apple" } }'),
        """
        press(key.S)
        screen.project.toolbox.press((0, 0))
        screen.project.toolbox.release()
        frames()
        click_on_field("tag")
        assert "players" not in frames()
        press(key.ENTER)
        window.on_text("prize")
        press(key.ENTER)
        assert 'tag = "prize"' in screen.project.document.text()
        """,
    )
