"""What differs between systems. Windows and macOS are stood in for by the events that pyglet's
source gives there, sent to their own window classes on X11."""

import pytest

from game.view.input.wheel import Wheel
from tests.view.scripting import in_window
from tests.view.test_window import last_run

AS_WINDOWS = """
    from game.view import desktop
    from game.view.desktop.windows import WindowsWindow as System
    from pyglet.window.xlib import XlibWindow
    passed_on = []

    def create(window, create=XlibWindow._create):
        create(window)
        for message in (0x100, 0x101, 0x104, 0x105):
            window._event_handlers[message] = lambda *message: passed_on.append(message)

    XlibWindow._create, XlibWindow._get_modifiers = create, lambda window, flags: 0
    XlibWindow.set_vsync = lambda window, vsync: window.context.set_vsync(False)
    desktop.SystemWindow = System
"""
AS_MACOS = """
    import sys
    from unittest.mock import Mock
    import pyglet.libs
    from game.view import desktop
    from game.view.desktop.macos import MacWindow
    cocoa, delegate = Mock(), {}
    cocoa._AppDelegate_Implementation._AppDelegate.method = (
        lambda encoding: lambda method: delegate.update({(method.__name__, encoding): method})
    )
    sys.modules["pyglet.app.cocoa"] = cocoa
    sys.modules["pyglet.libs.darwin"] = darwin = type(sys)("pyglet.libs.darwin")
    darwin.__path__ = [pyglet.libs.__path__[0] + "/darwin"]
    sys.modules["pyglet.libs.darwin.cocoapy"] = Mock(NSUIntegerEncoding=b"L")
    desktop.SystemWindow = MacWindow
"""


@pytest.mark.parametrize(
    ("turns", "steps"), [([0.4] * 50, 20), ([-0.1] * 10, -1), ([3], 3), ([0.9, -1], -1)]
)
def test_fractions_of_a_notch_add_up(turns, steps):
    wheel = Wheel()
    assert sum(map(wheel.turn, turns)) == steps


def test_a_trackpad_scrolls_every_screen_as_a_wheel_does(display):
    in_window(
        display,
        """
        from arcade import key
        from game.editor.project import Project
        from game.view.editor.screen import EditorScreen
        from game.view.screens.levels import LevelsScreen

        def two_notches_down(x=640):
            frames(1)
            for _ in range(5):
                window.on_mouse_scroll(x, 360, 0, -0.4)

        two_notches_down()
        assert window.screens[-1].menu.index == 2
        window.push(levels := LevelsScreen(window))
        two_notches_down()
        assert round(levels._grid._scrolled) == 220
        window.push(play := PlayScreen(window, load_level(find_level("manor"))))
        play.press(key.ESCAPE, 0)
        two_notches_down()
        assert play._dialog.menu.index == 2
        play.press(key.F1, 0)
        two_notches_down()
        assert play._inspector._scrolled == 6

        window.push(editor := EditorScreen(window, Project.open(find_level("manor"))))
        frames(1)
        camera = editor.view.camera
        zoom, under_pointer = camera.zoom, camera.to_map(500, 360)
        two_notches_down(500)
        assert round(zoom / camera.zoom, 6) == 1.25**2
        assert abs(camera.to_map(500, 360)[0] - under_pointer[0]) < 0.01
        two_notches_down(50)
        assert round(editor.palette.scroller._offset) == 104
        editor.find_ink()
        two_notches_down()
        assert editor._popups.open.index == 2 * 8, "two rows down"
        """,
    )


def test_on_windows_the_keypad_the_wheel_and_vsync_are_put_right(display):
    script = """
        assert window.context._vsync
        source = with_lineup(Source(find_level("grand_prix")), ["walker"] * 4)
        window.push(screen := PlayScreen(window, load_level(source)))

        def held_after(message, code, flags):
            window._event_handlers[message](message, code, flags)
            window.dispatch_events()
            return held_in(screen)

        DOWN, UP, VK_UP, EXTENDED = 0x100, 0x101, 0x26, 1 << 24
        assert held_after(DOWN, VK_UP, 0) == {4: ("up",)}
        assert held_after(UP, VK_UP, 3 << 30) == {}
        held_after(DOWN, VK_UP, EXTENDED)
        assert passed_on == [(DOWN, VK_UP, EXTENDED)]
        window._dpi = 144
        assert window.read_wheel(900, 300, 1) == (600, 200, 1)
    """
    in_window(display, script, before=AS_WINDOWS)


def test_on_macos_the_wheel_other_alphabets_and_cmd_q_are_put_right(display, home):
    script = """
        from arcade import key
        from game.editor.project import Project
        from game.view.editor.screen import EditorScreen

        retina = Mock(width=1440, height=900, get_scale=lambda: 2)
        assert window._first_size(retina) == (1280, 720)
        window.on_mouse_scroll(9, 9, 0, 1)  # pyglet's, for a turn down the page
        assert window.screens[-1].menu.index == 1
        event = cocoa.NSApplication.sharedApplication().currentEvent()
        for code in (0x29, 0x01):  # Ж and Ы, where a US keyboard has ; and S
            event.keyCode.return_value = code
            window.on_key_press(None, 0)
            window.on_key_release(None, 0)
        assert window.screens[-1].menu.index == 2

        def may_terminate():
            return delegate["applicationShouldTerminate_", b"L@"](None, None)

        window.push(PlayScreen(window, load_level(find_level("manor"))))
        window.on_key_press(key.DOWN, 0)
        assert "playing" in frames()
        window.push(editor := EditorScreen(window, Project.open(find_level("car"))))
        frames()
        editor.press(key.A, key.MOD_COMMAND)
        editor.press(key.DELETE, 0)
        assert may_terminate() == 0 and "Save first?" in frames()
        window.pop()
        assert may_terminate() == 1
    """
    in_window(display, script, before=AS_MACOS)
    assert last_run(home).runs[0][1][1].words == ["down"]


@pytest.mark.parametrize(("told", "rate"), [(144, 144), (59, 59.94), (0, 60)])
def test_there_is_one_frame_a_refresh_and_the_loop_sleeps_without_vsync(display, told, rate):
    """pyglet's own scheduler, on a simulated clock and screen."""
    before = f"""
        import pyglet
        from unittest.mock import Mock
        type(pyglet.display.get_display().get_screens()[0]).get_mode = lambda _: Mock(rate={told})
        now = 0.0
        pyglet.clock.set_default(clock := pyglet.clock.Clock(lambda: now))
    """
    script = f"""
        def draw(seconds):
            global now
            now += 0.002
            shown.append(refresh := int(now * {rate}) + 1)
            if has_vsync:
                now = refresh / {rate}

        window.screens.clear()
        window.draw = draw
        for has_vsync in (True, False):
            shown, slept, end = [], 0.0, now + 10
            while now < end:
                clock.tick()
                sleep = clock.get_sleep_time(True)
                now, slept = now + sleep + 0.0001, slept + sleep
            if has_vsync:
                assert shown == list(range(shown[0], shown[-1] + 1))
            assert {rate} - 0.3 <= len(shown) / 10 < {rate} * 1.06
        assert slept > 6.5
    """
    in_window(display, script, before=before)
