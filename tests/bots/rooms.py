"""Small walled levels, with a mark for each piece."""

from game.bots import Bot
from game.testing import play

BODIES = ["walker", "snake", "car", "gunship"]
LEGEND = """
[legend]
k = { prefab = "red_key" }
D = { prefab = "red_door" }
s = { prefab = "blue_switch" }
B = { prefab = "blue_door" }
P = { prefab = "portal" }
X = { prefab = "crate" }
x = { prefab = "spikes" }
z = { prefab = "timed_spikes" }
G = { prefab = "body_pad", BodyPad = { prefab = "gunship" } }
c = { prefab = "chaser" }
L = { tile = 8 }
"""


def walled(drawing):
    rows = drawing.split()
    wall = "#" * (len(rows[0]) + 2)
    return "\n".join([wall, *(f"#{row}#" for row in rows), wall])


def room(drawing, goal="reach = true", legend="", **options):
    return play(walled(drawing), f"{LEGEND}{legend}\n[goal]\n{goal}", **options)


def let_bots_play(game, *strengths, seconds=30):
    """One strength for each player; by default a hard bot for player 1. Gives their actions."""
    bots = [Bot(number, each) for number, each in enumerate(strengths or ["hard"], start=1)]
    world, played = game.world, []
    while world.status == "playing" and world.time < seconds:
        played.append({bot.player_number: bot.act(world) for bot in bots})
        world.step(played[-1])
    return played
