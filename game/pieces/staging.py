"""The words with which rules play sounds, change the music and direct the camera."""

from dataclasses import dataclass

from game.ecs.fields import bookkeeping, look, setting
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.tags import tagged
from game.systems.zones import Somewhere
from game.util.limits import DURATION


@dataclass
class Music:
    name: str | None = bookkeeping(None)  # None until a rule changes the level's


@dataclass(frozen=True)
class Looking(Somewhere):
    look: float = look(2.0, "For how long.", "s", low=0, high=DURATION)


@dataclass(frozen=True)
class Following:
    follow: str = setting("", "The oldest thing with this tag.", refers_to="tag")
    seconds: float = look(2.0, "For how long.", "s", low=0, high=DURATION)


@dataclass(frozen=True)
class Zooming:
    zoom: float = look(1.0, "Below 1 shows more of the map.", low=0.1, high=10)
    seconds: float = look(0.0, "For how long; 0 is until the next.", "s", low=0, high=DURATION)


@dataclass(frozen=True)
class Shaking:
    shake: float = look(1.0, "How hard; a hit is 1.", low=0, high=10)
    seconds: float = look(0.5, "For how long.", "s", low=0, high=DURATION)


def play_sound(world: World, name: str) -> None:
    """Plays that sound."""
    world.emit(Sound(name))


def change_music(world: World, name: str) -> None:
    """Changes the music, which is named as the level's own is. "" is silence."""
    world.resource(Music).name = name


def music_of(world: World) -> str:
    """The name of the music that should be playing."""
    name = world.resource(Music).name
    return world.level.settings.music if name is None else name


def look_at_place(world: World, order: Looking) -> None:
    """The camera shows a `zone`, or the tile `at`, for that many seconds. Play goes on."""
    left, top, width, height = (
        (*order.at, 1, 1) if order.at else world.level.zones[order.zone][0].rect
    )
    middle = world.tiles.centre_of(left + (width - 1) / 2, top + (height - 1) / 2)
    world.camera.look_at(*middle, order.look)


def follow_thing(world: World, order: Following) -> None:
    """The camera follows a thing with that tag for some `seconds`."""
    for thing in tagged(world, order.follow)[:1]:
        world.camera.follow(thing, order.seconds)


def zoom_camera(world: World, order: Zooming) -> None:
    """Shows things that many times as large."""
    world.camera.zoom(order.zoom, order.seconds or DURATION)


def shake_camera(world: World, order: Shaking) -> None:
    """Shakes the view."""
    world.camera.shake(order.shake, order.seconds)


def setup(mod: Mod) -> None:
    mod.add_effect("sound", play_sound, str, names="sound", is_look=True)
    mod.add_effect("music", change_music, str, names="music", is_look=True)
    mod.add_effect("look", look_at_place, Looking, is_look=True)
    mod.add_effect("follow", follow_thing, Following, is_look=True)
    mod.add_effect("zoom", zoom_camera, Zooming, is_look=True)
    mod.add_effect("shake", shake_camera, Shaking, is_look=True)
