"""Random events for a window in this process: `python -m tests.view.monkey EVENTS SEED`."""

import random
import sys
from types import SimpleNamespace as Vector

import game.view  # noqa: F401 (it sets up pyglet, so it comes first)

# isort: split
from arcade import key

from game.editor.project import Project
from game.level.catalogue import find_level
from game.loading import load_level
from game.packs import build_pack, write_manifest
from game.util.folders import user_folder
from game.util.kernel import compile_kernels
from game.view.editor.palette import TOOL_KEYS
from game.view.editor.screen import EditorScreen
from game.view.screens.dropping import open_dropped
from game.view.screens.ending import EndingScreen
from game.view.screens.levels import LevelsScreen
from game.view.screens.lobby import LobbyScreen, PairScreen
from game.view.screens.mod_settings import ModSettingsScreen
from game.view.screens.mods import ModsScreen
from game.view.screens.play import PlayScreen
from game.view.screens.settings import SettingsScreen
from game.view.screens.title import TitleScreen
from game.view.window import GameWindow
from tests.view.scripting import leave_out_draw_calls

LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789 -é"
# Without F11, since full screen needs a window manager.
KEYS = [
    *map(ord, LETTERS),
    *[key.UP, key.DOWN, key.LEFT, key.RIGHT, key.ENTER, key.SPACE] * 5,
    *[key.ESCAPE, key.TAB, key.BACKSPACE, key.DELETE, key.HOME, key.END, key.PAGEUP, key.PAGEDOWN],
    *[key.F1, key.F2, key.F3, key.F4, key.F5, key.F6, key.COMMA, key.PERIOD, key.PLUS, key.LSHIFT],
]
MODIFIERS = [0] * 10 + [key.MOD_CTRL, key.MOD_SHIFT, key.MOD_CTRL | key.MOD_SHIFT]
BUTTONS = ["a", "b", "x", "y", "start", "back", "leftshoulder", "rightshoulder", "leftstick"]
STAY = 60  # events, after which it goes back to where it began
MOD = """
from dataclasses import dataclass
from game.api import body_of, setting
@dataclass
class Options:
    zoom: float = setting(1.0, "How close the view is.", low=1, high=3)
    is_loud: bool = True
def setup(mod):
    mod.add_settings(Options)
    mod.on_start(lambda world: world.ask(body_of(world), "Which?", ["This", "That"]))
"""
PAIR = '''
goal = { collect = 2 }
tiles = """
###########
#1..a..a.2#
#.........#
###########
"""
legend.1 = { prefab = "walker_form", player = 1, Morph = {} }
legend.2 = { prefab = "snake_form", player = 2, Morph = {} }
legend.a = { prefab = "apple" }
'''
STORY = """
size = [24, 14]
goal = { collect = 1 }
spawn = [
    { prefab = "walker_form", player = 1, at = [3, 3], Morph = {} },
    { prefab = "apple", at = [20, 10] },
    { prefab = "guard", at = [12, 7], tag = "guard" },
]
zone = [{ name = "hall", rect = [5, 2, 6, 6] }]
when = [{ entered = "hall", do = [{ say = "Hello" }, { tile = 1, at = [2, 2] }] }]
"""


class Pad:
    def open(self): ...
    def push_handlers(self, handlers): ...


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


