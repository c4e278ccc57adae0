"""Keys, which a player picks up and carries. doors.py says what they open."""

from dataclasses import dataclass

from game.components import Player, Sprite
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import PickedUp
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.world import World
from game.systems.looks import sparkle

_PLAIN_KEY = "key", 0xFFFFFF
_MOST_SHOWN = 24


@dataclass
class Key:
    """A player who touches it keeps it, on a Keyring."""

    name: str = setting(
        "plain", "It opens every door of this name, and is never used up.", defines="key"
    )


@dataclass
class Keyring:
    """The keys that a body carries. The first one picked up adds it."""

    names: tuple[str, ...] = setting(
        (), "The doors that it opens on arriving at them.", defines="key"
    )
    looks: dict[str, tuple[str, int]] = bookkeeping(dict)  # each key's image and tint, for the HUD


def take_keys(world: World) -> None:
    for body, key in world.contacts_between(Player, Key):
        ring, name = world.find(body, Keyring) or Keyring(), world.get(key, Key).name
        sprite = world.find(key, Sprite)
        looks = ring.looks | ({name: (sprite.image, sprite.tint)} if sprite else {})
        world.add(body, Keyring(tuple(dict.fromkeys((*ring.names, name))), looks))
        world.emit(PickedUp(body, key))
        sparkle(world, key, "key")
        world.destroy(key)


def show_keys(world: World) -> list[Readout]:
    """A key is named only if its picture does not tell it from a plain one."""
    keys = []
    for _, (player, ring) in world.query(Player, Keyring):
        for name in ring.names:
            look = ring.looks.get(name, _PLAIN_KEY)
            text = name if look == _PLAIN_KEY and name != Key().name else ""
            keys.append(Readout(text, *look, player=player.number))
    return keys


def draw_keys(_: World, draw: Draw) -> None:
    """A dark disc in a bright ring sets a key off from ground of its own colour."""
    for key in draw.visible(Key)[:_MOST_SHOWN]:
        (x, y), size = draw.place(key), draw.size(key)
        draw.glow(x, y, size * 1.4, colour=0xFFF3BD)
        draw.circle(x, y, size * 0.62, colour=0x14122B, opacity=0.85)
        draw.circle(x, y, size * 0.62, outline=1.5, colour=0xFFF3BD)


def setup(mod: Mod) -> None:
    mod.add_component(Key)
    mod.add_component(Keyring, of_player=True)
    mod.changes_only()
    mod.add_system(take_keys, Phase.RULES, before="work_doors", needs=Key)
    mod.add_readout("Keys", show_keys)
    mod.add_drawing(draw_keys, layer=1, needs=Key)
