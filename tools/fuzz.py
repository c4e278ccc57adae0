"""Feed one of our readers mangled files: `python -m tools.fuzz READER [SECONDS] [SEED]`.

Every input must give a result or a GameError. Any other is kept in the folder that is printed.
"""

import base64
import contextlib
import io
import json
import os
import random
import re
import signal
import sys
import tempfile
import time
import tomllib
import traceback
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from game.cli.simulation import Simulation
from game.lint import lint
from game.loading import load_level
from game.modding.loading import LoadedMods
from game.profile.progress import Progress
from game.profile.settings import load_settings
from game.replay.file import read_replay
from game.replay.origin import level_for
from game.report import state_of
from game.util.errors import GameError
from game.util.folders import ASSETS, SHIPPED_LEVELS
from game.util.kernel import compile_kernels

assert sys.platform != "win32", "only Unix has a timer of processor time, which finds the hangs"

LONGEST = 20.0  # s of processor time on one input, beyond which it counts as a hang
ODD_VALUES = (
    (
        "0 -1 1 2 3 0.5 1e-9 1e9 1e6 9999999 99999999999999999999 1e999 nan -inf true false null "
        '"" "a" "car" "apple" "\\u0000" "../" [] [[]] [1,2] [[1,2],[3,4]] {} {a=1} 1979-05-27 ²'
    )
    .encode()
    .split()
)
MARKS = [bytes([mark]) for mark in b"[]{}=,.;:\"'#\n\r\t \\-\x00\xff"] + [b"'''", b"\xef\xbb\xbf"]
VALUE = re.compile(rb'-?[\d.]+|"[^"\n]*"|true|false|\{[^{}\n]*\}')
WORD = re.compile(rb"[A-Za-z_]{2,}")
ARRAYS = [
    b"3,3,3\n3,0,2\n3,-1,3\n",
    b"Cave\n3 2\n1;0;1;\n0;2;1;\n",
    b"###\n#.~\n###\n",
    b"0\t1\n3\t2\n",
    b"[[3, 3], [0, 2]]",
    b'{"width": 2, "height": 2, "data": [0, 3, 2, 1]}',
    b"0130\n2201\n",
    b"int map[2][2] = { {1, 0}, // top\n {0, 3} };",
]
TILED = [
    b"""<map width="3" height="2" tilewidth="16" tileheight="16" backgroundcolor="#102030">
<properties><property name="goal.reach" type="bool" value="true"/>
<property name="tile_size" value="32"/><property name="classes.Bat" value="chaser"/>
<property name="prefabs.bat" value="{extends='guard'}"/><property name="when" value="[{time=1}]"/>
</properties><tileset firstgid="1" tilewidth="8" tileheight="16" tilerendersize="grid">
<image source="%s"/><tileoffset x="1" y="2"/>
<tile id="0" type="apple"><properties><property name="damage" value="2"/></properties>
<animation><frame tileid="1" duration="50"/><frame tileid="2" duration="9"/></animation></tile>
</tileset><group offsetx="2" opacity="0.5" tintcolor="#80ff0000" parallaxx="0.5">
<layer name="a"><data encoding="csv">1,2,0,3,2147483649,1</data></layer></group><objectgroup>
<object id="1" type="door" name="east" x="16" y="0" width="16" height="32" rotation="90"/>
<object id="2" type="guard" x="8" y="8"><polyline points="0,0 16,0"/></object>
<object id="3" gid="1" x="8" y="24" width="8" height="8"/><object gid="2" x="1" y="9"/>
<object id="4" name="hall" x="0" y="0" width="20" height="20"/><object type="Bat"/>
<object id="5" type="switch"><properties><property name="Switch.name" type="object" value="1"/>
<property name="Sprite" type="class"><properties>
<property name="tint" type="color" value="#ff00ff00"/></properties></property>
<property name="path" type="object" value="2"/></properties></object>
</objectgroup></map>"""
    % os.fsencode(ASSETS / "images" / "apple.png"),
    b"""{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "infinite": true,
"properties": [{"name": "goal", "type": "class", "value": {"collect": 1}}], "layers": [
{"type": "tilelayer", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 0]}]},
{"type": "imagelayer", "image": "a.png", "repeatx": true}, {"type": "objectgroup", "objects": [
{"id": 1, "type": "exit", "polygon": [{"x": 0, "y": 0}, {"x": 40, "y": 9}], "properties": [
{"name": "Patrol.waypoints", "value": "[[1, 1]]"}, {"name": "prefab", "value": "rock"}]}]}]}""",
]
SETTINGS = [
    b'{"format": 1, "mods": ["a"], "keys": {"up": ["Z"]}, "game_speed": 80, "show_ghost": true}',
    b'{"format": 1, "medals": {"classic/car": 3}}',
]
ROOT = Path(__file__).resolve().parent.parent
RECIPES = re.findall(rb"```toml\n(.*?)```", (ROOT / "docs" / "recipes.md").read_bytes(), re.DOTALL)
RULES = [(ROOT / "tests" / "rules" / "all_words.toml").read_bytes()] * 3
RULES += [each for each in RECIPES if each.startswith(b"name") and b"[[when]]" in each]
PLAY_LINE = re.compile(rb"^play = (.*)", re.MULTILINE)
COMMANDS = b"9 stick(0.5,-1) point(120,45) fire\n1 morph(2) special\n1 choose(1)\n9 right 2:up\n"


