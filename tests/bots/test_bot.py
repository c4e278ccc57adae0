import pytest

from game.bots import Bot
from game.systems.seats import vitals_of
from game.testing import play, play_level
from game.util.errors import GameError
from tests.bots.rooms import BODIES, let_bots_play, room

WAYS_OUT = {
    "round a wall": "@....#..... .....#...E. .....#..... ........... ...........",
    "key and door": "@....#..... .....D...E. ..k..#..... .....#.....",
    "switch": "@....#..... .....B...E. ..s..#..... .....#.....",
    "ring of portals": "@....#.....#..... ...P.#..P..#..P.. .....#.....#..... .....#.....#...E.",
    "pad and crate": "@....#..... .....X...E. ..G..#..... .....#.....",
    "lava": "@.LLLLLLLLLLLL ..L...LLL....E ..L.L.LLL.LLLL ....L.....LLLL",
    "wax": "@~~~~~~#~~~~~~ ~~~~~~~#~~~E~~ ~~~~~~~~~~~~~~ ~~~~~~~~~~~~~~ ~~~~~~~~~~~~~~",
}


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("way", WAYS_OUT)
def test_every_body_finds_the_exit(way, body):
    game = room(WAYS_OUT[way], body=body)
    let_bots_play(game)
    assert game.status == "won"


@pytest.mark.parametrize("level", ["snake8", "car", "manor", "shooter"])
def test_a_hard_bot_wins_a_classic_level_without_any_search(level):
    game = play_level(level)
    let_bots_play(game, seconds=90)
    assert game.status == "won"


def test_it_waits_for_spikes_to_sink():
    game = room("@..z..z..z..zz..E")
    let_bots_play(game)
    assert (game.status, game.player.health) == ("won", 3)


def test_it_takes_a_hit_where_there_is_no_other_way():
    game = room("@..x....E")
    let_bots_play(game)
    assert (game.status, game.player.health) == ("won", 2)


def test_it_keeps_away_from_a_chaser():
    game = room("@.........c" + " ..........." * 6, goal="survive = 15")
    let_bots_play(game)
    assert game.status == "won"


def test_it_leaves_by_one_edge_of_a_map_that_wraps():
    game = play(
        "..#...... \n@.#...*.. \n..#......".replace(" ", ""), "wrap = true\ngoal.collect = 1"
    )
    let_bots_play(game)
    assert game.status == "won"


def test_it_makes_for_an_exit_beyond_the_window_of_its_routes():
    game = room("@" + "." * 200 + "E")
    let_bots_play(game, seconds=50)
    assert game.status == "won"


def test_it_shoots_another_team_but_not_its_own():
    def health_and_fire_with(team):
        other = f'"2" = {{ prefab = "walker", player = 2, Team.name = "{team}" }}'
        own = '"@" = { prefab = "gunship", player = 1, Team.name = "players" }'
        game = room("@......2 ........", "score = 9", f"{own}\n{other}")
        played = let_bots_play(game, seconds=8)
        return vitals_of(game.world, 2).health, any("fire" in each[1] for each in played)

    assert health_and_fire_with("others") == (0, True)
    assert health_and_fire_with("players") == (3, False)


def test_a_stronger_bot_laps_faster():
    ticks = [
        len(let_bots_play(play_level("car"), each, seconds=120))
        for each in ("hard", "normal", "easy")
    ]
    assert ticks[0] < ticks[1] < ticks[2]


def test_its_actions_are_all_that_it_does_to_a_world():
    game, untouched = play_level("shooter"), play_level("shooter")
    for actions in let_bots_play(game, "normal", seconds=8):
        untouched.world.step(actions)
    assert game.world.digest() == untouched.world.digest()


def test_it_plays_alike_each_time_also_after_a_restart():
    bot, runs = Bot(1, "easy"), []
    for _ in range(2):
        world = play_level("manor", seed=3).world
        for _ in range(300):
            world.step({1: bot.act(world)})
        runs.append(world.digest())
    assert runs[0] == runs[1]


def test_without_a_body_it_holds_nothing():
    assert Bot(2).act(room("@.E").world) == ()


def test_an_unknown_strength_is_refused():
    with pytest.raises(GameError, match='Did you mean "hard"'):
        Bot(1, "herd")


SHIELD = 'H = { prefab = "shield", Grant.seconds = 3 }'


@pytest.mark.parametrize("body", ["walker", "car", "gunship"])
@pytest.mark.parametrize("harm", ["LLLLLL", "xxxxxx"])
def test_it_fetches_a_shield_when_harm_bars_the_way(harm, body):
    game = room(
        f".@...{harm}... .....{harm}.E. .....{harm}... ..H..{harm}...", legend=SHIELD, body=body
    )
    let_bots_play(game)
    assert (game.status, game.player.health) == ("won", 3)


def test_it_takes_a_second_shield_when_the_first_would_not_last():
    lava = "L" * 8
    game = room(f"@H{lava}...{lava}E ..{lava}...{lava}. ..{lava}.H.{lava}.", legend=SHIELD)
    let_bots_play(game)
    assert game.status == "won"


def test_it_leaves_a_shield_alone_when_the_way_is_safe():
    game = room("H....@....E", legend=SHIELD)
    assert not any("left" in actions[1] for actions in let_bots_play(game))
