import pytest

from game.api import PassedGate, kill
from game.bots.bot import Bot
from tests.lanes import any_body, fling, go_to, lane, place

GATES = {n: f'prefab = "checkpoint", Checkpoint = {{ number = {n} }}' for n in "123"}
GATES["F"] = "finish"


def progress(game):
    racer = game.world.find(game.body, game.world.component("Racer"))
    return (racer.passed, racer.laps) if racer else (0, 0)


def racer(body):
    return {"@": f'prefab = "{body}", player = 1, Respawn = {{ enter = "gate" }}'}


@any_body
def test_gates_in_order_make_laps(body):
    game = lane("@..1..2..F..", GATES, "wrap = true\n[goal]\nlaps = 2", body=body)
    game.hold("up" if body == "car" else "right", seconds=6)
    assert game.status == "won"
    assert progress(game) == (6, 2)


@any_body
def test_cutting_past_a_gate_counts_nothing_after_it(body):
    game = lane("@..1..3..F....#2", GATES, body=body)
    go_to(game, 11)
    assert progress(game) == (1, 0)


@pytest.mark.parametrize("row", [0, 1, 2])
def test_checkpoints_that_share_a_number_are_one_gate(row):
    game = lane("@.1.F..\n..1.F..\n..1.F..", GATES)
    place(game, game.body, 0, row + 0.4 * (row < 2))
    go_to(game, 6)
    assert progress(game) == (2, 1)


def test_reversing_over_the_line_adds_no_lap():
    game = lane("@.1...F...", GATES)
    go_to(game, 8)
    for way in ("left", "right") * 2:
        game.hold(way, seconds=0.8)
    assert progress(game) == (2, 1)


def test_standing_in_a_lone_gate_adds_no_lap():
    game = lane("@.F..", GATES)
    go_to(game, 2)
    game.wait(seconds=1)
    assert progress(game) == (1, 1)


@pytest.mark.parametrize(
    ("row", "speed", "passed"),
    [
        ("@.1.2.3.F" + "." * 9, 20_000, [1, 2, 3, 99]),
        ("." * 9 + "F.3.2.1.@", -20_000, [1, 2, 3, 99]),
        ("@.F.3.2.1" + "." * 9, 20_000, [1]),
    ],
)
def test_gates_crossed_in_one_tick_count_in_the_order_crossed(row, speed, passed):
    game = lane(row, GATES)
    fling(game, speed)
    assert [gate.number for gate in game.world.events(PassedGate)] == passed


@any_body
def test_a_racer_comes_back_at_its_last_gate_facing_onward(body):
    game = lane("@..1...2......F", GATES | racer(body), body=body)
    go_to(game, 10)
    game.get(game.body, "Heading").degrees = 200
    kill(game.world, game.body)
    game.wait()
    assert (game.player.x, game.player.heading, progress(game)) == (225, 0, (2, 0))


def test_it_faces_the_way_it_crossed_and_takes_a_free_part_of_the_gate():
    game = lane("F..1..@\n...1...", GATES | racer("walker"))
    game.hold("left", seconds=1)
    game.world.spawn("rock", game.world.component("Position")(105, 15))
    kill(game.world, game.body)
    game.wait()
    assert (game.player.x, game.player.y, game.player.heading) == (105, 45, 180)


def test_before_the_first_gate_it_comes_back_at_the_start():
    game = lane(".@.....1.F", GATES | racer("car"))
    go_to(game, 4)
    kill(game.world, game.body)
    game.wait()
    assert (game.player.x, game.player.health) == (45, 3)


def test_a_gate_that_stays_blocked_does_not_keep_a_racer_out():
    game = lane("@.1....F", GATES | racer("walker"))
    go_to(game, 4)
    game.world.spawn("spikes", game.world.component("Position")(75, 15))
    kill(game.world, game.body)
    game.wait(seconds=3.5)
    assert game.player.health == 3
    assert game.player.x != 75


CLOCKWISE, ANTICLOCKWISE = "right down left up ", "left down right up "


def ring(top, bottom="........"):
    return lane(f"{top}\n.######.\n{bottom}", GATES, "[goal]\nlaps = 9")


def drive(game, ways):
    for way in ways.split():
        game.hold(way, seconds=1.6 if way in ("left", "right") else 0.6)


@pytest.mark.parametrize("top", ["..F@..1.", "..F.@1.2"])
@pytest.mark.parametrize(("ways", "laps"), [(CLOCKWISE, 2), (ANTICLOCKWISE, 0), ("right left ", 0)])
def test_a_lap_goes_round_the_right_way(top, ways, laps):
    game = ring(top)
    drive(game, ways * 2 + ways.split()[0])
    assert progress(game)[1] == laps


def test_the_numbers_say_which_way_is_right():
    game = ring(".1.@.F..", "...2....")
    drive(game, ANTICLOCKWISE + "left")
    assert progress(game) == (4, 1)


@pytest.mark.parametrize(("top", "bottom"), [("..@.F...", "........"), ("1.@.F..1", "...1....")])
def test_where_the_map_shows_no_way_a_lap_still_goes_round(top, bottom):
    game = ring(top, bottom)
    drive(game, "right left " * 3)
    assert progress(game)[1] == 0
    drive(game, CLOCKWISE + "right")
    assert progress(game)[1] == 1


@pytest.mark.parametrize("top", ["..F@..1.", "..@F..1.", ".F@1.2.."])
def test_a_bot_goes_round_although_turning_back_is_shorter(top):
    game, bot = ring(top), Bot(1)
    for _ in range(1100):
        game.hold(*bot.act(game.world))
    assert progress(game)[1] >= 2
