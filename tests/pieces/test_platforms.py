import pytest

from game.testing import play
from tests.geometry import gap

LEGEND = """
[legend]
L = 8
">" = 10
"=" = { prefab = "bridge", tile = 8 }
B = { prefab = "bridge", tile = 10 }
R = { prefab = "raft", tile = 8, Patrol = { waypoints = [[2, 0], [6, 0]] } }
c = { prefab = "push_crate" }
"""


def aboard(*prefabs, raft="R"):
    spawns = (f'[[spawn]]\nprefab = "{each}"\nat = [2, 0]\n' for each in prefabs)
    player = "player = 1\n" * (prefabs[-1] == "walker")
    return play(f"..{raft}LLLL.#", LEGEND + "".join(spawns) + player)


@pytest.mark.parametrize(("row", "status"), [("@.===..", "playing"), ("@.=L=..", "lost")])
def test_a_bridge_is_a_way_over_lava(row, status):
    game = play(row, LEGEND)
    game.hold("right", seconds=2)
    assert game.status == status


def test_it_shields_from_a_belt_too():
    game = play("@B>>>", LEGEND)
    game.hold("right", ticks=12)
    game.wait(seconds=1)
    assert game.player.x == pytest.approx(45)


@pytest.mark.parametrize("rider", ["walker", "push_crate", "barrel", "apple", "rock"])
def test_a_raft_carries_what_stands_on_it_there_and_back(rider):
    game = aboard(rider)
    raft, it = (game.get(game.all(name)[0], "Position") for name in ("raft", rider))
    farthest = 0
    for _ in range(100):
        game.wait(ticks=5)
        farthest = max(farthest, it.x)
        assert it.x == pytest.approx(raft.x, abs=4 if rider == "push_crate" else 1e-6)
    assert (game.world.reason, farthest > 190) == ("", True)


def test_a_rider_that_steps_off_burns():
    game = aboard("walker")
    game.wait(seconds=2)
    game.hold("left", seconds=0.5)
    assert game.world.reason == "You were killed by lava."


def test_a_raft_that_runs_into_a_wall_keeps_its_rider():
    legend = 'S = { prefab = "raft", tile = 8, Patrol = { waypoints = [[20, 0]] } }\n'
    game = play("SLL#", LEGEND + legend + '[[spawn]]\nprefab = "walker"\nplayer = 1\nat = [0, 0]')
    game.wait(seconds=5)
    assert game.status == "playing" and game.player.x == pytest.approx(75, abs=1)


def test_a_crate_is_pushed_aboard_and_ferried():
    game = play("@cRLLLL.", LEGEND)
    game.hold("right", ticks=5)
    game.wait(seconds=3.6)
    assert game.get(game.all("push_crate")[0], "Position").x == 195


@pytest.mark.parametrize("cargo", ["push_crate", "barrel"])
@pytest.mark.parametrize("end", ["#", "D"])
def test_a_raft_slides_on_under_cargo_that_has_pushed_a_body_to_a_wall(cargo, end):
    legend = """
S = { prefab = "raft", Patrol = { waypoints = [[20, 0]] } }
D = { prefab = "red_door" }
"@" = { prefab = "walker", player = 1 }
"""
    game = play(f"S.@.{end}", f'{LEGEND}{legend}[[spawn]]\nprefab = "{cargo}"\nat = [0, 0]')
    for _ in range(120):
        game.wait()
        assert gap(game.world, game.body, game.all(cargo)[0]) > -1e-3
    assert game.player.x == pytest.approx(110, abs=1)


def test_the_ground_is_felt_again_once_the_last_platform_has_gone():
    game = aboard("walker")
    game.wait(seconds=0.5)
    game.world.destroy(game.all("raft")[0])
    game.wait(ticks=2)
    assert game.status == "lost"
