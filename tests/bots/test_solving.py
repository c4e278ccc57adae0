import json
from pathlib import Path

import pytest

from benchmarks.solving.levels import generate
from game.bots.solving import search, solve
from game.level.source import Source
from game.loading import load_level
from game.replay.file import read_replay
from game.testing import play_level
from game.util.errors import GameError
from tests.bots.rooms import room, walled
from tools.replays import refresh

LEVEL = """
tiles = '''
{}
'''
legend."@" = {{ prefab = "walker", player = 1 }}
legend.E = {{ prefab = "exit" }}
goal.reach = true
"""
LEAP = """
    import esper
    from game.api import Phase, Player, Position

    def leap(world):
        for entity, (_, position) in esper.get_components(Player, Position):
            if world.pressed(entity, "leap") and position.x < 150:
                position.x += 90

    def setup(mod):
        mod.add_action("leap", key="L")
        mod.add_system(leap, Phase.INPUT)
"""


def level_of(drawing):
    return LEVEL.format(walled(drawing))


def test_it_wins_where_a_bot_alone_dies():
    outcome = solve(play_level("snake360").loaded)
    assert outcome.replay.status == "won"
    assert outcome.ticks > outcome.replay.ticks


@pytest.mark.parametrize("number", range(4))
def test_it_wins_a_generated_level_of_each_kind(number):
    name, text = generate(number)
    assert solve(load_level(Source(Path(f"{name}.toml"), text))).replay.status == "won"


def test_it_finds_the_use_of_a_mods_action(write):
    replay = solve(room("@...#...E", mods=[write("leap.py", LEAP)]).loaded).replay
    assert any("leap" in commands[1].buttons for commands in replay if commands)


def test_it_meets_a_mods_goal():
    assert solve(play_level("paint_the_floor").loaded).replay.status == "won"


def test_a_failing_mod_ends_the_search(write):
    mod = write("broken.py", LEAP.replace("world.pressed", "world.prest"))
    with pytest.raises(GameError, match=r"broken\.py:6"):
        solve(load_level(write("room.toml", level_of("@..E")), [str(mod)]))


def test_a_search_in_slices_is_not_disturbed_by_other_worlds():
    loaded, other = room("@..x...x..E").loaded, play_level("manor")
    slices, seen = search(loaded), []
    with pytest.raises(StopIteration) as end:
        while True:
            seen.append(next(slices).ticks)
            other.hold("right")
    assert end.value.value == solve(loaded)
    assert len(seen) > 10 and seen == sorted(seen)


def test_without_a_win_it_says_how_far_it_got_and_where_it_died():
    outcome = solve(room("@.*..LLL.* .....LLL..", "collect = 2", body="snake").loaded, budget=2000)
    assert (outcome.replay, outcome.ticks) == (None, 2000)
    assert "The furthest it got: Collect 1 / 2" in outcome.report
    assert "times near column" in outcome.report


def test_a_level_without_a_goal_is_given_up_at_once():
    outcome = solve(room("@..", goal="").loaded)
    assert (outcome.ticks, outcome.report) == (0, "The level has no goal, so nothing wins it.")


def test_the_command_writes_a_winning_replay_beside_the_level(sidewinder, write):
    level = write("room.toml", level_of("@..#.E ......"))
    assert sidewinder("solve", level, "--seed", 7).exit_code == 0
    replay = level.with_suffix(".replay")
    state = json.loads(sidewinder("run", level, "--inputs", replay).stdout)
    assert (state["status"], state["digest"]) == ("won", read_replay(replay).digest)
    assert read_replay(replay).seed == 7
    assert sidewinder("solve", level).exit_code == 0


def test_a_shipped_levels_replay_goes_into_the_current_folder(sidewinder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sidewinder("solve", "snake8")
    assert read_replay(tmp_path / "snake8.replay").status == "won"


def test_a_file_that_is_no_replay_is_not_overwritten(sidewinder, write):
    level = write("room.toml", level_of("@..E"))
    result = sidewinder("solve", level, "-o", level)
    assert result.exit_code == 1
    assert "is no replay" in result.stderr
    assert "goal.reach" in level.read_text()


def test_the_command_fails_without_a_win(sidewinder, write):
    level = write("room.toml", level_of("@.#.E"))
    result = sidewinder("solve", level, "--budget", 500)
    assert result.exit_code == 1
    assert "No win in 500 simulated ticks" in result.stderr
    assert not level.with_suffix(".replay").exists()


def test_refreshing_keeps_actions_that_win_and_replaces_those_that_do_not(write):
    level, path = write("room.toml", level_of("@..E")), write("room.replay", "9\n999 right")
    refresh(level)
    assert read_replay(path).runs[0] == (9, {})
    write("room.toml", level_of("E..@"))
    refresh(level)
    assert read_replay(path).runs[0][1][1].buttons[0] != "right"
    assert read_replay(path).status == "won"


def test_a_replay_that_somebody_made_is_never_lost_to_solve(sidewinder, write):
    level, mine = write("room.toml", level_of("@..E")), write("room.replay", "999 right")
    assert "Wrote" in (said := sidewinder("solve", level).stdout) and "room-2.replay" in said
    assert mine.read_text() == "999 right"
    assert "is now room-3.replay" in sidewinder("solve", level, "-o", mine).stdout
    assert mine.with_stem("room-3").read_text() == "999 right"
    assert "in place of the run that was solved before" in sidewinder("solve", level).stdout
