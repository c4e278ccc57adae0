import random

import pytest

from game.engine.commands import Command
from game.replay.file import Replay, read_replay, write_replay
from game.util.files import FileError

RUNS = [
    (30, {1: Command(("up",))}),
    (12, {1: Command(("fire", "up")), 2: Command(("left",))}),
    (40, {}),
]
ALL_WORDS = "3 stick(0.5,-1) point(120,45) choose(0) morph(2) special 2:stick(1,0)"


@pytest.mark.parametrize(
    "text",
    [
        "seed = 7\n30 up\n12 up fire 2:left\n40\n",
        "\ufeffseed=7\r\n\r\n  30\tUP  \r\n12 1:up, fire, 2:left # turn\r\n40",
        '# mine\rSeed = "7"\r30 up\r12 fire up up 2:left\r40\r',
    ],
)
def test_inputs_read_alike_however_they_are_typed(tmp_path, text):
    (tmp_path / "in.txt").write_bytes(text.encode())
    replay = read_replay(tmp_path / "in.txt")
    assert (replay.seed, replay.runs) == (7, RUNS)


@pytest.mark.parametrize(
    "text",
    [
        ALL_WORDS,
        "3 Stick ( .5 , -1.0 ), POINT(120 45); choose( 0 ) Morph(2) SPECIAL 2 : stick(+1, -0)",
        "3 1:stick(0.499,−1)point(119.6,4.5e1) choose(0.0) morph(2) special 2: stick(1,0) # (",
    ],
)
def test_a_command_reads_alike_however_it_is_typed_and_is_written_one_way(write, text):
    replay = read_replay(path := write("in.txt", text))
    replay.check_actions([])
    first = Command(("special",), (0.5, -1), (120, 45), answer=0, morph=2)
    assert replay.runs == [(3, {1: first, 2: Command(stick=(1, 0))})]
    write_replay(path, replay)
    assert path.read_text().splitlines()[-1] == ALL_WORDS


def test_any_command_reads_back_exactly(tmp_path):
    chance, replay = random.Random(1), Replay()
    for _ in range(300):
        x, y = chance.uniform(-1, 1), chance.uniform(-0.02, 0.02)
        replay.append({2: Command(stick=(x, y), pointer=(x * 1e7, y * 100))})
    write_replay(tmp_path / "a.replay", replay)
    assert read_replay(tmp_path / "a.replay").runs == replay.runs


@pytest.mark.parametrize("level", ["classic/car", 'C:\\new "maps" #1\\é\n= 3.toml'])
def test_what_is_written_reads_back(tmp_path, level):
    write_replay(tmp_path / "a.replay", Replay(RUNS, seed=-3, level=level, mods=("a", "b")))
    replay = read_replay(tmp_path / "a.replay")
    assert (replay.runs, replay.seed, replay.level, replay.mods) == (RUNS, -3, level, ("a", "b"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("up 30", "starts with a count"),
        ("-3 up", "starts with a count"),
        ("3 9:up", "names no player"),
        ("sead = 1", 'Did you mean "seed"'),
        ("seed = x", "whole number"),
        ("format = 3", "reads up to 2"),
        ("3 stik(1,0)", 'Did you mean "stick"'),
        ("3 stick(2,0)", "from -1 to 1"),
        ("3 stick(0,5,0)", "as in stick"),
        ("3 stick(x=1,y=0)", "as in stick"),
        ("3 stick(nan,0)", "as in stick"),
        ("3 stick(1,0 up", "as in stick"),
        ("3 stick(1,0) stick(0,1)", "a second stick"),
        ("3 point(1e999,0)", "lies within"),
        ("3 choose(1.5)", "whole number"),
        ("3 morph(0)", "from 1"),
        ("3 morph", "in round brackets, as in morph"),
        ("3 stick[1,0]", "in round brackets, as in stick"),
        ("3 rihgt", 'Did you mean "right"'),
    ],
)
def test_a_bad_line_is_named(write, line, message):
    with pytest.raises(FileError, match=rf"in\.txt:2: .*{message}"):
        read_replay(write("in.txt", f"1 up\n{line}")).check_actions(["up", "right"])
