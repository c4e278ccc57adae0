import pytest

from tests.lanes import any_body, go_to, lane

DOWN = 'prefab = "booster", Heading = { degrees = 90 }'


@any_body
def test_a_booster_speeds_up_any_body_and_the_push_fades(body):
    game = lane("@..>" + "." * 40, {">": "booster"}, body=body)
    go_to(game, 3)
    assert game.player.speed > 450
    game.wait(seconds=2.5)
    assert game.get(game.body, "Velocity").push_x < 1


def test_it_pushes_along_its_own_heading():
    game = lane("@.v...\n" + "......\n" * 8, {"v": DOWN})
    go_to(game, 3)
    game.wait(seconds=2)
    assert game.player.y > 120


@pytest.mark.parametrize("tick_rate", [30, 240])
def test_a_row_of_boosters_is_no_faster_than_one_at_any_tick_rate(tick_rate):
    game = lane("@.>>>>>....", {">": "booster"}, f"tick_rate = {tick_rate}")
    go_to(game, 5)
    assert game.player.speed == pytest.approx(150 + 360)


@any_body
@pytest.mark.parametrize(
    ("tile", "way"), [(10, (1, 0)), (11, (-1, 0)), (12, (0, -1)), (13, (0, 1))]
)
def test_a_conveyor_carries_a_body_at_rest(body, tile, way):
    belt = "=======\n" * 3
    game = lane(belt + "===@===\n" + belt, {"=": f"tile = {tile}"}, f"floor = {tile}", body=body)
    game.wait(seconds=0.5)
    assert (game.player.x, game.player.y) == pytest.approx((105 + 45 * way[0], 105 + 45 * way[1]))


def test_a_conveyor_lets_go_at_its_end():
    game = lane("@==....", {"=": "tile = 10"}, "floor = 10")
    game.wait(seconds=3)
    assert game.player.x == pytest.approx(90, abs=1.6)


def test_a_body_slides_along_a_wall_that_a_conveyor_presses_it_to():
    game = lane("@======", {"=": "tile = 13"}, "floor = 13")
    game.hold("right", seconds=1)
    assert (game.player.x, game.player.y) == pytest.approx((165, 20))


def test_shots_fly_over_both():
    game = lane("@v====t", {"v": DOWN, "=": "tile = 13"}, body="gunship")
    game.hold("fire", seconds=1.2)
    assert game.all("target") == []


def yard(row):
    return "\n".join(["." * len(row)] * 12 + [row] + ["." * len(row)] * 12)


@pytest.mark.parametrize("rate", [20, 60, 240])
@pytest.mark.parametrize("degrees", [180, 165, 135])
@pytest.mark.parametrize("body", ["snake", "classic_snake360"])
def test_a_push_never_kills_a_snake_on_its_own_neck(body, degrees, rate):
    against = {"<": f'prefab = "booster", Heading.degrees = {degrees}'}
    more = f"tick_rate = {rate}\n[prefabs.{body}]\nTrail.length = 30"
    game = lane(yard("." * 14 + "@..<" + "." * 20), against, more, body=body)
    game.hold("right" if body == "snake" else "up", seconds=3.5)
    assert game.status == "playing"


@pytest.mark.parametrize("belt", [10, 11, 12, 13])
def test_nor_does_a_conveyor(belt):
    game = lane(
        yard("." * 20 + "@" + "." * 20), {".": f"tile = {belt}"}, f"floor = {belt}", body="snake"
    )
    game.wait(seconds=0.5)
    for keys in ("up", "right", "down", "left", "up"):
        game.hold(keys, seconds=0.4)
    assert game.status == "playing"


def test_a_snake_that_was_pushed_can_still_run_into_its_trail():
    game = lane(
        yard("." * 14 + "@" + "." * 20), {}, "[prefabs.snake]\nTrail.length = 30", body="snake"
    )
    game.hold("right", seconds=0.5)
    game.world.push(game.body, -360, 0)
    game.hold("right", seconds=3)
    assert game.status == "playing"
    for keys in ("down", "left", "up", "up"):
        game.hold(keys, seconds=0.4)
    assert game.world.reason == "You were killed by your own trail."