class Monkey:
    def __init__(self, window, seed):
        self.window, self.chance, self.pads = window, random.Random(seed), [Pad(), Pad()]
        self.held = []  # for each key or button that is down, what lets it go

    def frames(self, count):
        for _ in range(count):
            self.window.on_update(self.chance.choice([1 / 60, 1 / 30, 0.1]))
        self.window.on_draw()

    def act(self):
        deeds = [self.key] * 10 + [self.click] * 5 + [self.button, self.stick] * 2
        deeds += [self.scroll, self.chance.choice([self.resize, self.plug, self.leave])]
        self.chance.choice(deeds)()
        if self.chance.random() < 0.5:
            self.frames(self.chance.choice([0, 1, 1, 4]))
        while self.held and self.chance.random() < 0.7:
            self.held.pop(self.chance.randrange(len(self.held)))()

    def place(self):
        return [self.chance.randrange(-10, side + 10) for side in self.window.get_size()]

    def key(self, symbol=None):
        window = self.window
        modifiers = 0 if symbol else self.chance.choice(MODIFIERS)
        symbol = symbol or self.chance.choice(KEYS)
        window.on_key_press(symbol, modifiers)
        if chr(symbol) in LETTERS and not modifiers:
            window.on_text(chr(symbol))
        self.held.append(lambda: window.on_key_release(symbol, 0))

    def click(self):
        window, at, button = self.window, self.place(), self.chance.choice([1, 1, 1, 2, 4])
        window.on_mouse_motion(*at, 0, 0)
        window.on_mouse_press(*at, button, 0)
        window.on_mouse_motion(*(to := self.chance.choice([at, self.place()])), 0, 0)
        self.held.append(lambda: window.on_mouse_release(*to, button, 0))

    def scroll(self):
        self.window.on_mouse_scroll(*self.place(), 0, self.chance.uniform(-4, 4))

    def button(self):
        pads, pressed = self.window.gamepads, map(self.chance.choice, (self.pads, BUTTONS))
        pads.on_button_press(*(pressed := tuple(pressed)))
        self.held.append(lambda: pads.on_button_release(*pressed))

    def stick(self):
        pads, pad = self.window.gamepads, self.chance.choice(self.pads)
        stick = self.chance.choice(["leftstick", "leftstick", "rightstick"])
        x, y = (self.chance.uniform(-1, 1) for _ in "xy")
        pads.on_stick_motion(pad, stick, Vector(x=x, y=y))
        pads.on_trigger_motion(pad, "righttrigger", self.chance.random())
        self.held.append(lambda: pads.on_stick_motion(pad, stick, Vector(x=0, y=0)))

    def plug(self):
        pads, pad = self.window.gamepads, self.chance.choice(self.pads)
        (pads.on_disconnect if pad in pads.slots else pads.on_connect)(pad)

    def resize(self):
        if self.window.fullscreen:  # chosen in the settings
            self.window.toggle_full_screen()
        self.window.set_size(*self.chance.choice([(640, 480), (960, 400), (500, 700), (850, 480)]))
        self.window.dispatch_events()

    def leave(self):
        self.window.on_deactivate()


def starts(window, monkey):
    """Ways to each screen, by name."""
    home = user_folder()
    mod = write(home / "mods" / "asks.py", MOD)
    pair, story = write(home / "pair.toml", PAIR), write(home / "levels" / "story.toml", STORY)
    write(home / "gift" / "one.toml", STORY)
    write_manifest(home / "gift", "A gift", "A friend", ["one.toml"])
    build_pack(home / "gift", home / "gift.zip")
    arenas = [find_level(name) for name in ("shoot_out", "sumo", "last_alive")]

    def play(level, *mods):
        window.push(PlayScreen(window, load_level(level, mods)))

    def cup():
        window.push(lobby := LobbyScreen(window, arenas[0], arenas[1:]))
        lobby._rounds = 3
        monkey.key(key.ENTER)

    def race():
        open_dropped(window, find_level("classic/car").with_suffix(".replay"))
        monkey.key(key.ENTER)

    def watch():
        open_dropped(window, find_level("classic/car").with_suffix(".replay"))
        monkey.key(key.DOWN)
        monkey.key(key.ENTER)

    def rewind():
        play(story)
        monkey.key(key.RIGHT)
        monkey.frames(20)
        window.screens[-1].start_rewinding()

    def edit():
        window.push(EditorScreen(window, Project.open(story)))
        monkey.frames(1)
        monkey.key(ord(monkey.chance.choice("12345")))
        monkey.key(ord(monkey.chance.choice(list(TOOL_KEYS.values())).lower()))

    return {
        "title": lambda: None,
        "levels": lambda: window.push(LevelsScreen(window)),
        "settings": lambda: window.push(SettingsScreen(window)),
        "mods": lambda: window.push(ModsScreen(window)),
        "mod settings": lambda: window.push(ModSettingsScreen(window, mod.stem)),
        "question": lambda: play(story, mod.stem),
        "endless": lambda: play(find_level("endless/endless")),
        "ending": lambda: window.push(EndingScreen(window)),
        "lobby": lambda: window.push(LobbyScreen(window, arenas[0], arenas[1:])),
        "lobby for two": lambda: window.push(PairScreen(window, pair)),
        "cup": cup,
        "race": race,
        "watch": watch,
        "install": lambda: open_dropped(window, home / "gift.zip"),
        "rewinding": rewind,
        **{f"editor {number}": edit for number in range(3)},
    }


def main(events, seed):
    window = GameWindow()
    leave_out_draw_calls()
    window.on_close = lambda: None  # or Quit would end the test
    window.open_file = lambda path: open_dropped(window, path)
    window.push(TitleScreen(window))
    window.on_draw()
    compile_kernels()
    monkey = Monkey(window, seed)
    window.gamepads.on_connect(monkey.pads[0])
    for name, start in starts(window, monkey).items():
        print(name, flush=True)
        for number in range(events):
            if number % STAY == 0 or (len(window.screens) == 1 and name != "title"):
                while len(window.screens) > 1:
                    window.pop()
                start()
            monkey.act()
            # A level's screen lives through an error, and keeps it.
            if world := getattr(window.screens[-1], "world", None):
                assert not world.guard.faults, world.guard.faults[0]
    GameWindow.on_close(window)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
