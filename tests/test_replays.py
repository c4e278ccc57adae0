"""Every shipped level proves that it can be won."""

import pytest

from game.bots.rivals import Rivals
from game.level.catalogue import catalogue
from game.replay.file import read_replay
from game.replay.origin import level_for
from game.replay.playback import Playback
from game.testing import play_level
from game.util.kernel import foreseen_builds

ENTRIES = catalogue()
LEVELS = [
    entry.path
    for entry in ENTRIES
    if not (entry.is_arena or "title" in entry.marks or entry.group == "Your levels")
]
each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda path: path.stem)


@each_level
def test_its_replay_wins_and_ends_on_the_stored_digest(level):
    replay = read_replay(level.with_suffix(".replay"))
    playback = Playback(level_for(replay), replay)
    declared = set(foreseen_builds())
    while not playback.is_over:
        playback.step()
    world = playback.world
    assert (world.status, world.tick, world.digest()) == ("won", replay.ticks, replay.digest)
    assert set(foreseen_builds()) <= declared, "a kernel would first run as plain Python"


# `tools.judge` tries idling, and far more, on a level that has a route.
@pytest.mark.parametrize(
    "level",
    [each for each in LEVELS if not each.with_suffix(".route").exists()],
    ids=lambda path: path.stem,
)
def test_doing_nothing_does_not_win(level):
    world, rivals = play_level(level).world, Rivals()
    for _ in range(read_replay(level.with_suffix(".replay")).ticks * 3 // 2):
        if world.status == "playing":
            world.step(rivals.act(world))
    assert world.status != "won"


def test_every_shipped_level_passes_check_without_a_warning(sidewinder):
    result = sidewinder("check", *(entry.path for entry in ENTRIES if entry.group != "Your levels"))
    assert (result.exit_code, result.stderr) == (0, "")
