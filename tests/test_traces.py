"""The classic prefabs against positions recorded from the original programs."""

import csv
from pathlib import Path

import pytest

from game.testing import play

TRACES = sorted((Path(__file__).parent / "traces").glob("*.csv"))
TICK_RATES = {"snake8": 8, "snake360": 1 / 0.06, "car": 30}
START = 5_500  # px; the middle of the floor


@pytest.mark.parametrize("trace", TRACES, ids=lambda path: path.stem)
def test_a_classic_prefab_retraces_the_original(trace):
    original = trace.stem.split("-")[0]
    level = f"""
        tile_size = 1000
        tick_rate = {TICK_RATES[original]}
        [[spawn]]
        prefab = "classic_{original}"
        player = 1
        at = [5, 5]
        Trail = false
    """
    if "rock" in trace.stem:
        level += '[[spawn]]\nprefab = "rock"\nat = [5.15, 5]\nCollider = { radius = 38 }'
    game = play("...........\n" * 11, level)
    for tick, row in enumerate(csv.DictReader(trace.read_text().splitlines())):
        game.hold(*row.pop("keys").split())
        got = vars(game.player) | {"x": game.player.x - START, "y": game.player.y - START}
        expected = {name: float(value) for name, value in row.items()}
        assert {name: got[name] for name in row} == pytest.approx(expected, abs=1e-3), tick


def test_all_eight_recordings_are_there():
    assert len(TRACES) == 8
