"""Effects and music. Without a sound device, or with a file that will not play, it is silent."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import arcade

from game.core.folders import ASSETS
from game.engine.events import Sound
from game.engine.world import World

_MOST_VOICES = 12


class Audio:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._loaded: dict[Path, arcade.Sound | None] = {}
        self._voices: deque[Any] = deque()
        self._music: tuple[Path | None, Any] = None, None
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
        if music != self._music[0]:
            _stop(self._music[1])
            self._music = music, self._start(music, loop=True) if music else None

    def loop_music_of(self, world: World) -> None:
        self.loop(world.registry.vocabulary.music.get(world.level.settings.music))

    def close(self) -> None:
        self.loop(None)
        while self._voices:
            _stop(self._voices.pop())

    def _effect(self, path: Path) -> None:
        self._voices.append(self._start(path, loop=False))
        if len(self._voices) > _MOST_VOICES:
            _stop(self._voices.popleft())

    def _start(self, path: Path, loop: bool) -> Any:
        self.preload([path])
        sound = self._loaded[path]
        if sound is None or not self._has_device:
            return None
        try:
            return sound.play(loop=loop)
        except Exception:  # each driver raises its own kinds, also when a device is unplugged
            self._has_device = False
            return None


def _stop(player: Any) -> None:
    if player is not None and player.source is not None:
        arcade.stop_sound(player)
