"""A rule that waits for things in a zone sleeps through what happens elsewhere, and no longer."""

import pytest

from game.api import Food, Position
from game.systems import rules
from game.testing import play

PEN = """
[legend]
s = { prefab = "apple", tag = "sheep" }
g = { prefab = "apple", tag = "goat" }
x = { Velocity = { x = 90 }, tag = "sheep", Lifetime = { seconds = 1 } }

[[zone]]
name = "pen"
rect = [0, 0, 2, 1]

[[when]]
CONDITION
do = [{ win = true }]

[[when]]
time = 1
do = [EFFECT]
"""
INSIDE = 'inside = { tag = "sheep", zone = "pen" }'
ALL_INSIDE = 'inside = { tag = "sheep", zone = "pen", all = true }'
COVERED = 'covered = { tag = "sheep", zone = "pen" }'
RETAG = '{ change = "goat", Tag = { name = "sheep" } }'


def penning(tiles, condition, effect="{ say = 'Baa' }"):
    return play(tiles, PEN.replace("CONDITION", condition).replace("EFFECT", effect))


@pytest.mark.parametrize(
    ("tiles", "condition", "effect"),
    [
        ("s.x......@", ALL_INSIDE, "{ say = 'The stray expires.' }"),
        ("g..s.@", INSIDE, RETAG),
        ("sg.s.@", COVERED, RETAG),
        ("s..s.@", COVERED, '{ spawn = "apple", at = [1, 0], tag = "sheep" }'),
        ("...s.@", INSIDE, '{ teleport = "sheep", zone = "pen" }'),
    ],
)
def test_it_wakes_when_the_zone_changes_without_a_move(tiles, condition, effect):
    game = penning(tiles, condition, effect)
    game.wait(seconds=0.9)
    assert game.world.status == "playing"
    game.wait(seconds=0.2)
    assert game.world.status == "won"


def test_it_is_not_tested_while_things_move_outside_the_zone(monkeypatch):
    game, tested = penning("...x.......@", INSIDE), []
    game.wait(seconds=0.1)
    monkeypatch.setattr(rules, "holds", lambda _, clause: tested.append(clause))
    game.wait(seconds=0.8)
    assert not tested


def test_a_crowd_that_is_spawned_in_a_large_zone_has_a_tile_each():
    more = """
    zone = [{ name = "field", rect = [0, 1, 50, 50] }]
    when = [{ do = [{ spawn = "apple", zone = "field", count = 1500 }] }]
    """
    game = play("@" + "." * 49 + f"\n{'.' * 50}" * 50, more)
    game.wait(seconds=0.1)
    assert len({(at.x, at.y) for _, (_, at) in game.world.query(Food, Position)}) == 1500
