"""What each form is good for, and what it leaves."""

from pathlib import Path

import pytest

from game import api
from game.lint import lint
from game.testing import play_level
from tests.lanes import go_to, is_open, lane
from tests.pieces.test_morphing import CAR, GUNSHIP, SNAKE, WALKER, hall

PLATES = {
    "p": 'prefab = "red_switch", Switch = { mode = "hold" }',
    "q": 'prefab = "blue_switch", Switch = { mode = "hold" }',
    "P": "red_door",
    "Q": "blue_door",
}
GUN = (
    'prefab = "turret", Aim = false, KeepsFiring = {}, Heading = { degrees = 180 }, '
    "Gun = { interval = 0.3 }"
)


def test_a_skin_holds_every_plate_under_it_until_the_next_replaces_it():
    game = hall(".@.p.q.PQ..........", PLATES, start="snake_form")
    go_to(game, 6)
    game.hold(WALKER)
    go_to(game, 10)
    doors = game.all("red_door") + game.all("blue_door")
    assert all(is_open(game, door) for door in doors)
    game.hold(SNAKE, "right", seconds=0.5)
    game.hold(WALKER, ticks=2)
    assert not any(is_open(game, door) for door in doors)
    assert len(game.all("shed_snake")) < 9


@pytest.mark.parametrize(("lava", "status"), [(5, "playing"), (7, "lost")])
def test_a_snake_spans_as_much_lava_as_it_is_long(lava, status):
    game = hall(".@" + "8" * lava + "....", start="snake_form")
    game.hold("right", seconds=2.2)
    assert game.status == status


def test_a_skin_bridges_lava_for_the_walker_and_for_a_second_snake():
    game = hall(".@8888888888...", start="snake_form")
    go_to(game, 7)
    game.hold(WALKER, "left", ticks=30)
    go_to(game, 7)
    game.hold(SNAKE, "right", seconds=1.2)
    assert (game.player.health, game.tile_under_player) == (3, 0)


def test_a_skin_stops_enemies_and_their_shots():
    legend = {"@": 'prefab = "snake_form", player = 1, Morph = {}', "c": "chaser", "T": GUN}
    game = lane("..@......c..\n...........T\n............", legend)
    game.hold("down", seconds=0.6)
    game.hold(WALKER, "left", "up", ticks=14)
    game.wait(seconds=5)
    assert game.player.health == 3
    assert game.get(game.all("chaser")[0], "Position").x == pytest.approx(75 + 18, abs=2)


@pytest.mark.parametrize(("run_up", "is_smashed"), [(4, False), (6, True)])
def test_only_a_fast_car_smashes_a_cracked_wall(run_up, is_smashed):
    game = lane("@" + "." * (run_up - 1) + "XX.........", {"X": "cracked_wall"}, body="car_form")
    game.hold("right", seconds=1.5)
    assert len(game.all("cracked_wall")) == (0 if is_smashed else 2)
    assert (game.player.speed > 280) == is_smashed


def test_a_car_runs_down_a_chaser_unharmed_and_rebounds_from_a_turret():
    legend = {
        "c": 'prefab = "chaser", Chase = { sight = 60 }',
        "T": 'prefab = "turret", Gun = false',
    }
    game = lane("@.......c...T", legend, body="car_form")
    game.hold("right", seconds=1.7)
    assert not game.all("chaser") and game.player.health == 3
    assert game.get(game.all("turret")[0], "Health").points == 1


def test_a_car_spares_a_partner():
    game = lane("@.......2...", {"2": 'prefab = "walker", player = 2'}, body="car_form")
    game.hold("right", seconds=2)
    assert game.get(api.body_of(game.world, 2), "Health").points == 3


def test_a_shed_car_rolls_over_lava_through_a_wall_and_parks_on_a_plate():
    game = hall(".@........888.X.p#P", {"X": "cracked_wall", **PLATES}, start="car_form")
    go_to(game, 8)
    game.hold(WALKER, seconds=2)
    assert not game.all("cracked_wall") and is_open(game, game.all("red_door")[0])
    assert game.player.health == 3


def test_a_sentry_holds_a_gate_through_a_grate_and_spares_its_owner():
    game = hall("D.@..G.B", {"G": "grate", "B": "bullseye", "D": "door"}, start="gunship_form")
    game.hold(WALKER, seconds=1)
    for _ in range(60):
        game.wait()
        assert is_open(game, game.all("door")[0])
    game.hold("right", seconds=1.5)
    assert game.player.health == 3 and game.player.x == pytest.approx(140)


def test_a_sentry_keeps_the_pointers_aim_and_scores_for_its_player():
    game = hall("t....@.", start="gunship_form")
    game.hold(WALKER, "point(15,45)", seconds=2)
    assert game.score == 1


SIDEARM = """
from game.api import Fired, Phase, body_of, launch

def fire(world):
    body = body_of(world)
    (shot,) = launch(world, world.rows_of([body]), ["bullet"], [0], [0], [0])
    world.emit(Fired(body, shot))

def setup(mod):
    mod.add_system(fire, Phase.INPUT)
"""


