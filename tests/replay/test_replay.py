import pytest

from game.replay.file import Replay, read_replay, write_replay
from game.util.files import FileError

RUNS = [(30, {1: ("up",)}), (12, {1: ("fire", "up"), 2: ("left",)}), (40, {})]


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
        ("3 rihgt", 'Did you mean "right"'),
    ],
)
def test_a_bad_line_is_named(write, line, message):
    with pytest.raises(FileError, match=rf"in\.txt:2: .*{message}"):
        read_replay(write("in.txt", f"1 up\n{line}")).check_actions(["up", "right"])
