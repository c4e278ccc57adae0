from game.testing import play

LAVA = 8


def flooding(tiles, flood="", more=""):
    legend = f"""
[legend]
f = {{ tag = "spout", Flood = {{ speed = 300{flood} }} }}
D = {{ prefab = "door" }}
g = {{ prefab = "grate" }}
"""
    return play(tiles, legend + more)


def top_row(game):
    tiles = game.world.tiles
    return "".join("8" if tiles.get(column, 0) == LAVA else "." for column in range(tiles.columns))


def test_it_spreads_at_its_speed():
    game = flooding("f.......#@")
    game.wait(seconds=0.45)
    assert top_row(game) == "8888......"


def test_it_goes_round_a_wall_and_no_further_than_its_reach():
    game = flooding("f#....#@\n......##", ", reach = 150")
    game.wait(seconds=2)
    assert top_row(game) == "8.88...."


def test_it_passes_a_grate_and_waits_at_a_door_until_that_opens():
    game = flooding("f.g.D..#@", more='[[when]]\ntime = 2\ndo = [{ open = "plain" }]')
    game.wait(seconds=1.9)
    assert top_row(game) == "8888....."
    game.wait(seconds=1)
    assert top_row(game) == "8888888.."


def test_it_drains_to_the_ground_that_was_there():
    game = flooding("f~8.#@", more='[[when]]\ntime = 1\ndo = [{ remove = "spout" }]')
    game.wait(seconds=1.1)
    assert [game.world.tiles.get(column, 0) for column in range(4)] == [0, 2, LAVA, 0]


def test_a_restored_world_floods_as_before():
    game = flooding("f.......#@")
    game.wait(seconds=0.25)
    saved = game.world.save()
    game.wait(seconds=1)
    game.world.restore(saved)
    game.wait(seconds=0.2)
    assert top_row(game) == "8888......"


def test_a_tile_that_the_level_lacks_is_not_laid():
    game = flooding("f.#@", ", tile = 77")
    game.wait(seconds=1)
    assert game.world.tiles.get(0, 0) == 0


def test_on_a_map_that_wraps_it_goes_round_once_and_drains_whole():
    more = """
    wrap = true
    legend.f = { tag = "spout", Flood = { tile = 2, speed = 300 } }
    when = [{ time = 2, do = [{ remove = "spout" }] }]
    """
    game = play("f....@", more)
    game.wait(seconds=0.25)
    assert [game.world.tiles.get(column, 0) for column in range(6)] == [2, 2, 0, 0, 0, 2]
    game.wait(seconds=2)
    assert [game.world.tiles.get(column, 0) for column in range(6)] == [0] * 6
