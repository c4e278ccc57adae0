"""Effects and music. Without a sound device, or with a file that will not play, it is silent."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import arcade

from game.components import Throttle
from game.engine.events import Sound
from game.engine.world import World
from game.profile.settings import UserSettings
from game.systems.players import body_of, vitals_of
from game.util.folders import ASSETS

_MOST_VOICES = 12
_ENGINE = sorted((ASSETS / "engine").glob("*.wav"))  # from idling up


class Audio:
    """Starting a sound can take as long as a frame, so all work is passed to one other thread."""

    def __init__(self, settings: UserSettings, warn: Callable[[str], None]) -> None:
        self._settings, self._speaker = settings, _Speaker(warn)
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._looping: dict[str, Path | None] = {}  # the music and the engine

    def preload(self, paths: Iterable[Path]) -> None:
        self._thread.submit(self._speaker.load, *paths)

    def cue(self, name: str) -> None:
        """One of the game's own effects."""
        self._effect(ASSETS / "sounds" / f"{name}.wav")

    def play_events(self, world: World) -> None:
        """Each sound once, however many things made it in this tick."""
        files = world.registry.definitions.sounds
        for name in {event.name for event in world.events(Sound)} & files.keys():
            self._effect(files[name])

    def loop(self, music: Path | None) -> None:
        """The same music plays on, and None is silence."""
        self._loop("music", music, self._settings.music_volume)

    def loop_music_of(self, world: World) -> None:
        self.loop(world.registry.definitions.music.get(world.level.settings.music))

    def run_engine(self, world: World, player: int) -> None:
        """Silent unless the player's body has a Throttle."""
        self._loop("engine", _engine_note(world, player), self._settings.effects_volume)

    def stop_engine(self) -> None:
        self._loop("engine", None, 0)

    def apply_volume(self) -> None:
        self._thread.submit(self._speaker.set_volume, "music", self._settings.music_volume)

    def close(self) -> None:
        self._thread.submit(self._speaker.hush).result()

    def _effect(self, path: Path) -> None:
        if self._speaker.waiting < _MOST_VOICES:  # a sound that comes late is worse than none
            self._speaker.asked += 1
            self._thread.submit(self._speaker.play, path, self._settings.effects_volume)

    def _loop(self, channel: str, path: Path | None, volume: int) -> None:
        if path != self._looping.get(channel):
            self._looping[channel] = path
            self._thread.submit(self._speaker.loop, channel, path, volume)


def _engine_note(world: World, player: int) -> Path | None:
    car = world.find(body_of(world, player) or 0, Throttle)
    top_speed = car.acceleration / car.drag if car and car.drag else 0.0
    if not top_speed > 0:
        return None
    share = abs(vitals_of(world, player).speed) / top_speed
    return _ENGINE[min(int(share * len(_ENGINE)), len(_ENGINE) - 1)]


class _Speaker:
    """Volumes are in %."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.asked = self._played = 0  # effects; each count is written by one thread only
        self._warn = warn
        self._loaded: dict[Path, arcade.Sound | None] = {}
        self._voices: deque[Any] = deque()
        self._loops: dict[str, Any] = {}
        self._has_device = True

    @property
    def waiting(self) -> int:
        return self.asked - self._played

    def load(self, *paths: Path) -> None:
        for path in paths:
            if path not in self._loaded:
                try:
                    self._loaded[path] = arcade.Sound(path)
                except Exception as error:  # each decoder raises its own kinds
                    self._loaded[path] = None
                    self._warn(f"{path}: cannot be played; save it as a 16-bit WAV. ({error})")

    def play(self, path: Path, volume: int) -> None:
        self._played += 1
        if player := self._start(path, volume, loop=False):
            # Left to itself, pyglet would close it on the window's thread.
            player.push_handlers(on_eos=lambda: True)
            self._voices.append(player)
        if len(self._voices) > _MOST_VOICES:
            _stop(self._voices.popleft())

    def loop(self, channel: str, path: Path | None, volume: int) -> None:
        old = self._loops.get(channel)
        self._loops[channel] = self._start(path, volume, loop=True) if path else None
        _stop(old)

    def set_volume(self, channel: str, volume: int) -> None:
        if player := self._loops.get(channel):
            player.volume = volume / 100

    def hush(self) -> None:
        for player in (*self._voices, *self._loops.values()):
            _stop(player)
        self._voices.clear()
        self._loops.clear()

    def _start(self, path: Path, volume: int, loop: bool) -> Any:
        self.load(path)
        sound = self._loaded[path]
        if sound is None or not self._has_device:
            return None
        try:
            return sound.play(volume / 100, loop=loop)
        except Exception:  # each driver raises its own kinds, also when a device is unplugged
            self._has_device = False
            return None


def _stop(player: Any) -> None:
    if player is not None:
        arcade.stop_sound(player)
