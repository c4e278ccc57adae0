"""A mod may use a name that the game uses too, unless it is a fixed one."""

import esper
import pytest

from game.api import Player
from game.testing import play
from game.util.errors import GameError

MOD = """
    from dataclasses import dataclass
    import esper
    from game.api import Phase

    @dataclass
    class Shield:
        charge: int = 0

    def expire(world):
        for _, shield in esper.get_component(Shield):
            shield.charge += 1

    def double(world):
        for _, shield in esper.get_component(Shield):
            shield.charge *= 2

    def setup(mod):
        mod.add_component(Shield)
        mod.add_system(double)
        mod.add_system(expire, before=double)
        mod.add_prefab("turret", Shield={"charge": 1})
        mod.add_tile(8, friction=0.5)
"""


def test_the_mods_meaning_wins_and_the_games_own_pieces_keep_working(write):
    legend = 'legend = { s.prefab = "shield", T.prefab = "turret" }'
    game = play("@s8T", legend, mods=[write("mine.py", MOD)])
    game.wait()
    assert game.get(*game.all("turret"), "Shield").charge == 4
    game.hold("right", seconds=0.5)
    assert game.world.has(game.body, game.world.component("BuiltInShield"))
    assert game.world.tiles.kinds[8].damage == 0


def test_a_fixed_name_cannot_be_taken(write):
    with pytest.raises(GameError, match='"sidewinder" and "mine" both add the component "Health"'):
        play("@", mods=[write("mine.py", MOD.replace("Shield", "Health"))])


@pytest.mark.parametrize(
    "remove", [lambda e: esper.delete_entity(e, True), lambda e: esper.remove_component(e, Player)]
)
def test_a_player_removed_at_once_keeps_its_place(remove):
    game = play(".@")
    game.wait()
    remove(game.body)
    game.wait()
    assert (game.player.x, game.player.health, game.status) == (45, 0, "lost")
