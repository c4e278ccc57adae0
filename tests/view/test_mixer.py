import pytest

from game.testing import play
from game.view.clock import TickClock
from game.view.input.mixer import ActionMixer
from tests.maps import field


def mixer_after(script):
    """From "0 +up  0.05 -up": times, and keys going down or up."""
    mixer, words = ActionMixer(), script.split()
    for time, event in zip(words[::2], words[1::2], strict=True):
        if event[0] == "+":
            mixer.press(event[1:], event[1:], float(time))
        else:
            mixer.release(event[1:], float(time))
    return mixer


@pytest.mark.parametrize(
    "script", ["0 +up 0.02 -up 0.03 +left 0.05 -left", "0 +up 0.06 +left 0.08 -up"]
)
def test_two_quick_turns_queue_one_a_tick(script):
    game = play(field(), "tick_rate = 8", body="classic_snake8")
    game.hold("right", ticks=3)
    mixer = mixer_after(script)
    for tick in (1, 2):
        game.hold(*mixer.take(tick / 8, keeps_direction=True))
    assert (game.player.x, game.player.y, game.status) == (335, 305, "playing")


@pytest.mark.parametrize("action", ["fire", "up"])
def test_a_tap_shorter_than_a_tick_counts_for_one(action):
    mixer = mixer_after(f"0 +{action} 0.001 -{action}")
    assert [mixer.take(0.1), mixer.take(0.2)] == [(action,), ()]


def test_two_keys_pressed_together_are_one_diagonal():
    assert mixer_after("0 +up 0.02 +right").take(0.1) == ("right", "up")


def test_a_diagonal_holds_while_its_keys_are_let_go_one_just_after_the_other():
    mixer = mixer_after("0 +up 0 +right")
    mixer.take(0.1)
    mixer.release("up", 1.0)
    assert mixer.take(1.03, keeps_direction=True) == ("right", "up")
    mixer.release("right", 1.05)
    assert mixer.take(1.06, keeps_direction=True) == ()


@pytest.mark.parametrize(("now", "keeps_direction"), [(1.2, True), (1.01, False)])
def test_keeping_one_key_of_a_diagonal_is_a_turn(now, keeps_direction):
    mixer = mixer_after("0 +up 0 +right")
    mixer.take(0.1)
    mixer.release("up", 1.0)
    assert mixer.take(now, keeps_direction) == ("right",)


def test_an_action_lasts_while_either_of_its_keys_is_down():
    mixer = ActionMixer()
    mixer.press("space", "fire", 0)
    mixer.press("x", "fire", 0)
    mixer.take(0.1)
    mixer.release("space", 0.2)
    assert mixer.take(0.3) == ("fire",)


def test_clearing_lets_go_of_everything():
    mixer = mixer_after("0 +up 0 +fire")
    mixer.clear()
    assert mixer.take(0.1) == ()


@pytest.mark.parametrize("frame_rate", [13, 30, 60, 144, 1000])
def test_the_frame_rate_does_not_change_the_number_of_ticks(frame_rate):
    clock = TickClock(1 / 60)
    assert (
        clock.advance(1e-6) + sum(clock.advance(1 / frame_rate) for _ in range(5 * frame_rate))
        == 300
    )


def test_a_stall_is_not_made_up_in_a_burst():
    assert TickClock(1 / 60).advance(5.0) <= 6