def test_the_shots_of_a_mods_weapon_spare_its_decoy_too(write):
    legend = {"@": 'prefab = "walker_form", player = 1, Morph.bodies = ["gunship_form"]'}
    game = lane(".@......", legend, mods=[write("sidearm.py", SIDEARM)])
    api.shed(game.world, game.body)
    game.wait(seconds=0.2)
    assert game.get(game.all("shed_walker")[0], "Health").points == 6


def test_a_players_own_shots_spare_its_decoy():
    game = hall(".@......")
    game.hold(GUNSHIP, "fire", seconds=0.2)
    assert game.get(game.all("shed_walker")[0], "Health").points == 6 and game.all("bullet")


@pytest.mark.parametrize(("key", "passes"), [(SNAKE, True), (CAR, False), (WALKER, False)])
def test_only_the_snake_passes_a_grate(key, passes):
    game = lane("@.G...", {"@": 'prefab = "walker_form", player = 1, Morph = {}', "G": "grate"})
    game.hold(key, "right", seconds=1)
    assert (game.player.x > 90) == passes


def test_the_gunship_presses_no_plate():
    game = hall(".@.p..P", PLATES, start="gunship_form")
    go_to(game, 3)
    assert not is_open(game, game.all("red_door")[0])


def test_a_form_says_what_it_leaves():
    more = '[prefabs.walker_form]\nextends = "walker_form"\nSheds = { prefab = "apple" }'
    game = hall(".@..", more=more)
    game.hold(CAR, ticks=2)
    assert game.score == 1 and not game.all("shed_walker")


def test_a_level_is_not_given_up_while_a_form_can_still_win_it():
    legend = {"X": "cracked_wall", "k": "key", "D": "door"}
    player = {"@": 'prefab = "walker_form", player = 1, Morph = {}'}
    game = lane("@k.D......X.t", legend | player, "[goal]\ndestroy = 1")
    go_to(game, 4)
    game.wait(seconds=2.5)
    assert game.status == "playing"


def test_a_chaser_goes_for_the_decoy():
    game = hall("...@....c.....", {"c": "chaser"})
    game.hold(GUNSHIP, "left", ticks=25)
    game.wait(seconds=3.5)
    assert game.get(game.all("shed_walker")[0], "Health").points < 6 and game.player.health == 3


@pytest.mark.parametrize("key", [SNAKE, CAR, WALKER, GUNSHIP])
def test_only_the_walker_pushes(key):
    game = hall(".@..C.....", {"C": "push_crate"})
    game.hold(key, "right", seconds=1.5)
    assert (game.get(game.all("push_crate")[0], "Position").x > 135) == (key == WALKER)


@pytest.mark.parametrize(
    ("row", "forms", "complaint"),
    [
        ("@.G.E", ["snake_form"], ""),
        ("@.G.E", ["car_form"], "cannot be reached"),
        ("@......X.E", ["car_form"], ""),
        ("@......X.E", ["snake_form"], "no body here has a Ram"),
        ("@.f......X.E", ["snake_form"], ""),
        ("@.D.E#\n..G.B#", ["gunship_form"], ""),
        ("@.D.E#\n..##B#", ["car_form"], "cannot be reached"),
    ],
)
def test_check_allows_for_every_form(row, forms, complaint):
    legend = {"G": "grate", "X": "cracked_wall", "f": "form_pickup", "D": "door", "B": "bullseye"}
    legend["@"] = f'prefab = "walker_form", player = 1, Morph = {{ bodies = {forms} }}'
    loaded = lane(row, legend, "[goal]\nreach = true").loaded
    said = " ".join(issue.message for issue in lint(loaded.level, loaded.mods.registry))
    assert complaint in said and bool(said) == bool(complaint)


@pytest.mark.parametrize("start", ["snake_form", "car_form"])
@pytest.mark.parametrize(("opens_at", "is_propped"), [(0, True), (3, False)])
def test_a_husk_props_a_door_that_it_is_in_and_not_one_that_it_lay_against(
    start, opens_at, is_propped
):
    rules = f"""
        [[when]]
        time = {opens_at}
        do = [{{ open = "plain" }}, {{ wait = {4 - opens_at} }}, {{ close = "plain" }}]
    """
    game = lane(
        "....@.D#", {"@": f'prefab = "{start}", player = 1, Morph = {{}}', "D": "door"}, rules
    )
    game.hold("right", seconds=1.5)
    game.hold(WALKER)
    game.hold("left", seconds=3)
    assert is_open(game, *game.all("door")) == is_propped


def test_the_manuals_puzzle_is_won_by_shedding_and_not_without(write):
    manual = (Path(__file__).parents[2] / "docs" / "forms.md").read_text(encoding="utf-8")
    level = write("doors.toml", manual.split("```toml")[1].partition("```")[0])
    for change, status in [("morph(2)", "won"), ("", "playing")]:
        game = play_level(level)
        for keys, ticks in [("up right", 17), ("right", 34), ("down", 28), (change, 1)]:
            game.hold(keys, ticks=ticks)
        game.hold("up right", ticks=14)
        game.hold("right", seconds=3)
        assert game.status == status
