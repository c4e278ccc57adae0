"""What `check` says would spoil play, and what it must let pass."""

import numpy as np
import pytest

from game.lint import lint
from game.loading import load_level
from game.physics.regions import label

LEGEND = {
    "@": "prefab = 'walker', player = 1",
    "G": "prefab = 'gunship', player = 1",
    "B": "prefab = 'walker', player = 1, Collider = { radius = 20 }",
    "*": "prefab = 'apple'",
    "R": "prefab = 'apple', Respawn = {}",
    "J": "prefab = 'apple', Relocate = {}",
    "S": "Spawner = { prefab = 'apple', times = 3 }",
    "W": "Waves = { groups = [{ chaser = 2 }] }",
    "E": "prefab = 'exit'",
    "t": "prefab = 'target'",
    "T": "prefab = 'turret'",
    "r": "prefab = 'raider'",
    "c": "prefab = 'chaser'",
    "o": "prefab = 'rock'",
    "k": "prefab = 'key'",
    "D": "prefab = 'door'",
    "s": "prefab = 'switch'",
    "I": "prefab = 'door', Door = { inverted = true }",
    "y": "prefab = 'red_key'",
    "Y": "prefab = 'red_door'",
    "P": "prefab = 'portal'",
    "X": "prefab = 'crate'",
    "u": "prefab = 'powerup'",
    "p": "prefab = 'body_pad', BodyPad = { prefab = 'gunship' }",
    "a": "prefab = 'checkpoint'",
    "b": "prefab = 'checkpoint', Checkpoint.number = 2",
    "F": "prefab = 'finish'",
    "^": "prefab = 'spikes'",
    "h": "prefab = 'patroller', Health.points = 20",
    "L": "prefab = 'chaser', tile = 8",
    "z": "prefab = 'target', Health.points = 0",
    "4": "prefab = 'classic_snake360', player = 1",
    "e": "prefab = 'apple', Collider = { width = 30, height = 30, solid = true }",
    "f": "prefab = 'apple', Lifetime = {}, Respawn = {}",
    "K": "prefab = 'guard', Keyring.names = ['plain']",
    "w": "prefab = 'door', tile = 3",
    "A": "prefab = 'checkpoint', tile = 3",
}


@pytest.fixture
def issues(write):
    def issues_of(rows, goal, top=""):
        legend = "\n".join(f"'{mark}' = {{ {entry} }}" for mark, entry in LEGEND.items())
        tiles = "\n".join(rows.split())
        text = f"{top}\ntiles = '''\n{tiles}'''\n[goal]\n{goal}\n[legend]\n{legend}"
        loaded = load_level(write("level.toml", text))
        return lint(loaded.level, loaded.mods.registry)

    return issues_of


@pytest.mark.parametrize(
    ("rows", "goal"),
    [
        ("@.* .#. ..E", "collect = 1\nreach = true"),
        ("@8*", "collect = 1"),
        ("@kDyY*", "collect = 1"),
        ("@sD*", "collect = 1"),
        ("@I*", "collect = 1"),
        ("@D* ### cs.", "collect = 1"),
        ("@P#P*", "collect = 1"),
        ("@P#Pk #D### #*###", "collect = 1"),
        ("GX*", "collect = 1"),
        ("@uX*", "collect = 1"),
        ("@pX*", "collect = 1"),
        ("@o* ...", "collect = 1"),
        ("@R", "collect = 99"),
        ("@#J", "collect = 1"),
        ("@S", "collect = 3"),
        ("G#W", "destroy = 2"),
        ("G#r", "destroy = 1"),
        ("G.T", "destroy = 1"),
        ("@#T", "survive = 5"),
        ("...#... .B..... .....*. ...#...", "collect = 1"),
        ("...#. .Bp.* ...#.", "collect = 1"),
        ("4.**", "length = 13"),
        ("@e*", "collect = 2"),
        ("@#f", "collect = 1"),
        ("@D.K*", "collect = 1"),
        ("@D* ### cP# ### Ps#", "collect = 1"),
        ("@A", "laps = 1"),
        ("@L", "destroy = 1"),
        ("@z", "destroy = 1"),
        ("@.", "survive = 5.002\ntime_limit = 5.001"),
        ("F@..a .###. .....", "laps = 3"),
        ("F@..a ..... ..b..", "laps = 3"),
    ],
)
def test_a_level_that_can_be_won_has_no_issue(issues, rows, goal):
    assert issues(rows, goal) == []


@pytest.mark.parametrize(
    ("rows", "goal", "cell", "words"),
    [
        ("@#*", "collect = 1", (2, 0), "the apple at [2, 0] cannot be reached"),
        ("@# #*", "collect = 1", (1, 1), "cannot be reached"),
        ("@#E", "reach = true", (2, 0), "the exit at [2, 0] cannot be reached"),
        ("G#t", "destroy = 1", (2, 0), "the target at [2, 0] cannot be reached"),
        ("@D* .Dk", "collect = 1", (2, 0), "shut doors"),
        ("@yD*s", "collect = 1", (3, 0), "shut doors"),
        ("@X*u", "collect = 1", (2, 0), "cannot be reached"),
        ("@#P*P", "collect = 1", (3, 0), "cannot be reached"),
        ("@#S", "collect = 1", (2, 0), "cannot be reached"),
        ("@#a", "laps = 1", (2, 0), 'the goal "laps" cannot be met'),
        ("@o*", "collect = 1", (2, 0), "gap narrower than the body, which is 20 px"),
        (
            "...#... .B...*. ...#...",
            "collect = 1",
            (5, 1),
            "gap narrower than the body, which is 40",
        ),
        ("@**", "collect = 3", None, "it takes 3, and the level has only 2"),
        ("@S", "collect = 4", None, "only 3"),
        ("GW", "destroy = 3", None, "only 2"),
        ("@.", "reach = true", None, "no exits"),
        ("@.", "laps = 1", None, "no checkpoints"),
        ("@t", "destroy = 1", None, "nothing can harm"),
        ("@c", "destroy = 1", None, "nothing can harm"),
        ("4.**", "length = 14", None, "a trail of only 13"),
        ("G#T", "destroy = 1", (2, 0), "cannot be reached"),
        ("@*", "length = 1", None, "no body has a Trail"),
        ("@.", "survive = 9\ntime_limit = 5", None, "runs out first"),
    ],
)
def test_a_level_that_cannot_be_won_has_an_error(issues, rows, goal, cell, words):
    (issue,) = issues(rows, goal)
    assert (issue.severity, issue.cell) == ("error", cell)
    assert words in issue.message


