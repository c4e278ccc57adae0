import pytest

from game.api import Collider, FreeGround, Position, free_place
from game.testing import play

YARD = """
@....#...8
..o..#...8
.....o....
..#..#....
"""


@pytest.mark.parametrize("prefab", ["apple", "rock"])
@pytest.mark.parametrize("clearance", [0, 20])
def test_placing_many_at_once_picks_what_placing_one_by_one_would(prefab, clearance):
    alone, together = play(YARD).world, play(YARD).world
    ground, collider = FreeGround(together), alone.blueprint(prefab).components[Collider]
    places = []
    while place := free_place(alone, collider, (0, 0), clearance=clearance):
        assert ground.place(collider, (0, 0), clearance=clearance) == place
        alone.spawn(prefab, Position(*place))
        ground.count_in(together.spawn(prefab, Position(*place)))
        places.append(place)
    assert len(set(places)) == len(places) > 2
    assert ground.place(collider, (0, 0), clearance=clearance) is None
