import pytest

from game.api import Position
from game.testing import play, play_level
from game.util.errors import LimitError
from tests.geometry import gap
from tests.maps import spawn

RESPAWNS = "[prefabs.apple]\nRespawn = {}\n"


def landings(game, times=60):
    """The tiles that an apple comes back on."""
    tiles = set()
    for _ in range(times):
        game.world.destroy(*game.all("apple"))
        game.wait()
        at = game.world.get(*game.all("apple"), Position)
        tiles.add(game.world.tiles.cell_at(at.x, at.y))
    return tiles


def test_food_lands_only_on_free_ground_that_the_player_can_reach():
    game = play(
        """
        @.t.#..
        .#*.#..
        ##o####
        .......
        """,
        RESPAWNS,
    )
    assert landings(game) == {(1, 0), (3, 0), (0, 1), (2, 1), (3, 1)}


def test_food_stays_this_side_of_a_gap_that_the_player_is_too_wide_for():
    wide = spawn(30, 30, 'prefab = "walker"', "player = 1", "Collider.radius = 20")
    game = play("...*#..\n.......\n....#..", RESPAWNS + wide)
    assert max(column for column, _ in landings(game)) == 3


def test_food_waits_for_room_on_a_full_board():
    game = play("@*", RESPAWNS + spawn(45, 15, "Collider.radius = 9", "Lifetime.seconds = 1"))
    game.world.destroy(*game.all("apple"))
    game.wait(seconds=0.9)
    assert game.all("apple") == []
    game.wait(seconds=0.5)
    assert len(game.all("apple")) == 1


def test_the_free_angle_snakes_apple_keeps_30_px_from_the_edge():
    for seed in range(12):
        cells = landings(play_level("snake360", seed=seed), times=10)
        assert all(30 <= (each + 0.5) * 20 <= 450 for cell in cells for each in cell)


def test_the_eight_way_bonuses_move_every_three_and_five_seconds():
    game, moves = play_level("snake8"), {"apple": [], "golden_apple": []}

    def place(name):
        return str(game.world.get(*game.all(name), Position))

    for _ in range(80):
        before = {name: place(name) for name in moves}
        game.wait()
        for name in moves:
            moves[name] += [game.world.time] * (place(name) != before[name])
    assert moves == {"apple": [3, 6, 9], "golden_apple": [5, 10]}


def test_a_respawn_waits_and_keeps_its_spawns_own_values():
    apple = spawn(15, 15, 'prefab = "apple"', "Food.points = 7", "Respawn.after = 1")
    game = play("@...", apple)
    game.wait(seconds=0.95)
    assert (game.score, game.all("apple")) == (7, [])
    game.wait(seconds=0.1)
    assert game.get(*game.all("apple"), "Food").points == 7


@pytest.mark.parametrize("seed", range(5))
def test_a_player_respawns_on_a_free_place_with_a_moment_of_safety(seed):
    level = "[prefabs.walker]\nRespawn = { after = 0.5, times = 1 }\n"
    level += "[prefabs.pit]\nDamage.points = 9\nCollider.radius = 40"
    game = play("@...t", level + spawn(15, 15, 'prefab = "pit"'), seed=seed)
    game.wait(seconds=0.2)
    assert (game.status, game.player.health) == ("playing", 0)
    game.wait(seconds=0.4)
    assert all(
        gap(game.world, game.body, each) > 0 for each in game.all("pit") + game.all("target")
    )
    game.hold("left", seconds=1.5)
    assert game.player.health == 3
    game.wait(seconds=1)
    assert game.status == "lost"


def test_a_spawner_waits_while_its_brood_is_complete():
    game = play("@...", spawn(100, 15, "Spawner = { every = 0.1, most = 3 }"))
    game.wait(seconds=1)
    assert len(game.all("apple")) == 3


def test_spawners_that_spawn_spawners_meet_the_limit(monkeypatch):
    monkeypatch.setattr("game.util.limits.ENTITIES", 500)
    breeder = '[prefabs.breeder]\nSpawner = { prefab = "breeder", every = 0 }'
    game = play("@", breeder + spawn(0, 0, 'prefab = "breeder"'))
    with pytest.raises(LimitError, match="500 live entities"):
        game.wait(seconds=1)
