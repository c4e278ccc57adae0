"""A mod may use a name that the game uses too, unless it is a fixed one."""

import esper
import pytest

from game.api import Player, Sound, Sprite, Team
from game.engine.registry import BUILT_IN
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


TWIN = """
    from game.api import Sound, Sprite, body_of

    def update(world):
        sprite = world.get(body_of(world), Sprite)
        sprite.image = "white"
        world.emit(("NAME", sprite.image))
        world.emit(Sound("ping"))

    def prepare(world):
        world.emit(("NAME", "first"))

    def setup(mod):
        mod.add_image("white", "NAME.png")
        mod.add_sound("ping", "NAME.wav")
        mod.add_prefab("NAME_flag", Sprite={"image": "white"}, Team={"name": "white"})
        mod.add_tile(NUMBER, name="white", image="white")
        mod.add_readout("Wind", lambda world: 1)
        mod.add_system(update)
        mod.add_system(prepare, before=update)
"""


def test_two_mods_keep_their_own_systems_pictures_and_sounds_of_one_name(write):
    mods = []
    for number, name in enumerate(("aa", "bb"), start=40):
        write(f"{name}.png", ""), write(f"{name}.wav", "")
        mods.append(write(f"{name}.py", TWIN.replace("NAME", name).replace("NUMBER", str(number))))
    game = play("@", mods=mods)
    game.wait()
    world, known = game.world, game.world.registry.definitions
    said = [("aa", "first"), ("aa", "white"), ("bb", "first"), ("bb", "white")]
    assert world.events(tuple) == said
    assert [known.sounds[sound.name].stem for sound in world.events(Sound)] == ["aa", "bb"]
    flags = [world.spawn("aa_flag"), world.spawn("bb_flag")]
    images = [world.get(each, Sprite).image for each in (*flags, game.body)]
    images += [world.tiles.kinds[number].image for number in (40, 41)]
    assert [known.images[name].stem for name in images] == ["aa", "bb", "bb", "aa", "bb"]
    assert world.get(flags[1], Team).name == world.tiles.kinds[41].name == "white"
    assert list(world.registry.readouts)[-2:] == ["Wind", "Wind (bb)"]


def test_an_order_may_name_a_system_of_a_mod_that_is_off(mod):
    wind = mod("def blow(): pass\ndef setup(mod): mod.add_system(blow)", "wind")
    code = "def sail(): pass\ndef setup(mod): mod.add_system(sail, after='wind.blow')"

    def order(*mods):
        return [each.name for each in play("@", mods=mods).world.systems if each.mod != BUILT_IN]

    assert (order(mod(code)), order(mod(code), wind)) == (["sail"], ["blow", "sail"])
    with pytest.raises(AssertionError, match=r'Did you mean "wind\.blow"'):
        order(mod(code.replace("blow", "blwo")), wind)
