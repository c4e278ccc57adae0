"""A level that can no longer be won ends and says why. One that still can be goes on."""

import pytest

from game.outlook import dead_ends
from game.testing import play

LEGEND = {
    "s": 'prefab = "switch"',
    "g": 'prefab = "switch", Switch.mode = "toggle"',
    "w": 'prefab = "switch", Switch = { mode = "timed", seconds = 4 }',
    "I": 'prefab = "door", Door.inverted = true',
    "D": 'prefab = "door"',
    "k": 'prefab = "key"',
    "q": 'prefab = "key", Lifetime.seconds = 0.1',
    "P": 'prefab = "portal"',
    "p": 'prefab = "portal", Lifetime.seconds = 0.1',
    "U": 'prefab = "powerup", Grant.seconds = 1',
    "X": 'prefab = "crate"',
    "f": 'prefab = "apple", Lifetime.seconds = 0.1',
    "R": 'prefab = "apple", Respawn.after = 60',
    "S": "Spawner = { every = 60 }",
    "N": "Spawner = { every = 0.1, times = 1 }, Lifetime.seconds = 60, Respawn = {}",
    "A": 'Spawner = { prefab = "powerup", every = 60 }',
    "B": 'prefab = "body_pad", BodyPad.prefab = "gunship"',
    "H": 'prefab = "powerup", Grant.gives = { Collider = { radius = 9, on_wall = "pass" } }',
    "T": 'prefab = "walker", player = 1, Trail.length = 2',
    "L": 'prefab = "walker", player = 1, Respawn.enter = "gate"',
    "2": 'prefab = "walker", player = 2',
    "O": "Spawner = { every = 0.1, times = 1 }",
    "V": 'Gun = { shot = "ghost_apple" }, Aim.delay = 60',
    "K": 'prefab = "patroller", Damage.spent = true, Velocity.x = 1',
    "c": 'prefab = "patroller"',
}
GHOST = '[prefabs.ghost_apple]\nextends = "apple"\nCollider.on_wall = "pass"'
SHUT = "The way to the exits is shut for good."


def start(rows, goal, **options):
    legend = "\n".join(f"{mark} = {{ {entry} }}" for mark, entry in LEGEND.items())
    return play(rows.replace(" ", "\n"), f"[goal]\n{goal}\n[legend]\n{legend}\n{GHOST}", **options)


def after_going_left(rows, goal, **options):
    game = start(rows, goal, **options)
    game.hold("left", seconds=3)
    return game


@pytest.mark.parametrize(
    ("rows", "goal", "reason"),
    [
        ("U@..t", "destroy = 1", "Nothing is left that can harm the enemies."),
        ("U@.." + "t" * 300, "destroy = 1", "Nothing is left that can harm the enemies."),
        ("s.@.I.E", "reach = true", SHUT),
        ("s.@.I.kE", "reach = true", SHUT),
        ("@..q.D.E", "reach = true", SHUT),
        ("@..P#pE", "reach = true", SHUT),
        ("U@.X.E", "reach = true", SHUT),
        ("s*@.I.*", "collect = 2", "The way to the food is shut for good."),
        ("...T.ff", "length = 4", "There is not enough food left."),
        ("*.@ ###" + " OOO" * 20, "collect = 62", "There is not enough food left."),
        ("@..f#*", "collect = 1", "The way to the food is shut for good."),
        ("*.@", "score = 5", "There are not enough points left."),
        ("*.@.t", "score = 3", "There are not enough points left."),
    ],
)
def test_it_ends_and_says_why(rows, goal, reason):
    game = after_going_left(rows, goal)
    assert (game.status, game.world.reason) == ("lost", reason)


@pytest.mark.parametrize(
    ("rows", "goal"),
    [
        ("U@.U.t", "destroy = 1"),
        ("U@.A.t", "destroy = 1"),
        ("U@.B.t", "destroy = 1"),
        ("U@..K", "destroy = 1"),
        ("g.@.I.E", "reach = true"),
        ("w.@.I.E", "reach = true"),
        ("s.@kI.E", "reach = true"),
        ("s.@PI.PE", "reach = true"),
        ("s.@HI.E", "reach = true"),
        ("s.@.I.E .......", "reach = true"),
        ("s.@.I2E", "reach = true"),
        ("s.L.I.E", "reach = true"),
        ("@..q.D.E ######## ..c...s.", "reach = true"),
        ("U@BX.E", "reach = true"),
        ("...T.fS", "length = 4"),
        ("...T.**", "length = 4"),
        ("s*@.I.*V", "collect = 2"),
        ("R.@", "score = 5"),
        ("N.@", "collect = 2"),
        ("*.@.2", "score = 2"),
    ],
)
def test_it_goes_on_while_there_is_any_hope(rows, goal):
    assert after_going_left(rows, goal).status == "playing"


def test_leaning_on_a_shut_door_is_not_being_through_it():
    game = start("s@.I.E", "reach = true")
    game.hold("left", ticks=8)
    game.hold("right", seconds=1)
    assert (game.world.reason, game.world.tick) == (SHUT, 60)


def test_a_copy_of_the_world_ends_in_the_same_tick():
    game = play("*.*.@", "goal.score = 2\nprefabs.apple.Lifetime.seconds = 0.5")
    game.hold("left", ticks=20)
    twin = game.world.copy()
    for world in (game.world, twin):
        while world.status == "playing" and world.tick < 99:
            world.step()
    assert (twin.tick, twin.digest()) == (30, game.world.digest())


def test_the_stock_is_not_taken_again_while_nothing_comes_or_goes(monkeypatch):
    game, looks = play("*@.*.*", "goal.score = 3"), []
    game.hold("left", seconds=0.5)
    monkeypatch.setattr(dead_ends, "_shortage", lambda *args: looks.append(args) or "")
    game.wait(seconds=2)
    assert not looks
    game.hold("right", seconds=0.6)
    assert len(looks) == 1


SYSTEM = "mod.add_system(lambda world: None)"


@pytest.mark.parametrize(
    ("setup", "by_food", "by_door"),
    [
        ("pass", "lost", "lost"),
        ("mod.add_readout('Tick', lambda world: world.tick)", "lost", "lost"),
        ("mod.change_prefab('apple', Sprite={'tint': 0})", "lost", "lost"),
        (SYSTEM, "playing", "playing"),
        ("mod.on_start(lambda world: None)", "playing", "playing"),
        ("mod.on_event(int, lambda world, event: None)", "playing", "playing"),
        ("mod.disable_system('expire')", "playing", "playing"),
        (f"{SYSTEM}; mod.changes_only()", "lost", "lost"),
        (f"{SYSTEM}; mod.changes_only(spawns='apple')", "playing", "lost"),
        (f"{SYSTEM}; mod.changes_only(spawns='key')", "lost", "playing"),
        (f"{SYSTEM}; mod.changes_only(ways=True)", "lost", "playing"),
        (f"{SYSTEM}; mod.changes_only(goals='collect')", "playing", "lost"),
    ],
)
def test_a_mod_changes_only_what_it_declares(write, setup, by_food, by_door):
    mods = [write("extra.py", f"def setup(mod): {setup}")]
    assert after_going_left("*.@", "collect = 2", mods=mods).status == by_food
    assert after_going_left("s.@.I.E", "reach = true", mods=mods).status == by_door
