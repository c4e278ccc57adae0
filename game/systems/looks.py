"""How pieces show what has happened to them."""

from functools import cache
from pathlib import Path

import numpy as np

from game.components import Player, Position, Sprite
from game.components.body import PAINT_BLUE, PLAYER_COLOURS
from game.engine.events import Sound, Sparks
from game.engine.world import World
from game.util.folders import ASSETS
from game.util.kernel_types import Ints


def show(world: World, entity: int, image: str = "") -> None:
    """Change an entity's picture; by default, back to the one that it was made with."""
    if sprite := world.find(entity, Sprite):
        blueprint = world.blueprint_of.get(entity)
        made_with = blueprint.components.get(Sprite, sprite) if blueprint else sprite
        sprite.image = image or made_with.image


def is_built_in_image(world: World, image: str) -> bool:
    """Whether a picture is the game's own, and neither the level nor a mod has replaced it."""
    return world.registry.definitions.images.get(image) == _built_in_file(image)


@cache
def _built_in_file(image: str) -> Path:
    return ASSETS / "images" / f"{image}.png"


def paint_of(world: World, entity: int) -> int:
    """The colour that an entity gives to its trail and its shots: its own, or its player's."""
    sprite, player = world.find(entity, Sprite), world.find(entity, Player)
    paint = sprite.paint if sprite else PAINT_BLUE
    if player and paint == PAINT_BLUE:
        return PLAYER_COLOURS[int(player.number - 1) % len(PLAYER_COLOURS)]
    return paint


def sound_at(world: World, entity: int, sound: str) -> None:
    """Play a sound from where an entity is."""
    at = world.find(entity, Position)
    world.emit(Sound(sound, at.x, at.y) if at else Sound(sound))


def within_earshot(world: World, rows: Ints, most: int = 64) -> Ints:
    """Of a crowd that sounds at once, the rows nearest to a player, who could hear no more."""
    if len(rows) <= most:
        return rows
    positions, nearest = world.table(Position).records, np.full(len(rows), np.inf)
    x, y = positions["x"][rows], positions["y"][rows]
    for _, (_, ear) in world.query(Player, Position):
        nearest = np.minimum(nearest, (x - ear.x) ** 2 + (y - ear.y) ** 2)
    # Among equals, `argpartition` would choose differently on different processors.
    near = (nearest <= np.partition(nearest, most)[most]).nonzero()[0]
    heard: Ints = rows[np.sort(near[nearest[near].argsort(kind="stable")[:most]])]
    return heard


def sparkle(world: World, entity: int, sound: str) -> None:
    """A sound, and a burst of particles in an entity's tint."""
    sound_at(world, entity, sound)
    if place := world.find(entity, Position):
        world.emit(Sparks(place.x, place.y, (world.find(entity, Sprite) or Sprite()).tint))
