"""`world.camera` and floating text only show."""

import pytest

from game.api import FloatingText
from game.engine.camera_control import CameraCues
from game.testing import play


def shown(game, aspect, player=1):
    cue = game.world.resource(CameraCues).latest(aspect, [player], game.world.time)
    return cue and cue.value


def test_a_look_interrupts_a_follow_which_then_goes_on():
    game = play("@.*")
    game.world.camera.follow(2)
    game.world.camera.look_at(300, 40, seconds=1)
    game.wait(seconds=0.5)
    assert shown(game, "focus") == (300, 40)
    game.wait(seconds=0.6)
    assert shown(game, "focus") == 2


def test_a_cue_for_one_player_leaves_the_others_alone():
    game = play("@")
    game.world.camera.zoom(2, player=2)
    assert (shown(game, "zoom", 1), shown(game, "zoom", 2)) == (None, 2)


def test_cues_are_restored_and_are_no_part_of_play():
    game, plain = play("@"), play("@")
    game.world.camera.zoom(3)
    game.world.emit(FloatingText(15, 15, "+5"))
    saved = game.world.save()
    game.world.camera.reset()
    game.world.restore(saved)
    assert shown(game, "zoom") == 3 and game.world.digest() == plain.world.digest()


def test_a_call_in_every_tick_does_not_pile_up():
    game = play("@")
    for _ in range(20):
        game.world.camera.zoom(2)
        game.world.camera.shake()
        game.wait()
    assert len(game.world.resource(CameraCues).cues) == 2


@pytest.mark.parametrize(
    "call",
    [
        "world.camera.zoom(0)",
        "world.camera.look_at(float('nan'), 0)",
        "world.camera.shake(seconds=-1)",
        "world.emit(FloatingText(None, 0, 'x'))",
    ],
)
def test_a_bad_value_is_blamed_on_its_line(system, level, run, call):
    assert "trial.py:4:" in run(level(), system(call)).stderr