def play_level(path: Path, ticks: int = 4) -> None:
    loaded = load_level(path)
    lint(loaded.level, loaded.mods.registry)
    world = loaded.new_world()
    for _ in range(ticks):
        world.step({1: ("fire", "right", "up")})
    world.restore(world.save())
    world.digest()


def read_inputs(path: Path) -> None:
    replay = read_replay(path)
    replay.check_actions(LoadedMods().registry.actions)
    if replay.play:
        level_for(replay).new_world(replay.seed).step()


def play_recording(path: Path) -> None:
    """The level on its play line is plain JSON until now, so that mangling gets inside it."""
    packed = PLAY_LINE.sub(
        lambda line: b"play = " + base64.b64encode(zlib.compress(line[1])), path.read_bytes()
    )
    path.write_bytes(packed)
    simulation = Simulation(str(path), (), None, None)
    for _ in islice(simulation.play(None), 20):
        pass
    json.dumps(state_of(simulation.world))


def recordings() -> list[bytes]:
    tables = [json.dumps({"level": tomllib.loads(each.decode())}).encode() for each in RULES]
    own = [b"format = 2\nlevel = a\nseed = 7\nplay = %s\n%s" % (each, COMMANDS) for each in tables]
    return own + [
        PLAY_LINE.sub(lambda line: b"play = " + zlib.decompress(base64.b64decode(line[1])), text)
        for path in sorted(SHIPPED_LEVELS.glob("*/*.replay"))[::8]
        for text in [b"\n".join(path.read_bytes().split(b"\n")[:40])]
    ]


def read_profile(path: Path) -> None:
    for name, load in (("settings", load_settings), ("progress", Progress)):
        path.with_name(f"{name}.json").write_bytes(path.read_bytes())
        load()
    for aside in path.parent.glob("*-*.json"):
        aside.unlink()


def shipped(pattern: str) -> list[bytes]:
    return [path.read_bytes()[:6000] for path in sorted(SHIPPED_LEVELS.glob(pattern))]


READERS: dict[str, tuple[Callable[[Path], None], list[str], list[bytes]]] = {
    "levels": (play_level, [".toml"], shipped("*/*.toml")),
    "arrays": (play_level, [".csv", ".txt", ".json"], ARRAYS),
    "tiled": (play_level, [".tmx"], TILED),
    "replays": (read_inputs, [".replay"], [b"seed = 7\n3 up 2:left\n", *shipped("*/*.replay")]),
    "rules": (lambda path: play_level(path, ticks=20), [".toml"], RULES),
    "recordings": (play_recording, [".replay"], recordings()),
    "settings": (read_profile, [".data"], SETTINGS),
}


def mangle(data: bytes, samples: list[bytes], chance: random.Random) -> bytes:
    other, at, roll = chance.choice(samples), chance.randint(0, len(data)), chance.random()
    if roll < 0.6:
        pattern = VALUE if roll < 0.45 else WORD
        found = list(pattern.finditer(data))
        choices = ODD_VALUES if roll < 0.35 else pattern.findall(other)
        if found and choices:
            start, end = chance.choice(found).span()
            return data[:start] + chance.choice(choices) + data[end:]
    if roll < 0.8:
        lines = data.split(b"\n")
        place = chance.randrange(len(lines))
        lines[place : place + chance.randint(0, 1)] = [chance.choice(other.split(b"\n"))]
        return b"\n".join(lines)
    if roll < 0.93:
        return data[:at] + chance.choice(MARKS) * chance.choice([1, 1, 1, 3000]) + data[at:]
    return data[:at] + data[at + chance.choice([1, 5, 10_000]) :]


def _hang(*_: object) -> None:
    raise KeyboardInterrupt("it hangs")


def main(reader: str, seconds: str = "600", seed: str = "0") -> int:
    read, suffixes, samples = READERS[reader]
    chance, folder = random.Random(int(seed)), Path(tempfile.mkdtemp(prefix=f"fuzz-{reader}-"))
    os.environ["SIDEWINDER_HOME"] = str(folder)
    compile_kernels()
    signal.signal(signal.SIGPROF, _hang)
    deadline, tried, refused, findings = time.monotonic() + float(seconds), 0, 0, set[str]()
    while time.monotonic() < deadline:
        data, path = chance.choice(samples), folder / f"input{chance.choice(suffixes)}"
        for _ in range(chance.choice([1, 1, 2, 4])):
            data = mangle(data, samples, chance)
        path.write_bytes(data)
        tried += 1
        signal.setitimer(signal.ITIMER_PROF, LONGEST)
        try:
            with contextlib.redirect_stderr(io.StringIO()):
                read(path)
        except GameError:
            refused += 1
        except (Exception, KeyboardInterrupt) as error:
            if type(error) is KeyboardInterrupt and not error.args:
                break
            frames = traceback.extract_tb(error.__traceback__)
            frame = frames[-2 if isinstance(error, KeyboardInterrupt) else -1]  # not in `_hang`
            if (where := f"{frame.filename}:{frame.lineno}") not in findings:
                findings.add(where)
                kept = path.rename(path.with_stem(f"finding{len(findings)}"))
                print(f"{kept}: {error!r:.200} at {where}", flush=True)
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{reader}: {tried:,} inputs, {refused:,} refused, {len(findings)} findings in {folder}")
    return 1 if findings else 0


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__}\nREADER is one of: {', '.join(READERS)}")
    sys.exit(main(*sys.argv[1:]))
