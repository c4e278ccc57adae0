"""Routes, cones, fleeing and lures."""

import pytest

from game import api
from game.testing import play
from game.util.kernel_loader import LOADER

LEGEND = """
[legend]
L = 8
"=" = { prefab = "bridge", tile = 8 }
D = { prefab = "door" }
c = { prefab = "push_crate" }
g = { prefab = "ghost" }
O = { prefab = "power_pellet" }
"?" = { Lure = {} }
r = { prefab = "chaser", Chase = { route = true, sight = 900, speed = 200 } }
"""
HAIRPIN = "r#@\n.#.\n.{}."


def hunt(tiles, more="", **options):
    return play(tiles, LEGEND + more, **options)


def place(game, prefab):
    at = game.get(game.all(prefab)[0], "Position")
    return at.x, at.y


@pytest.mark.parametrize(("gap", "passes"), [(gap, gap in ".=") for gap in ".=#LDco"])
def test_a_route_leads_round_walls_where_there_is_a_way(gap, passes):
    game = hunt(HAIRPIN.format(gap))
    game.wait(seconds=1.3)
    assert (game.player.health < 3, place(game, "chaser") != (15, 15)) == (passes, passes)


@pytest.mark.parametrize("gap", "#D")
def test_a_route_follows_tiles_and_doors(gap):
    game = hunt(HAIRPIN.format(gap))
    game.wait(seconds=0.2)
    game.world.tiles.set(1, 2, 0)
    for door in game.all("door"):
        game.get(door, "Door").unlocked = True
    game.wait(seconds=1.4)
    assert game.player.health == 2


def test_it_senses_only_within_its_sight():
    game = hunt("s#@\n...", 's = { prefab = "chaser", Chase = { route = true, sight = 59 } }')
    game.wait(seconds=1)
    assert place(game, "chaser") == (15, 15)


def test_a_route_leads_over_the_edge_of_a_map_that_wraps():
    game = play(".r#...@.", "wrap = true" + LEGEND)
    game.wait(seconds=0.6)
    assert game.player.health == 2


def test_a_copy_with_a_fresh_field_hunts_alike():
    maze = "r...#..r.\n.##.#.##.\n....@....\n.##.#.##.\nr.c.#...g"
    game = hunt(maze)
    game.hold("left", ticks=20)
    twin = game.world.copy()
    for world in (game.world, twin):
        for _ in range(90):
            world.step({1: ("right",)})
    assert game.world.digest() == twin.digest()


@pytest.mark.parametrize("route", ["true", "false"])
def test_one_that_flees_runs_away(route):
    game = hunt(
        "@.f......", f'f = {{ prefab = "chaser", Chase = {{ flee = true, route = {route} }} }}'
    )
    game.wait(seconds=1)
    assert place(game, "chaser") == pytest.approx((145, 15))


def test_a_power_pellet_turns_the_tables_for_a_while():
    game = hunt("@O...g..#\n#########\ng........")
    game.hold("right", seconds=0.5)
    near = place(game, "ghost")[0]
    game.wait(seconds=0.3)
    assert place(game, "ghost")[0] > near
    game.hold("right", seconds=2)
    assert (len(game.all("ghost")), game.player.health, game.score) == (1, 3, 5)
    game.wait(seconds=5)
    assert not game.world.count(api.Fearsome)


@pytest.mark.parametrize("eye", ["Chase", "Aim"])
@pytest.mark.parametrize(
    ("between", "heading", "sees"),
    [(".", 0, True), (".", 29, True), (".", 31, False), (".", 180, False)]
    + [(each, 0, False) for each in "#Dc"],
)
def test_a_cone_sees_only_ahead_and_in_the_open(eye, between, heading, sees):
    watcher = f"w = {{ {eye} = {{ cone = 60 }}, Heading = {{ degrees = {heading} }} }}"
    game = hunt(f"w.{between}.@", watcher)
    game.wait()
    assert len(api.watchers(game.world)) == sees


def test_a_camera_sweeps_until_it_sees_somebody():
    game = hunt("k...\n....\n...@", 'k = { prefab = "spy_camera" }')
    game.wait()
    assert not api.watchers(game.world)
    game.wait(seconds=1)
    assert api.watchers(game.world) == game.all("spy_camera")


