"""Gamepads, stood in for by objects that send pyglet's events."""

from tests.view.scripting import in_window


def test_a_gamepad_works_the_menus_plays_and_may_be_unplugged(display):
    in_window(
        display,
        """
        pad = Pad()
        pads.on_connect(pad)
        assert "Levels" in tap(pad, "a")
        assert "ready" in tap(pad, "a")
        window.swap(screen := PlayScreen(window, load_level(find_level("manor"))))
        pads.on_stick_motion(pad, "leftstick", Vector(x=0.2, y=-0.1))
        assert "ready" in frames(), "a resting stick is no press"
        pads.on_stick_motion(pad, "leftstick", Vector(x=0.9, y=0.1))
        assert "playing" in frames() and vitals_of(screen.world, 1).speed > 0
        pads.on_disconnect(pad)
        assert "paused" in frames()
        pads.on_connect(pad := Pad())
        assert "playing" in tap(pad, "start") and vitals_of(screen.world, 1).speed == 0
        pads.on_dpad_motion(pad, Vector(x=0, y=-1))
        frames()
        assert vitals_of(screen.world, 1).heading == 90
        """,
    )


def test_keys_and_a_gamepad_steer_different_players_on_a_split_screen(display):
    in_window(
        display,
        """
        import arcade
        pads.on_connect(pad := Pad())
        source = with_lineup(Source(find_level("grand_prix")), ["walker"] * 4)
        window.push(screen := PlayScreen(window, load_level(source)))
        window.on_key_press(arcade.key.S, 0)
        window.on_key_press(arcade.key.LEFT, 0)
        pads.on_dpad_motion(pad, Vector(x=0, y=1))
        assert "countdown" in frames()
        assert "playing" in frames(60)
        assert [vitals_of(screen.world, n).heading for n in (1, 2, 3, 4)] == [90, 180, 0, 270]
        assert screen.run.scene.camera.box.width < window.ui.width / 2
        """,
    )


def test_the_map_has_no_seams_at_any_zoom(display):
    in_window(
        display,
        """
        import numpy as np
        from pathlib import Path
        from game.view.render.capture import capture
        walls = "tiles = '''" + ("~" * 61 + "\\\\n") * 41 + "'''\\\\nview_height = {}"
        for view_height in (97, 333, 540, 707):
            level = Source(Path("wax.toml"), walls.replace("\\\\n", chr(10)).format(view_height))
            window.push(PlayScreen(window, load_level(level)))
            pixels = np.array(capture(window, window.screens[-1].draw, (2560, 1440)))[::-1]
            top_right = pixels[700:1000, 1500:].astype(int)
            assert (top_right[..., 0] > top_right[..., 2] + 15).all(), view_height
        """,
        paints=True,
    )


def test_a_click_between_an_update_and_its_frame_lands(display):
    in_window(
        display,
        """
        from game.view.screens.lobby import LobbyScreen
        window.push(lobby := LobbyScreen(window, find_level("shoot_out")))
        frames()
        start = lobby.menu._shown[0].centre
        window.on_update(1 / 60)
        lobby.click(*start, 1)
        assert "ready" in frames()
        """,
    )


def test_a_level_that_ends_while_stepped_shows_its_result(display):
    in_window(
        display,
        """
        import arcade
        from pathlib import Path
        level = Source(Path("brief.toml"), "tiles = '...'\\ngoal.survive = 0.01")
        window.push(screen := PlayScreen(window, load_level(level)))
        window.on_key_press(arcade.key.F3, 0)
        assert "won" in frames(30) and screen._shows_dialog
        """,
    )


def test_a_best_run_that_cannot_be_played_leaves_out_only_the_ghost(display):
    in_window(
        display,
        """
        from game.replay.file import Replay
        from game.profile.records import Records
        loaded = load_level(find_level("car"))
        damaged = Replay([(3, {1: ("uo",)})], status="won")
        Records.of(loaded).add(damaged)
        window.push(PlayScreen(window, loaded))
        assert "ready" in frames()
        """,
    )


def test_full_screen_comes_and_goes_and_is_remembered(display):
    in_window(
        display,
        """
        import arcade
        from game.profile.settings import load_settings
        for wanted in (True, False):
            window.on_key_press(arcade.key.F11, 0)
            window.on_mouse_motion(5, 5, 0, 0)
            frames()
            assert window.fullscreen == load_settings()[0].full_screen == wanted
        """,
    )


def test_keys_and_buttons_change_form_and_only_the_last_one_pressed_counts(display, write):
    level = write(
        "forms.toml",
        'size = [9, 9]\n[[spawn]]\nprefab = "walker_form"\nat = [4, 4]\nplayer = 1\nMorph = {}',
    )
    in_window(
        display,
        f"""
        from arcade import key
        window.push(screen := PlayScreen(window, load_level(find_level({str(level)!r}))))
        window.on_key_press(key.KEY_1, 0)
        window.on_key_press(key.KEY_2, 0)
        window.on_key_press(key.Q, 0)
        assert "playing" in frames() and held_in(screen) == {{1: ("morph(2)", "special()")}}
        window.on_key_release(key.KEY_2, 0)
        window.on_key_release(key.Q, 0)
        assert held_in(screen) == {{}}
        pads.on_connect(pad := Pad())
        pads.on_trigger_motion(pad, "righttrigger", 1.0)
        frames()
        assert held_in(screen) == {{1: ("morph(4)",)}}
        """,
    )
