import pytest

from game.api import Fired, hypot
from game.util.errors import GameError
from tests.lanes import any_body, lane, place

MARKS = {"c": "chaser", "g": "guard", "G": "gunner", "U": "turret", "M": "missile_turret"}
MARKS |= {"C": "crate", "N": "nest", "s": "swarmer"}


def cells_visited(game, entity, seconds):
    cells = []
    for _ in range(game.world.ticks(seconds)):
        game.wait()
        at = game.get(entity, "Position")
        if [cell := game.world.tiles.cell_at(at.x, at.y)] != cells[-1:]:
            cells.append(cell)
    return cells


@any_body
@pytest.mark.parametrize("enemy", "cGUM")
def test_every_enemy_harms_any_body_that_it_sees(body, enemy):
    game = lane(f"@....{enemy}", MARKS, body=body)
    health = game.player.health
    game.wait(seconds=3)
    assert game.player.health < health


@pytest.mark.parametrize("enemy", "cUM")
@pytest.mark.parametrize("between", ["..#..", "." * 12])
def test_a_wall_or_distance_hides_a_player(enemy, between):
    game = lane(f"{enemy}{between}@", MARKS)
    entity = game.all(MARKS[enemy])[0]
    for _ in range(60):
        game.wait()
        assert not game.world.events(Fired)
    assert game.get(entity, "Position").x == 15


@pytest.mark.parametrize(("column", "row"), [(0, 0), (3, 0), (6, 1), (0, 3), (3, 6), (6, 6)])
def test_a_turret_shoots_every_way_out_of_its_own_solid_body(column, row):
    game = lane(".......\n" * 3 + "...U..@\n" + ".......\n" * 3, MARKS)
    place(game, game.body, column, row)
    game.wait(seconds=2.3)
    assert game.player.health < 3


def test_a_guard_without_waypoints_turns_round_at_walls():
    game = lane(".g.#@", MARKS)
    columns = [column for column, _ in cells_visited(game, game.all("guard")[0], 3)]
    assert columns[:6] == [1, 2, 1, 0, 1, 2]


@pytest.mark.parametrize(
    ("at_end", "corners"),
    [("loop", [(2, 0), (2, 2), (0, 0), (2, 0)]), ("reverse", [(2, 0), (2, 2), (2, 0), (0, 0)])],
)
def test_a_guard_visits_its_waypoints_in_order(at_end, corners):
    beat = f'waypoints = [[0, 0], [2, 0], [2, 2]], at_end = "{at_end}", pause = 0'
    game = lane("g..#@\n...#.\n...#.", {"g": f'prefab = "guard", Patrol = {{ {beat} }}'})
    cells = cells_visited(game, game.all("guard")[0], 4.5)
    assert [cell for cell in cells if cell in corners][1:5] == corners


def test_a_waypoint_beyond_any_map_is_refused():
    with pytest.raises(GameError, match="beyond any map"):
        lane("@g", {"g": 'prefab = "guard", Patrol = { waypoints = [[1e300, 0]] }'})


def test_a_guard_that_also_chases_leaves_its_beat_and_returns_to_it():
    guard = 'prefab = "guard", Chase = { sight = 100 }, Patrol = { waypoints = [[0, 0]] }'
    game = lane("g..@........", {"g": guard})
    at = game.get(game.all("guard")[0], "Position")
    game.wait(seconds=0.7)
    assert at.x > 60
    place(game, game.body, 11)
    game.wait(seconds=1.5)
    assert at.x == pytest.approx(15, abs=4)


def test_a_missile_turns_no_faster_than_its_rate_and_keeps_its_speed():
    game = lane("M.......@\n" + ".........\n" * 6, MARKS)
    game.wait(seconds=0.6)
    missile = game.all("homing_missile")[0]
    place(game, game.body, 1, 6)
    game.wait(seconds=0.5)
    velocity = game.get(missile, "Velocity")
    assert game.get(missile, "Heading").degrees == pytest.approx(50)
    assert hypot(velocity.x, velocity.y) == pytest.approx(125)


def test_a_missile_can_be_lured_into_a_crate():
    game = lane("M.....@..\n.........\n......C..\n.........", MARKS)
    game.wait(seconds=0.6)
    place(game, game.body, 8, 3)
    game.wait(seconds=2)
    assert (game.all("crate"), game.player.health) == ([], 3)


def test_a_players_missile_can_home_on_enemies():
    more = '[prefabs.bullet]\nHoming = { target = "enemies", turn_rate = 400 }'
    game = lane("@.......\n........\n......t.", {}, more, body="gunship")
    game.hold("fire", seconds=1.2)
    assert game.all("target") == []


def test_a_nest_keeps_up_its_brood():
    game = lane("N....#@", MARKS)
    game.wait(seconds=17)
    assert len(game.all("chaser")) == 3


def test_a_swarm_of_thousands_closes_in_without_heaping_up():
    rows = ["s" * 45] * 22
    tiles = "\n".join([*rows, "s" * 22 + "@" + "s" * 22, *rows])
    game = lane(tiles, MARKS, "[prefabs.swarmer]\nDamage = false\nChase = { sight = 2000 }")
    game.wait(seconds=12)
    places = [game.get(each, "Position") for each in game.all("swarmer")]
    assert len(places) == 2024
    assert max(hypot(at.x - game.player.x, at.y - game.player.y) for at in places) < 400
    assert len(game.world.touches) < 5 * len(places)
