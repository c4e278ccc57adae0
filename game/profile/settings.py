"""The user's settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

import pydantic

from game.modding.finding import with_chosen
from game.profile.storage import load, store

FORMAT = 1
Percent = Annotated[int, pydantic.Field(ge=0, le=100)]


@dataclass
class UserSettings:
    format: int = FORMAT
    mods: list[str] = field(default_factory=list)  # turned on for every level
    keys: dict[str, list[str]] = field(default_factory=dict)  # by action, where not the default
    buttons: dict[str, list[str]] = field(default_factory=dict)  # the same for gamepads
    music_volume: Percent = 70
    effects_volume: Percent = 100
    game_speed: Annotated[int, pydantic.Field(ge=50, le=150)] = 100  # %
    full_screen: bool = False
    reduced_motion: bool = False
    show_ghost: bool = True

    def mods_with(self, chosen: Sequence[str] = ()) -> list[str]:
        """The mods that are on for every level, and those of the command line."""
        return with_chosen(self.mods, chosen, "the Mods menu")

    def save(self) -> None:
        store(self, "settings")


def load_settings() -> tuple[UserSettings, str]:
    """The settings, and a notice for the player if their file had to be set aside."""
    return load(UserSettings, "settings", FORMAT)
