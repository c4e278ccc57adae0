import pytest

from tests.lanes import any_body, fling, go_to, go_until, is_open, lane, place


def level(row, switch, body="walker", door=""):
    marks = {"s": f'prefab = "switch", Switch = {{ {switch} }}', "o": "rock", "g": "guard"}
    game = lane(row, marks | {"D": f'prefab = "door", Door = {{ {door} }}'}, body=body)
    return game, game.all("door")[0]


@any_body
@pytest.mark.parametrize(("mode", "stays_open"), [("once", 1), ("toggle", 1), ("hold", 0)])
def test_a_switch_opens_its_door_under_any_body(body, mode, stays_open):
    game, door = level("@..s........#D", f'mode = "{mode}"', body)
    assert not is_open(game, door)
    go_to(game, 3)
    assert is_open(game, door)
    go_to(game, 8)
    assert is_open(game, door) == stays_open


@any_body
def test_toggles_of_one_name_flip_together(body):
    game, door = level("@..s.....s......#D", 'mode = "toggle"', body)
    go_to(game, 13)
    assert not is_open(game, door)
    assert [game.get(each, "Switch").on for each in game.all("switch")] == [False, False]


def test_two_toggles_side_by_side_are_one_press():
    game, door = level("@..ss.....#D", 'mode = "toggle"')
    go_to(game, 7)
    assert is_open(game, door)


def test_a_trail_holds_a_switch():
    game, door = level("@..s" + "." * 14 + "#D", 'mode = "hold"', "snake")
    game.get(game.body, "Trail").length = 20
    go_to(game, 10)
    assert is_open(game, door)
    go_to(game, 13)
    assert not is_open(game, door)


def test_a_timed_switch_goes_off_that_long_after_it_is_left():
    game, door = level("@..s....#D", 'mode = "timed", seconds = 2')
    go_to(game, 3)
    place(game, game.body, 6)
    game.wait(seconds=1.9)
    assert is_open(game, door)
    game.wait(seconds=0.2)
    assert not is_open(game, door)


@any_body
def test_a_door_waits_for_a_body_and_its_trail_to_pass(body):
    game, door = level("@..sD........", 'mode = "hold"', body)
    game.get(game.all("switch")[0], "Collider").radius = 14
    go_until(game, lambda: is_open(game, door))
    go_until(game, lambda: not is_open(game, door))
    trail = game.player.length * 12
    assert game.player.x - trail > 5 * 30 - 12
    assert game.status == "playing"


def test_all_of_a_wide_door_waits():
    game, _ = level("...D..\n...D..\n@.sD..", 'mode = "hold"')
    go_to(game, 3)
    assert all(is_open(game, door) for door in game.all("door"))


def test_a_switch_shuts_an_inverted_door():
    game, door = level("@..s..D", "", door="inverted = true")
    assert is_open(game, door)
    go_to(game, 3)
    assert not is_open(game, door)


def test_a_fast_body_cannot_skip_a_switch():
    game, door = level("@..s" + "." * 12 + "#D", "")
    fling(game, 15_000)
    assert is_open(game, door)


@pytest.mark.parametrize(("pressed_by", "opens"), [("bodies", False), ("anything", True)])
def test_shots_press_only_a_switch_that_says_so(pressed_by, opens):
    game, door = level("@..s..#D", f'pressed_by = "{pressed_by}"', "gunship")
    game.hold("fire", seconds=0.5)
    assert is_open(game, door) == opens


@pytest.mark.parametrize(("pressed_by", "opens"), [("players", False), ("bodies", True)])
def test_enemies_press_a_switch_unless_it_is_for_players(pressed_by, opens):
    game, door = level("g.s..#D#@", f'pressed_by = "{pressed_by}"')
    game.wait(seconds=1)
    assert is_open(game, door) == opens
