"""Build towers beside a road, and hold a keep against the waves that march down it.

Shows the pointer, choices, speed factors, and drawing from events. `building.py` is the player's
side and `battle.py` the creeps'. The game's own `Waves` send them, and its `Patrol` marches them.
"""

from game.api import Mod

from . import battle, building


def setup(mod: Mod) -> None:
    battle.setup(mod)
    building.setup(mod)
