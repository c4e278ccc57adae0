"""The mouse, the sticks and choices, in a window. Gamepads are stood in for."""

import textwrap

from tests.modding.test_questions import SHOP
from tests.view.scripting import in_window

HELPERS = """
import arcade
from math import cos, sin
from game.api import Fired, Heading, Position, body_of, heading_of, turn_between
from game.testing import play
from tests.maps import field

def start(tiles, more="", **options):
    window.push(screen := PlayScreen(window, play(tiles, more, **options).loaded))
    frames()
    return screen

def in_window(x, y):
    return x * window.width / window.ui.width, window.height * (1 - y / window.ui.height)

def on_map(x, y):
    return in_window(*screen.run.scene.camera.to_canvas(x, y))

def click(place, button=arcade.MOUSE_BUTTON_LEFT):
    window.on_mouse_press(*place, button, 0)
    window.on_mouse_release(*place, button, 0)

def tap_key(symbol):
    window.on_key_press(symbol, 0)
    window.on_key_release(symbol, 0)

def words(player=1):
    screen.run.tick()
    return screen.world.commands[player].words
"""


def run(display, script):
    in_window(display, HELPERS + textwrap.dedent(script))


def test_the_mouse_aims_only_what_it_fires_and_leaves_a_small_recording(display):
    run(
        display,
        """
        screen = start(field(121), "view_height = 400", body="gunship")
        window.on_mouse_motion(*on_map(1700, 1750), 0, 0)
        tap_key(arcade.key.SPACE)
        assert words() == ["fire"] and words() == []
        click(on_map(1700, 1750))
        assert words() == ["point(1700,1750)", "fire"] and words() == []

        window.on_key_press(arcade.key.D, 0)
        window.on_mouse_press(*on_map(1700, 1750), arcade.MOUSE_BUTTON_LEFT, 0)
        world, shots = screen.world, 0
        for tick in range(300):
            at, bearing = world.get(body_of(world), Position), tick / 20
            target = at.x + 99 * cos(bearing), at.y + 99 * sin(bearing)
            window.on_mouse_motion(*on_map(*target), 0, 0)
            screen.run.tick()
            for fired in world.events(Fired):
                wanted, shots = heading_of(cos(bearing), sin(bearing)), shots + 1
                assert abs(turn_between(world.get(fired.shot, Heading).degrees, wanted)) < 0.5
        assert shots > 15 and len(screen.session.replay().runs) < 80

        two = 'view_height = 400\\nspawn = [{ prefab = "gunship", player = 2, at = [5, 5] }]'
        screen = start(field(121), two, body="gunship")
        assert screen.run.scene.camera.box.width < window.ui.width / 2
        click(on_map(1850, 1800))
        assert words() == ["point(1850,1800)", "fire"] and not screen.world.commands[2]
        """,
    )


def test_a_mod_gets_mouse_buttons_and_a_pointer_that_only_hovers(display, write):
    mod = """
        from game.api import body_of
        def setup(mod):
            mod.add_action("build", key="MOUSE_LEFT")
            mod.add_action("sell", key="mouse_right")
            mod.add_system(lambda world: world.tick > 1 and world.pointer(body_of(world)))
    """
    run(
        display,
        f"""
        screen = start(field(9), mods=[{str(write("towers.py", mod))!r}])
        click(on_map(40, 50))
        assert words() == ["point(40,50)", "build"] and screen.run.wants_to_start
        click(on_map(60, 70), arcade.MOUSE_BUTTON_RIGHT)
        assert words() == ["point(60,70)", "sell"]
        assert words() == [] and words() == ["point(60,70)"]
        """,
    )


def test_sticks_and_triggers_steer_by_degrees_and_the_right_stick_aims(display):
    run(
        display,
        """
        pads.on_connect(pad := Pad())
        screen = start(field(), body="gunship")
        pads.on_stick_motion(pad, "rightstick", Vector(x=0.1, y=0.2))
        pads.on_stick_motion(pad, "leftstick", Vector(x=0.2, y=-0.1))
        assert words() == [], "at rest"
        pads.on_stick_motion(pad, "rightstick", Vector(x=0, y=1))
        pads.on_button_press(pad, "rightshoulder")
        assert words() == ["point(315,165)", "fire"]
        pads.on_stick_motion(pad, "rightstick", Vector(x=0, y=0))
        pads.on_stick_motion(pad, "leftstick", Vector(x=0.6, y=0))
        assert words() == ["stick(0.5,0)", "fire"]
        pads.on_button_release(pad, "rightshoulder")
        pads.on_stick_motion(pad, "leftstick", Vector(x=-0.95, y=-0.2))
        pads.on_trigger_motion(pad, "righttrigger", 0.6)
        assert words() == ["stick(-1,-0.6)"]

        pads.on_trigger_motion(pad, "righttrigger", 0)
        screen = start(field(), "tick_rate = 8", body="classic_snake8")
        for y in (1, 0):
            pads.on_stick_motion(pad, "leftstick", Vector(x=0, y=y))
        assert words() == ["up"], "a flick between two ticks counts on a grid"
        """,
    )


def test_the_level_waits_for_a_choice_by_keys_mouse_or_pad(display, write):
    run(
        display,
        f"""
        mods = [{str(write("shop.py", SHOP))!r}]
        screen = start(field(9), mods=mods)

        def ask():
            tap_key(arcade.key.SPACE)
            assert "choosing" in frames()
            tick = screen.world.tick
            tap_key(arcade.key.SPACE)
            assert "choosing" in frames(30) and screen.world.tick == tick, "a stray press"

        ask()
        tap_key(arcade.key.S), tap_key(arcade.key.SPACE)
        assert "score 10 - playing" in frames()
        ask()
        tap_key(arcade.key.ESCAPE)
        assert "paused" in frames()
        tap_key(arcade.key.ESCAPE)
        assert "choosing" in frames(30)
        click(in_window(*screen._choice.menu._shown[2].centre))
        assert "score 110 - playing" in frames()
        ask()
        tap_key(arcade.key.KEY_2)
        assert "score 120 - playing" in frames()
        ask()
        pads.on_connect(pad := Pad())
        pads.on_dpad_motion(pad, Vector(x=0, y=1))
        assert "score 220 - playing" in tap(pad, "a")
        answers = [each[1].answer for each in screen.session.replay() if each]
        assert list(filter(None, answers)) == [1, 2, 1, 2]

        pads.on_disconnect(pad)
        screen = start("@..B", 'legend.B = {{ prefab = "walker", player = 2 }}', mods=mods)
        tap_key(arcade.key.ENTER), frames(70)
        ask()
        tap_key(arcade.key.DOWN), tap_key(arcade.key.PERIOD)
        assert "choosing" in frames(), "the keys of player 2"
        """,
    )


def test_a_real_click_starts_the_level_and_shoots_what_it_points_at(desktop, write):
    level = """
        tiles = '''
        .......
        ...t...
        @......
        '''
        legend = { "@" = { prefab = "gunship", player = 1 }, t = { prefab = "target" } }
        goal = { destroy = 1 }
    """
    desktop.start("play", write("range.toml", level))
    desktop.wait_for("ready")
    desktop.point(640, 380)
    desktop.xdotool("mousedown", 1)
    try:
        desktop.wait_for("won")
    finally:
        desktop.xdotool("mouseup", 1)
