"""Keys in the window: four at a keyboard, rebinding, and slips."""

import json

from tests.view.scripting import in_window


def test_four_players_never_disturb_each_other_with_shift_or_numlock(display):
    """With real keys, by their codes, so that the X server names them."""
    in_window(
        display,
        """
        import subprocess, time
        SHIFT, NUMLOCK, ARROW_UP, PAD_8, PAD_5, PAD_0 = 62, 77, 111, 80, 84, 90
        W, L, DOT = 25, 46, 60
        source = with_lineup(Source(find_level("grand_prix")), ["gunship"] * 4)
        window.push(screen := PlayScreen(window, load_level(source)))

        def check(keys, wanted):
            subprocess.run(["xdotool", *keys.split()], check=True)
            deadline, held = time.monotonic() + 20, None
            while held != wanted:
                assert time.monotonic() < deadline, (keys, held)
                time.sleep(0.05)
                window.dispatch_events()
                held = held_in(screen)

        check("mousemove 9 9", {})
        for _ in ("off", "on"):
            check(f"keydown {PAD_8}", {4: ("up",)})
            check(f"keydown {SHIFT}", {2: ("fire",), 4: ("up",)})
            check(f"keyup {PAD_8} keydown {PAD_5}", {2: ("fire",), 4: ("down",)})
            check(
                f"keydown {W} {L} {ARROW_UP} {PAD_0} {DOT} keyup {SHIFT}",
                {1: ("up",), 2: ("fire", "up"), 3: ("right",), 4: ("down", "fire")},
            )
            check(f"key {NUMLOCK} keyup {W} {L} {ARROW_UP} {PAD_0} {DOT} {PAD_5}", {})
        """,
    )


def test_rebinding_asks_before_it_takes_a_key_and_the_pause_menu_still_works(desktop, home):
    def stored():
        path = home / "settings.json"
        return json.loads(path.read_text()).get("keys") if path.exists() else None

    desktop.start()
    desktop.press("Up", "Up", "Return", "Return")
    desktop.wait_for("Keys")
    desktop.press(*["Down"] * 5, "Return", "r", "Escape")  # fire: asked, and left alone
    desktop.press(*["Down"] * 6, "Return", "F1", "Return")  # restart: refused, and then Enter
    desktop.wait_until(lambda: stored() == {"restart": ["RETURN"]})
    desktop.press(*["Up"] * 6, "Return", "i", "i")
    desktop.wait_until(
        lambda: stored() == {"restart": ["RETURN"], "fire": ["I"], "3:up": ["SPACE"]}
    )
    desktop.kill()
    desktop.start("play", "manor")
    desktop.wait_for("ready")
    desktop.press("Down")
    desktop.wait_for("playing")
    desktop.press("Escape")
    desktop.wait_for("paused")
    desktop.press("Down", "Down", "Return")
    desktop.wait_for("Settings")


def test_a_slip_costs_nothing_and_menus_work_whatever_is_bound(display):
    in_window(
        display,
        """
        from pathlib import Path
        from arcade import key
        from game.replay.file import Replay
        from game.view.screens.watch import WatchScreen

        def press(*symbols):
            for symbol in symbols:
                window.on_key_press(symbol, 0)
                window.on_key_release(symbol, 0)
                caption = frames()
            return caption

        pads.on_connect(pad := Pad())
        brief = load_level(Source(Path("brief.toml"), "tiles = '...'\\ngoal.survive = 0.01"))
        window.push(screen := PlayScreen(window, brief))
        assert "won" in press(key.SPACE)
        for _ in range(4):  # 1.2 s of hands that are still playing
            press(key.W, key.Q)
            assert "won" in tap(pad, "a")
        assert screen._dialog.menu.index == 0
        frames(15)
        assert "won" in press(key.Q) and "ready" in tap(pad, "a")

        source = with_lineup(Source(find_level("grand_prix")), ["car"] * 2 + ["car:easy"] * 2)
        window.swap(screen := PlayScreen(window, load_level(source)))
        press(key.W)
        assert "playing" in frames(60)
        assert "paused" in press(key.R, key.UP, key.Q) and screen.world.tick
        assert "paused" in tap(pad, "a") and screen._dialog.menu.index == 0
        assert "ready" in press(key.R)

        window.settings.keys = {"restart": ["DOWN"], "pause": ["UP"]}
        window.settings.buttons = {"restart": ["a"], "pause": ["down"]}
        window.swap(screen := PlayScreen(window, load_level(find_level("manor"))))
        assert "paused" in press(key.W, key.ESCAPE, key.DOWN, key.UP, key.NUM_DOWN, key.Q)
        assert "paused" in tap(pad, "down") and screen._dialog.menu.selected.label == "Settings"
        assert "Settings" in tap(pad, "a")

        window.swap(WatchScreen(window, brief, Replay([(3, {})])))
        assert "Replay" in press(key.Q) and window.screens
        """,
    )
