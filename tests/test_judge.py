"""The tests of a level's design can each fail."""

import pytest
from click.testing import CliRunner

from game.profile.medals import Medal, Par
from game.replay.file import Replay
from tests.bots.rooms import walled
from tools import route
from tools.judge import mindless
from tools.judge.command import main as judge

LEVEL = """
tiles = '''
{}
'''
goal = {{ {} }}
[legend]
"@" = {{ prefab = "{}", player = 1 }}
E = {{ prefab = "exit" }}
k = {{ prefab = "red_key" }}
s = {{ prefab = "secret" }}
D = {{ prefab = "red_door" }}
M = {{ prefab = "turret", Boss = {{}}, Health.points = 2 }}
"""


@pytest.fixture
def verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(mindless, "QUICK", mindless.QUICK._replace(ticks=2500))
    monkeypatch.setattr("tools.judge.case._LEAST_SEARCH", 300)

    def judged(drawing, steps, tests, goal="reach = true", body="walker"):
        path = tmp_path / "level.toml"
        path.write_text(LEVEL.format(walled(drawing), goal, body))
        path.with_suffix(".route").write_text(steps)
        assert "won in" in CliRunner().invoke(route.main, [str(path)]).output
        result = CliRunner().invoke(judge, [str(path), "--only", tests, "--runs", "1"])
        assert result.exit_code == ("FAIL" in result.output), result.output
        return result.output

    return judged


def test_a_sound_level_passes(verdict):
    steps = "new = A key.\nkey = k\ngo k\ngo E"
    assert verdict("k.#.. .@D.E", steps, "check,replay,new,fair,solve,key").count(" ok ") == 6


def test_mindless_keys_are_found_out(verdict):
    assert "FAIL mindless won by: right" in verdict("@..E", "go E", "mindless")
    assert "FAIL mindless won by: " in verdict("@#E .#. ...", "go E", "mindless")


def test_a_key_that_can_be_gone_round_is_found_out(verdict):
    output = verdict("@kD.E .....", "key = k\nline 5,1", "key")
    assert "FAIL key      without k, solve wins in" in output


def test_a_secret_is_proved_by_the_lines_that_fetch_it(verdict):
    assert "FAIL secret   found 0 of 1" in verdict("s#.. .@.E", "go E", "secret")
    steps = "plain: go E\nsecret: go s\nsecret: go E"
    assert "ok   secret   found 1" in verdict("s#.. .@.E", steps, "secret")
    assert "FAIL secret" in verdict("s#.. #@.E", steps, "secret")


def test_a_boss_that_can_be_hidden_from_is_found_out(verdict):
    output = verdict("@...M ###.# ....#", "fire M", "boss", "destroy = 1", "gunship")
    assert "FAIL boss     idle and unhurt at 1,3" in output


def test_a_replay_can_name_a_slower_gold_time():
    quick, named = (Par(Replay([(100, {})], gold=gold), False) for gold in (105, 220))
    assert [quick.most_ticks(each) for each in (Medal.GOLD, Medal.SILVER)] == [110, 160]
    assert [named.most_ticks(each) for each in (Medal.GOLD, Medal.SILVER)] == [220, 320]
