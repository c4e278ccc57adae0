import json
import subprocess
import sys

import pytest


def states(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_run_prints_the_last_state(sidewinder, write):
    (state,) = states(sidewinder("run", "snake8", "--inputs", write("in.txt", "3 down")))
    assert len(state.pop("digest")) == 32
    player = {"x": 125, "y": 185, "heading": 90, "speed": 80, "length": 2, "health": 1}
    assert state == {"tick": 3, "status": "playing", "score": 0, "contacts": 0, "players": [player]}


def test_trace_prints_every_tick_and_ticks_outlast_the_inputs(sidewinder, write):
    result = sidewinder("run", "car", "--inputs", write("in.txt", "2 up"), "--ticks", 4, "--trace")
    assert [state["tick"] for state in states(result)] == [1, 2, 3, 4]


def test_a_lost_game_stops_and_is_a_successful_run(sidewinder):
    (state,) = states(sidewinder("run", "snake360", "--ticks", 1000))
    assert (state["status"], state["tick"]) == ("lost", 24)
    assert (state["players"][0]["health"], state["players"][0]["length"]) == (0, 9)


def test_entities_lists_components_by_name(sidewinder):
    (state,) = states(sidewinder("run", "snake360", "--entities"))
    (apple,) = [entity for entity in state["entities"] if entity["prefab"] == "apple"]
    assert apple["Position"] == {"x": 350, "y": 240} and apple["Collider"]["on_wall"] == "slide"


def test_the_seed_option_overrides_the_files(sidewinder, write):
    def digest(text, *options):
        return states(sidewinder("run", "snake8", "--inputs", write("in.txt", text), *options))[0][
            "digest"
        ]

    assert digest("seed = 1\n30", "--seed", 2) == digest("seed = 2\n30") != digest("seed = 1\n30")


@pytest.mark.parametrize(
    ("args", "code", "message"),
    [
        (["run", "mannor"], 1, 'Did you mean "manor"'),
        (["run", "car", "--inputs", "absent.txt"], 1, "absent.txt: cannot be read"),
        (["run", "car", "--mod", "~nobody_at_all/a.py"], 1, "no such mod"),
        (["run", "car", "--ticks", "-1"], 2, "--ticks"),
        (["run", "car", "--seed", 10**30], 2, "--seed"),
        (["run"], 2, "LEVEL"),
        (["rum"], 2, "rum"),
    ],
)
def test_mistakes_get_a_message_and_an_exit_code(sidewinder, args, code, message):
    result = sidewinder(*args)
    assert (result.exit_code, result.stdout) == (code, "") and message in result.stderr


@pytest.mark.parametrize("args", [["--help"], ["check", "manor"]])
def test_help_and_check_import_neither_arcade_nor_numba(args):
    command = [sys.executable, "-X", "importtime", "-m", "game", *args]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and not imported & {"arcade", "numba", "pyglet"}


def test_a_name_of_two_levels_is_not_settled_in_silence(sidewinder, write, monkeypatch):
    mine, opened = write("home/levels/manor.toml", "tiles = '...'"), []
    assert f"For {mine}, give its path" in sidewinder("run", "manor").stderr
    monkeypatch.setattr("game.view.launch.open_editor_window", opened.append)
    assert f"is taken to mean {mine}" in sidewinder("edit", "manor").stderr
    sidewinder("edit", "classic/manor")
    assert opened[0].file.target == mine and "not your manor.toml" in opened[1].file.about_copy
