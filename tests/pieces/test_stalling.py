"""A flying body that Stalls has only so long over harmful ground."""

import pytest

from game.testing import play

MORE = """
[legend]
"=" = { prefab = "bridge", tile = 8 }
[prefabs.gunship]
Friction = false
Stalls = { seconds = 1 }
"""


@pytest.mark.parametrize(
    ("gap", "status"),
    [("8888", "playing"), ("888888", "lost"), ("8888.8888", "playing"), ("8888=8888", "playing")],
)
def test_it_falls_in_unless_ground_or_a_platform_rests_it_in_time(gap, status):
    game = play(f"@{gap}..", MORE, body="gunship")
    game.hold("right", seconds=3)
    assert game.status == status
