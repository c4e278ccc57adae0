"""A level may leave its map to a mod, and its seed to chance."""

import json

import pytest

from game.editor.opening import Origin, take_apart
from game.level.seeds import todays_seed
from game.loading import load_level
from game.replay.file import read_replay, write_replay
from game.replay.session import Session

PLAYER = 'spawn = [{ prefab = "walker", player = 1, at = [1, 1] }]\n'


@pytest.mark.parametrize("floor", [0, 2, 12])
def test_a_size_is_an_empty_floor_also_in_the_editor(write, floor):
    path = write("a.toml", text := f"floor = {floor}\nsize = [6, 4] # to fill\n{PLAYER}")
    tiles = load_level(path).level.tiles
    assert tiles.shape == (4, 6) and (tiles == floor).all()
    layout, style = take_apart(Origin(path), text)
    assert style.codes.shape == (4, 6) and "# to fill" in layout.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("size = 60", "like [60, 40]"),
        ("size = [6.5, 4]", "like [60, 40]"),
        ("size = [0, 4]", "at least one tile"),
        ("size = [99999, 99999]", "limit of 2,048"),
        ("size = [2, 1]\ntiles = '..'", "Leave it out"),
        ("seed = 'rnadom'\nsize = [3, 3]", 'a whole number, "random" or "daily"'),
    ],
)
def test_slips_are_named(sidewinder, write, line, cause):
    result = sidewinder("check", write("a.toml", f"{line}\n{PLAYER}"))
    assert result.exit_code == 1 and "a.toml:1:" in result.stderr and cause in result.stderr


def seeded(write, seed):
    return write("a.toml", f"seed = {seed}\nsize = [9, 3]\n{PLAYER}goal.survive = 0.1\n")


@pytest.mark.parametrize(
    ("seed", "chosen", "count"), [("'random'", None, 3), ("'random'", 5, 1), (7, None, 1)]
)
def test_only_a_random_seed_is_new_at_each_retry(write, seed, chosen, count):
    session = Session(load_level(seeded(write, seed)), chosen)
    seeds = {session.restart() or session.world.seed for _ in range(3)}
    assert len(seeds) == count and (count > 1 or seeds == {chosen or seed})


def test_the_daily_seed_is_the_date(write):
    assert Session(load_level(seeded(write, "'daily'"))).world.seed == todays_seed() > 2024_00_00


def test_a_replay_keeps_its_random_seed(sidewinder, write, tmp_path):
    session = Session(load_level(seeded(write, "'random'")))
    session.step({1: ("right",)})
    write_replay(path := tmp_path / "kept.replay", session.replay())
    result = sidewinder("run", path)
    state = json.loads(result.stdout)
    assert (state["seed"], state["digest"]) == (session.seed, read_replay(path).digest)


def test_run_takes_a_new_seed_unless_it_is_given_one(sidewinder, write):
    def seed(*more):
        return json.loads(sidewinder("run", seeded(write, "'random'"), *more).stdout)["seed"]

    assert seed() != seed()
    assert (seed("--seed", 0), seed("--inputs", write("keys.txt", "seed = 0\n1 up"))) == (0, 0)
