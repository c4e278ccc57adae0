"""The bots alone, with no search of whole runs, push crates, ride rafts and help each other."""

import pytest

from game.bots.bot import Bot
from game.testing import play

LEGEND = """
[legend]
2 = { prefab = "walker", player = 2 }
c = { prefab = "push_crate" }
b = { prefab = "barrel" }
k = { prefab = "key" }
D = { prefab = "door" }
p = { prefab = "plate" }
r = { prefab = "plate", Switch = { name = "red" } }
u = { prefab = "plate", Switch = { name = "blue" } }
g = { prefab = "plate", Switch = { name = "gold" } }
R = { prefab = "red_door" }
U = { prefab = "blue_door" }
G = { prefab = "gold_door" }
i = 6
">" = 10
"=" = { prefab = "bridge", tile = 8 }
F = { prefab = "raft", tile = 8, Patrol = { waypoints = [[5, 0], [1, 0]], speed = 90 } }
T = { prefab = "raft", tile = 8, Patrol = { waypoints = [[6, 0], [8, 0]], speed = 70 } }
H = { prefab = "raft", tile = 8, Heading = { degrees = 90 } }
W = { prefab = "barge", tile = 8, Patrol = { waypoints = [[5.5, 1], [1.5, 1]] } }
[prefabs.barge]
extends = "raft"
Collider = { width = 60, height = 60 }
[goal]
reach = "all"
"""
LEVELS = {
    "a crate in the way": "@.c...\n####.#\n####E#",
    "round a corner": "@....#.\n.c#..DE\n...p.#.",
    "three crates": "......#####\n.#c#..#####\n.c.c@.RUGE#\n.r.u.g#####",
    "a key behind a crate": "k#...#.\n.c.@.DE\n.#...#.\n...####",
    "a barrel": "@....#.\n.b...DE\n...p.#.\n.....#.",
    "ice": "......#.\n@ciiip#.\n......DE",
    "a belt": "@c>>>p#\n.######\n.DE####",
    "a bridge": "@8888.\n.=8==.\n8===8E",
    "a raft": "@F8888E",
    "two rafts": "@F8888T88E",
    "a raft that turns at walls": "@H8\n888\n888\n88E",
    "a wide raft": "8888888E\n@88W888.\n8888888.",
    "two to get out": "@...#.\n..#.#.\n2.#..E",
    "two and a crate": "@.c.p#...\n2....D..E\n.....#...",
}


@pytest.mark.parametrize("name", LEVELS)
def test_the_bots_win(name):
    world = play(LEVELS[name], LEGEND).world
    bots = [Bot(number, "hard") for number in (1, 2)[: 1 + ("2" in LEVELS[name])]]
    while world.status == "playing" and world.time < 40:
        world.step({bot.player_number: bot.act(world) for bot in bots})
    assert (world.status, world.reason) == ("won", "")
