"""Effects and music. Without a sound device, or with a file that will not play, it is silent."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import arcade

from game.core.folders import ASSETS
from game.engine.events import Sound
from game.engine.world import World
from game.profile.settings import UserSettings

_MOST_VOICES = 12
_ENGINE = sorted((ASSETS / "engine").glob("*.wav"))  # from idling up


class Audio:
    def __init__(self, settings: UserSettings, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._loaded: dict[Path, arcade.Sound | None] = {}
        self._voices: deque[Any] = deque()
        self._loops: dict[str, tuple[Path | None, Any]] = {}  # the music and the engine
        self._settings = settings
        self._has_device = True

    def preload(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path not in self._loaded:
                try:
                    self._loaded[path] = arcade.Sound(path)
                except Exception as error:  # each decoder raises its own kinds
                    self._loaded[path] = None
                    self._warn(f"{path}: cannot be played; save it as a 16-bit WAV. ({error})")

    def cue(self, name: str) -> None:
        """One of the game's own effects."""
        self._effect(ASSETS / "sounds" / f"{name}.wav")

    def play_events(self, world: World) -> None:
        """Each sound once, however many things made it in this tick."""
        files = world.registry.vocabulary.sounds
        for name in {event.name for event in world.events(Sound)} & files.keys():
            self._effect(files[name])

    def loop(self, music: Path | None) -> None:
        """The same music plays on, and None is silence."""
        self._loop("music", music, self._settings.music_volume)

    def run_engine(self, share_of_top_speed: float | None) -> None:
        """None turns it off."""
        note = None
        if share_of_top_speed is not None:
            note = _ENGINE[min(int(share_of_top_speed * len(_ENGINE)), len(_ENGINE) - 1)]
        self._loop("engine", note, self._settings.effects_volume)

    def apply_volume(self) -> None:
        if player := self._loops.get("music", (None, None))[1]:
            player.volume = self._settings.music_volume / 100

    def _loop(self, channel: str, path: Path | None, volume: int) -> None:
        playing, player = self._loops.get(channel, (None, None))
        if path != playing:
            self._loops[channel] = path, self._start(path, volume, loop=True) if path else None
            _stop(player)

    def loop_music_of(self, world: World) -> None:
        self.loop(world.registry.vocabulary.music.get(world.level.settings.music))

    def close(self) -> None:
        self.loop(None)
        self.run_engine(None)
        while self._voices:
            _stop(self._voices.pop())

    def _effect(self, path: Path) -> None:
        self._voices.append(self._start(path, self._settings.effects_volume, loop=False))
        if len(self._voices) > _MOST_VOICES:
            _stop(self._voices.popleft())

    def _start(self, path: Path, volume: int, loop: bool) -> Any:
        self.preload([path])
        sound = self._loaded[path]
        if sound is None or not self._has_device:
            return None
        try:
            return sound.play(volume / 100, loop=loop)
        except Exception:  # each driver raises its own kinds, also when a device is unplugged
            self._has_device = False
            return None


def _stop(player: Any) -> None:
    if player is not None and player.source is not None:
        arcade.stop_sound(player)
