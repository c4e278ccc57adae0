"""The calls of `Mod` that add what a level file can name: components, prefabs, tiles and files."""

import dataclasses
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from game.ecs.fields import settings_of
from game.engine.kept import Kept
from game.engine.naming import is_fixed, set_aside_component
from game.engine.registry import (
    BUILT_IN,
    Registry,
)
from game.level.definitions import FIRST_PREFABS, Cutout, Declared
from game.level.images import sheet_problem
from game.util import limits
from game.util.errors import GameError, unknown


class NameClash(GameError):
    """Two mods gave one name to two things."""


class ModContent:
    def __init__(self, name: str, folder: Path, registry: Registry) -> None:
        self.name = name  #: That of its file or folder.
        self.folder = folder  #: Its files are found from here.
        self._registry, self._definitions = registry, registry.definitions

    def add_component(
        self, kind: type, *, brings: Iterable[type] = (), slot: str = "", of_player: bool = False
    ) -> None:
        """Let level files write this dataclass.

        An entity that gains it also gains a default of each kind in `brings` that it lacks. In a
        level file it replaces any other component of the same `slot`. One that is `of_player`
        belongs to the player and not the body: it outlives a death, and a change of body.
        """
        if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
            raise TypeError(f"a component is a class with @dataclass above it, and {kind} is not")
        if not kind.__name__[0].isupper():
            raise ValueError(f"a component's name starts with a capital, unlike {kind.__name__}")
        settings_of(kind)  # an annotation that cannot be resolved fails here, and not in a level
        self._claim("component", kind.__name__)
        if kind.__name__ in self._definitions.components:
            set_aside_component(self._definitions, kind.__name__)
        self._definitions.components[kind.__name__] = kind
        companions = self._definitions.companions
        chain = [each for other in brings for each in (other, *companions.get(other, ()))]
        companions[kind] = tuple(dict.fromkeys(chain))
        if slot:
            self._definitions.slots[kind] = slot
        if of_player:
            self._registry.of_player.add(kind)

    def add_prefab(self, name: str, table: Mapping[str, Any] | None = None, **more: Any) -> None:
        """A prefab, written as in a level file: `extends="car", Health={"points": 5}`."""
        self._claim("prefab", name)
        self._definitions.prefabs[name] = [_declared({**(table or {}), **more})]
        if self.name == BUILT_IN and name not in FIRST_PREFABS:
            self._definitions.later_prefabs.add(name)
        else:
            self._definitions.later_prefabs.discard(name)

    def change_prefab(self, name: str, table: Mapping[str, Any] | None = None, **more: Any) -> None:
        """Merge components over a prefab, and so over all that extend it; False takes one away.

        Every player's body extends "playable".
        """
        if name not in self._definitions.prefabs:
            raise GameError(unknown("prefab", name, self._definitions.prefabs))
        self._definitions.prefabs[name].append(_declared({**(table or {}), **more}))

    def add_body(self, prefab: str) -> None:
        """Offer a prefab in the lobby of every arena, for people and for bots."""
        if prefab not in self._definitions.prefabs:
            raise GameError(f"{unknown('prefab', prefab, self._definitions.prefabs)} Add it first")
        if not re.fullmatch(r"[\w-]+", prefab):
            raise ValueError(f'a body is named by one word, unlike "{prefab}"')
        if prefab not in self._registry.bodies:
            self._registry.bodies.append(prefab)

    def add_profile(self, kind: type) -> None:
        """Keep a dataclass between runs, such as unlocks; `world.profile(kind)` gives it.

        Only play in the window writes it back. A replay holds the value that its run began with,
        and `run`, `solve` and tests begin with the defaults. Every field needs a default, and a
        type that says what it holds, such as `list[str]`. Fields may come and go between versions.
        """
        self._keep(Kept(self.name, kind, "profile"))

    def add_settings(self, kind: type) -> None:
        """Show a dataclass's fields in the Mods menu; `world.settings(kind)` has the user's choice.

        Each is a bool, a Literal, or a number whose `setting` has `low` and `high`. A replay holds
        them. A run with a changed one keeps its own records and earns no medal, unless that field
        is a `look`.
        """
        self._keep(Kept(self.name, kind, "settings"))

    def _keep(self, kept: Kept) -> None:
        kept.check()
        self._claim("profile or settings", kept.name)
        self._registry.kept[kept.kind] = kept

    def add_tile(self, number: int, **fields: Any) -> None:
        """A kind of ground, with the fields of [tile.N]. Numbers below 20 are the game's."""
        if type(number) is not int or not -1 <= number <= limits.TILE_NUMBER:
            raise ValueError(f"a tile's number is a whole number from -1 up, unlike {number!r}")
        self._claim("tile", number)
        self._definitions.tiles[number] = [_declared(fields)]

    def change_tile(self, number: int, **fields: Any) -> None:
        """Change some fields of a kind of ground."""
        if number not in self._definitions.tiles:
            raise GameError(unknown("tile", number, map(str, self._definitions.tiles)))
        self._definitions.tiles[number].append(_declared(fields))

    def add_image(self, name: str, file: str | Path, *, frames: int = 1, rows: int = 1) -> None:
        """A picture that faces right, for sprites and tiles. It may be a sheet of `frames`."""
        if problem := sheet_problem(frames, rows):
            raise ValueError(problem)
        name = self._add_file(self._definitions.images, "image", name, file)
        if frames > 1:
            self._definitions.images[name] = Cutout(self.folder / file, frames=frames, rows=rows)

    def add_sound(self, name: str, file: str | Path) -> None:
        """A WAV, Ogg or MP3 file, for `Sound` events and for components that name a sound."""
        self._add_file(self._definitions.sounds, "sound", name, file)

    def add_music(self, name: str, file: str | Path) -> None:
        """A WAV, Ogg or MP3 file, for a level's `music`."""
        self._add_file(self._definitions.music, "music", name, file)

    def _add_file(self, files: dict[str, Any], kind: str, name: str, file: str | Path) -> str:
        if self._is_another_mods(kind, name):
            name = f"{self.name}.{name}"
        self._claim(kind, name)
        path = self.folder / file
        if not path.is_file():
            raise FileNotFoundError(f'the {kind} "{name}" is not at {path}')
        files[name] = path
        return name

    def _is_another_mods(self, kind: str, name: str) -> bool:
        return self._registry.owners.get((kind, name)) not in (None, BUILT_IN, self.name)

    def _claim(self, kind: str, name: object) -> None:
        owner = self._registry.owners.get((kind, name))
        if owner == self.name:
            raise ValueError(f'the {kind} "{name}" is added twice')
        if owner and (owner != BUILT_IN or is_fixed(kind, name)):
            raise NameClash(f'mods "{owner}" and "{self.name}" both add the {kind} "{name}"')
        self._registry.owners[kind, name] = self.name


def _declared(table: dict[str, Any]) -> Declared:
    mods_frame = sys._getframe(2)
    return Declared(table, mods_frame.f_code.co_filename, mods_frame.f_lineno)
