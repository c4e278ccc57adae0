from game.testing import play
from tests.lanes import ahead, any_body, fling, go_to, is_open, lane

MARKS = {"k": "red_key", "D": "red_door", "B": "blue_door", "s": "red_switch"}


@any_body
def test_a_key_opens_its_door_before_the_body_strikes_it(body):
    game = lane("@.k...D......", MARKS, body=body)
    health = game.player.health
    go_to(game, 8)
    assert game.get(game.body, "Keyring").names == ("red",)
    assert game.all("red_key") == []
    assert game.player.health == health
    assert game.player.speed >= 130


@any_body
def test_another_key_does_not_open_it(body):
    game = lane("@.k...B......", MARKS, body=body)
    game.hold(ahead(game), seconds=3)
    assert game.player.x < 6 * 30
    assert not is_open(game, game.all("blue_door")[0])


@any_body
def test_a_key_and_its_door_can_be_met_in_one_tick(body):
    game = lane("@.k.D" + "." * 20, MARKS, body=body)
    fling(game, 15_000)
    assert game.player.x > 7 * 30
    assert game.status == "playing"


def test_a_key_behind_its_door_does_not_open_it():
    game = lane("@.D.k" + "." * 20, MARKS)
    fling(game, 15_000)
    assert game.player.x == 50


def test_a_wide_door_opens_whole_and_a_distant_one_stays_shut():
    game = lane("...D....D\n...D....#\n...D....#\n@k.D....#", MARKS)
    go_to(game, 2.2)
    assert [is_open(game, door) for door in game.all("red_door")] == [True, False, True, True, True]


def test_a_level_can_hand_a_key_to_an_enemy():
    guard = 'prefab = "guard", Keyring = { names = ["red"] }'
    game = lane("g.D...#@", MARKS | {"g": guard})
    game.wait(seconds=1)
    assert is_open(game, game.all("red_door")[0])


def test_keys_outlive_a_death():
    player = 'prefab = "walker", player = 1, Respawn = {}, Keyring = { names = ["blue"] }'
    game = lane("@.k.....", MARKS | {"@": player})
    go_to(game, 3)
    game.world.destroy(game.body)
    game.wait(ticks=2)
    assert game.get(game.body, "Keyring").names == ("blue", "red")


def test_a_door_shows_whether_it_wants_a_key_or_a_switch_and_when_it_is_open():
    game = lane("@.s.DB", MARKS)
    red, blue = (game.get(game.all(name)[0], "Sprite") for name in ("red_door", "blue_door"))
    assert (red.image, blue.image) == ("shutter_triangle", "door_diamond")
    go_to(game, 2)
    assert red.image == "track_down_both"


def test_an_open_door_is_one_track_with_a_post_at_each_wall():
    game = play(".....\n#DDD#\n..@..", 'legend.D = { prefab = "door", Door.inverted = true }')
    pictures = [game.get(door, "Sprite").image for door in game.all("door")]
    assert pictures == ["track_across_start", "track_across", "track_across_end"]


def test_colours_differ_by_picture_too():
    prefabs = play("@").world.level.prefabs
    for piece in ("key", "door", "switch", "portal"):
        looks = [prefabs[colour + piece].components for colour in ("", "red_", "blue_", "gold_")]
        images = {c.image for each in looks for c in each.values() if hasattr(c, "image")}
        assert len(images) == 4
