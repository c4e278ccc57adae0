"""What the screens ask to hear."""

import random
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import hypot
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.components import Drive, Throttle
from game.engine.events import Sound
from game.engine.world import World
from game.pieces.staging import music_of
from game.profile.settings import UserSettings
from game.systems.seats import Seats, body_of, vitals_of
from game.systems.steering import top_speed_of
from game.util.folders import ASSETS
from game.view.audio.link import Link
from game.view.audio.messages import Effect, Preload

if TYPE_CHECKING:  # it needs arcade
    from game.view.render.camera import Camera

_FANFARES = ("win", "lose")  # the music makes way for them, as it may be in another key
_PITCH_SPREAD = 0.8  # semitones either way
_WIDEST_PAN = 0.75  # so that nothing is lost to someone with one ear or one earphone
_QUIETEST = 0.2  # of the volume, however far away


class Heard(NamedTuple):
    volume: float = 1.0
    pan: float = 0.0


class Audio:
    def __init__(self, settings: UserSettings, warn: Callable[[str], None]) -> None:
        self._settings, self._link = settings, Link(warn)
        self._random = random.Random()  # not the module's own, which a mod may have seeded
        self._level_music = ""  # its name; a rule, a retry or a rewind may call for another

    def preload(self, files: Iterable[Path]) -> None:
        self._link.send(Preload(tuple(file.absolute() for file in files)))

    def cue(self, name: str) -> None:
        """One of the game's own effects, from the middle and at its own pitch."""
        effect = self._effect(ASSETS / "sounds" / f"{name}.wav", Heard())
        self._link.send(replace(effect, ducks_music=name in _FANFARES))

    def play_events(self, world: World, camera: "Camera") -> None:
        """Each sound once, from the nearest of the things that made it in this tick."""
        if world.level.rules and music_of(world) != self._level_music:
            self.loop_music_of(world)
        files = world.registry.definitions.sounds
        for sound in _nearest_of_each(world.events(Sound), camera.x, camera.y):
            if sound.name in files:
                heard = _hear(sound, camera, is_shared=len(world.resource(Seats).people) > 1)
                pitch = 2 ** (self._random.uniform(-_PITCH_SPREAD, _PITCH_SPREAD) / 12)
                self._link.send(replace(self._effect(files[sound.name], heard), pitch=pitch))

    def loop(self, music: Path | None) -> None:
        """The same music plays on, and None is silence."""
        file, volume = music and music.absolute(), self._settings.music_volume / 100
        self._link.send(replace(self._link.ambience, music=file, music_volume=volume))

    def loop_music_of(self, world: World) -> None:
        self._level_music = music_of(world)
        self.loop(world.registry.definitions.music.get(self._level_music))

    def apply_volume(self) -> None:
        self.loop(self._link.ambience.music)

    def run_engine(self, world: World, player: int) -> None:
        """Silent unless the player's body is a car."""
        speed, volume = _engine_speed(world, player), self._settings.effects_volume / 100
        now = self._link.ambience
        if (speed, volume) != (now.engine_speed, now.engine_volume):
            self._link.send(replace(now, engine_speed=speed, engine_volume=volume))

    def stop_engine(self) -> None:
        if self._link.ambience.engine_speed is not None:
            self._link.send(replace(self._link.ambience, engine_speed=None))

    def close(self) -> None:
        self._link.close()

    def _effect(self, file: Path, heard: Heard) -> Effect:
        volume = heard.volume * self._settings.effects_volume / 100
        return Effect(file.absolute(), time.monotonic(), volume, heard.pan)


def _nearest_of_each(sounds: Iterable[Sound], x: float, y: float) -> list[Sound]:
    nearest: dict[str, tuple[float, Sound]] = {}
    for sound in sounds:
        distance = 0.0 if sound.x is None or sound.y is None else hypot(sound.x - x, sound.y - y)
        if sound.name not in nearest or distance < nearest[sound.name][0]:
            nearest[sound.name] = distance, sound
    return [sound for _, sound in nearest.values()]


def _hear(sound: Sound, camera: "Camera", is_shared: bool) -> Heard:
    """A sound comes from where it is on the screen, and fades with its distance beyond the edge.

    On a shared screen, what this camera does not show may be in another player's pane.
    """
    if sound.x is None or sound.y is None:
        return Heard()
    (x, y), (middle_x, middle_y) = camera.to_canvas(sound.x, sound.y), camera.box.centre
    across = 2 * (x - middle_x) / max(camera.box.width, 1)  # the edges are at -1 and 1
    down = 2 * (y - middle_y) / max(camera.box.height, 1)
    beyond = hypot(max(abs(across) - 1, 0), max(abs(down) - 1, 0))
    if beyond and is_shared:
        return Heard()
    return Heard(max(1 / (1 + 2 * beyond), _QUIETEST), _WIDEST_PAN * min(max(across, -1), 1))


def _engine_speed(world: World, player: int) -> float | None:
    body = body_of(world, player) or 0
    is_car = world.has(body, Throttle) or world.has(body, Drive)
    top_speed = top_speed_of(world, body) if is_car else 0.0
    if not top_speed > 0:
        return None
    share = min(abs(vitals_of(world, player).speed) / top_speed, 1.25)  # a booster takes it past 1
    return round(share, 2)  # or the speaker would be woken in every frame