def test_a_watchman_chases_searches_and_goes_back_to_its_beat():
    beat = 'w = { prefab = "watchman", Patrol = { waypoints = [[2, 0], [0, 0]] } }'
    game = hunt("w.....@\n#####..\n.......\n#######\n.......", beat)
    chase, moods = game.get(game.all("watchman")[0], "Chase"), []
    while not chase.sees:
        game.wait()
    # Last seen round the corner, from where no straight line leads home.
    game.world.teleport(game.body, 195, 15)
    game.wait(ticks=2)
    game.world.teleport(game.body, 15, 135)
    chase.last_x, chase.last_y = 75, 75
    for _ in range(150):
        game.wait(ticks=6)
        moods.append(chase.mood)
    assert list(dict.fromkeys(moods)) == ["following", "looking", "returning", "calm"]
    x, y = place(game, "watchman")
    assert x < 80 and y < 30


@pytest.mark.parametrize("route", ["true", "false"])
def test_a_chaser_prefers_a_lure_to_a_nearer_player(route):
    game = hunt("?....h.@", f'h = {{ prefab = "chaser", Chase = {{ route = {route} }} }}')
    game.wait(seconds=1)
    assert place(game, "chaser")[0] < 100 and not api.watchers(game.world)


def test_so_does_a_turret():
    game = hunt("?....T.@", 'T = { prefab = "turret" }')
    game.wait(seconds=3)
    assert game.get(game.all("turret")[0], "Heading").degrees == 180
    assert game.player.health == 3


def test_a_lure_that_is_walled_off_does_not_hold_a_ghost():
    game = hunt("?#...h....@", 'h = { prefab = "ghost" }')
    game.wait(seconds=1)
    assert place(game, "ghost")[0] > 200


def test_a_rule_turns_a_hunter_to_flight():
    rule = '[[when]]\ntime = 0.5\ndo = [{ change = "pack", Chase = { flee = true } }]'
    game = hunt("@.....h....", 'h = { prefab = "ghost", tag = "pack" }\n' + rule)
    game.wait(seconds=0.5)
    assert place(game, "ghost")[0] < 160
    game.wait(seconds=4)
    assert place(game, "ghost")[0] >= 300


def test_all_of_it_plays_alike_compiled_and_interpreted(interpreting, monkeypatch):
    more = """
    w = { prefab = "watchman" }
    k = { prefab = "spy_camera" }
    b = { prefab = "barrel", tile = 6 }
    R = { prefab = "raft", tile = 8 }
    """

    def digest():
        game = hunt("@c.Ob..#g\n.k.#..w..\nRLL..r..?", more)
        game.hold("right", seconds=1)
        game.hold("down", "left", seconds=0.5)
        return game.world.digest()

    with interpreting():
        expected = digest()
    monkeypatch.setattr(LOADER, "patience", "always")
    assert digest() == expected


def test_one_that_takes_turns_steers_every_third_tick_but_sets_off_at_once():
    def turns(takes_turns):
        chase = f"Chase = {{ sight = 900, takes_turns = {takes_turns} }}"
        game = hunt("x........@\n" + "..........\n" * 3, f'x = {{ prefab = "chaser", {chase} }}')
        (chaser,), headings = game.all("chaser"), set()
        game.hold("down")
        assert game.get(chaser, "Velocity").x > 0
        for _ in range(20):
            game.hold("down")
            headings.add(game.get(chaser, "Heading").degrees)
        return len(headings), place(game, "chaser")[0]

    (always, x), (in_turns, x_in_turns) = turns("false"), turns("true")
    assert (always, in_turns, x_in_turns) == (
        20,
        pytest.approx(7, abs=1),
        pytest.approx(x, abs=0.1),
    )


def test_a_crowd_that_takes_turns_keeps_apart_across_the_edge_of_two_turns():
    game = hunt("@.........\n" + "..........\n" * 8)
    crowd = [game.world.spawn("swarmer", api.Position(280, y)) for y in (126, 127, 129, 130)]
    for each in crowd:
        chase = game.get(each, "Chase")
        chase.takes_turns, chase.sight, chase.speed = True, 900, 0
    game.wait(seconds=1.5)
    top, upper, lower, bottom = (game.get(each, "Position").y for each in crowd)
    assert min(upper - top, lower - upper, bottom - lower) > 9
    assert top + bottom == pytest.approx(2 * 128, abs=2)