@pytest.mark.parametrize(
    ("rows", "goal", "words"),
    [
        ("@*#*", "collect = 1", "cannot be reached"),
        ("@#t", "", "cannot be reached"),
        ("@D.", "", 'no key or switch is named "plain"'),
        ("@#h.^", "destroy = 1", "cannot be reached"),
        ("@.F ... ...", "laps = 2", "cannot tell a lap from turning back"),
        ("@.a.F", "laps = 2", "cannot tell a lap from turning back"),
        (".@.F. a###a ..a..", "laps = 2", "cannot tell which way round"),
        ("@P", "", "leads nowhere"),
        ("B.", "", "partly inside a wall"),
    ],
)
def test_what_leaves_a_level_winnable_is_a_warning(issues, rows, goal, words):
    (issue,) = issues(rows, goal)
    assert issue.severity == "warning"
    assert words in issue.message


@pytest.mark.parametrize("rows", ["@#*", "@ # *", "...#... .B.#.*. ...#..."])
def test_the_way_may_lead_round_a_wrapping_edge(issues, rows):
    assert issues(rows, "collect = 1", "wrap = true") == []


def test_a_mod_may_change_any_rule_so_nothing_is_an_error(issues):
    (issue,) = issues("@#*", "collect = 9", "mods = ['gusts']")
    assert issue.severity == "warning"


def test_issues_fail_check_at_their_lines_but_never_stop_a_run(sidewinder, write):
    level = write(
        "level.toml",
        """
        tiles = [
          [0, 3],
          [0, 77],
        ]
        [[spawn]]
        prefab = "car"
        player = 1
        at = [1, 0]
        [[spawn]]
        prefab = "apple"
        at = [9, 0]
    """,
    )
    result = sidewinder("check", level)
    tile, player, apple = (line.removeprefix(str(level)) for line in result.stderr.splitlines())
    assert result.exit_code == 1
    assert tile.startswith(":3: warning: unknown tile number 77, first at [1, 1]")
    assert player == ":5: player 1 at [1, 0] is inside a wall."
    assert apple.startswith(":9: warning: the apple at [9, 0] is outside the map")
    assert sidewinder("run", level, "--ticks", 1).exit_code == 0


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("diagonals", "wrap"), [(False, False), (False, True), (True, False)])
def test_regions_are_those_that_a_flood_finds(seed, diagonals, wrap):
    is_free = np.random.default_rng(seed).random((14, 17)) < 0.55 - 0.15 * diagonals
    steps = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if diagonals or not (x and y)]
    expected = np.pad(np.arange(1, is_free.size + 1).reshape(is_free.shape) * is_free, 1 - wrap)
    for _ in range(is_free.size // 2):
        expected = np.max([np.roll(expected, step, (0, 1)) for step in steps], axis=0) * (
            expected > 0
        )
    expected = expected if wrap else expected[1:-1, 1:-1]
    labels = label(is_free, diagonals, wrap)
    pairs = set(zip(labels.flat, expected.flat, strict=True))
    assert len(pairs) == len(np.unique(labels)) == len(np.unique(expected))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("@kw.E ##### ##w##", "the door at [2, 0] stands in a wall"),
        ("@kwwE", "the door at [2, 0] and the door at [3, 0] stand in walls"),
        ("@kw#E", "walls, shut doors or solid things close it off"),
    ],
)
def test_a_door_in_a_wall_is_blamed_for_what_lies_behind_it(issues, rows, cause):
    (error,) = (each for each in issues(rows, "reach = true") if each.severity == "error")
    assert f"cannot be reached: {cause}." in error.message


@pytest.mark.parametrize(
    ("waypoints", "causes"),
    [
        ([[1, 0], [2, 0]], []),
        ([[1, 0]], []),
        ([[2, 0]], ["has one waypoint"]),
        ([[1, 0], [3, 0]], ["has a waypoint inside a wall, at [3, 0]"]),
        ([[1, 0], [0, 2]], ["has a waypoint outside the map, at [0, 2]"]),
    ],
)
def test_a_route_that_cannot_be_kept_to_is_warned_of(issues, waypoints, causes):
    guard = f"spawn = [{{ prefab = 'guard', at = [1, 0], Patrol.waypoints = {waypoints} }}]"
    for issue, cause in zip(issues("@..#", "", guard), causes, strict=True):
        assert issue.severity == "warning" and cause in issue.message


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        ("open = 'gate'", '"gate" is only a tag: give the thing Door = { name = "gate" }.'),
        ("remove = 'chaser'", '"chaser" is only a prefab: give the thing tag = "chaser".'),
    ],
)
def test_a_name_of_the_wrong_kind_is_explained(issues, effect, advice):
    door = "spawn = [{ prefab = 'door', at = [1, 0], tag = 'gate' }]"
    found = issues("@..", "", f"{door}\nwhen = [{{ do = [{{ {effect} }}] }}]")
    assert any(each.message.endswith(advice) for each in found)
