"""A kernel may be swapped for its compiled form at any tick, so the two must agree to the bit."""

from contextlib import nullcontext
from itertools import islice
from pathlib import Path

import pytest

from game.bots.bot import Bot
from game.level.catalogue import find_level, shipped_levels
from game.replay.file import read_replay
from game.replay.origin import level_for
from game.replay.playback import Playback
from game.systems.motion import move_bodies
from game.testing import play_level
from game.util.kernel import foreseen_builds
from game.util.kernel_loader import LOADER

REPLAYS = [path.with_suffix(".replay") for path in shipped_levels()]
LEAD_IN, STRETCH = 240, 20  # ticks
WORK = 600  # things times ticks; a crowd gets a shorter stretch


def playback_of(path):
    replay = read_replay(path)
    return Playback(level_for(replay), replay), replay


def test_kernels_that_have_run_compiled_can_still_be_interpreted(interpreting):
    """Or the tests below would hold the compiled form against itself."""
    world = play_level("snake8").world
    world.step()
    seconds = LOADER.interpreted_seconds
    with interpreting():
        move_bodies(world)
    assert LOADER.interpreted_seconds > seconds


@pytest.mark.parametrize("name", ["snake8", "shooter", "four_keys"])
def test_a_whole_replay_ends_on_its_digest(name, interpreted):
    playback, replay = playback_of(find_level(name).with_suffix(".replay"))
    while not playback.is_over:
        playback.step()
    assert playback.world.digest() == replay.digest


@pytest.mark.parametrize("path", [*filter(Path.exists, REPLAYS)], ids=lambda path: path.stem)
def test_every_replay_goes_the_same_way_with_a_stretch_interpreted(path, interpreting):
    playback, replay = playback_of(path)
    for _ in range(min(replay.ticks, LEAD_IN + STRETCH) - STRETCH):
        playback.step()
    world = playback.world
    saved, ticks = world.save(), max(min(STRETCH, WORK // len(world.living)), 1)
    commands = list(islice(replay, world.tick, world.tick + ticks))

    def digest_after(stretch_mode):
        world.restore(saved)
        with stretch_mode():
            for each in commands:
                world.step(each)
        return world.digest()

    assert digest_after(interpreting) == digest_after(nullcontext)


@pytest.mark.parametrize("name", ["snake8", "shooter"])
def test_a_bot_holds_the_same_keys(name, interpreting):
    def keys():
        world, bot, held = play_level(name).world, Bot(1, "easy"), []
        for _ in range(12):
            held.append(bot.act(world))
            world.step({1: held[-1]})
        return held, bot.distance_left(world)

    compiled = keys()
    with interpreting():
        assert keys() == compiled


def test_the_games_kernels_are_called_with_the_types_that_they_declare():
    """Or what a first start compiles ahead of time would be of no use."""
    declared = set(foreseen_builds())
    world, bot = play_level("swarm").world, Bot(1)
    for _ in range(30):
        world.step({1: bot.act(world)})
    assert set(foreseen_builds()) <= declared
