"""The user's settings."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal

import pydantic

from game.modding.finding import with_chosen
from game.profile.storage import JsonFile, Table

Percent = Annotated[int, pydantic.Field(ge=0, le=100)]


@dataclass
class UserSettings:
    mods: list[str] = field(default_factory=list)  # turned on for every level
    keys: dict[str, list[str]] = field(default_factory=dict)  # by action, where not the default
    buttons: dict[str, list[str]] = field(default_factory=dict)  # the same for gamepads
    music_volume: Percent = 70
    effects_volume: Percent = 100
    game_speed: Annotated[int, pydantic.Field(ge=50, le=150)] = 100  # %
    full_screen: bool = False
    reduced_motion: bool = False
    quality: Literal["high", "low"] = "high"
    show_ghost: bool = True

    def __post_init__(self) -> None:
        self._as_saved: Table = {}

    def mods_with(self, chosen: Sequence[str] = ()) -> list[str]:
        """The mods that are on for every level, and those of the command line."""
        return with_chosen(self.mods, chosen, "the Mods menu")

    def save(self) -> None:
        """Write what was changed here, and keep what another open game has changed."""
        now = asdict(self)
        _FILE.update(lambda table: _apply_changes(table, self._as_saved, now))
        self._as_saved = now


def _apply_changes(table: Table, before: Table, now: Table) -> None:
    for key, value in now.items():
        if key == "mods" and isinstance(table.get(key), list):
            had = before.get(key, [])
            kept = [name for name in table[key] if name in value or name not in had]
            table[key] = kept + [name for name in value if name not in (*kept, *had)]
        elif isinstance(value, dict) and value != before.get(key):
            _apply_changes(table.setdefault(key, {}), before.get(key, {}), value)
        elif value != before.get(key):
            table[key] = value
    for key in before.keys() - now.keys():
        table.pop(key, None)


_VALID = pydantic.TypeAdapter(UserSettings)


def _drop_invalid(table: Table) -> list[str]:
    """One bad binding, or one bad name among the mods, costs only itself."""
    try:
        _VALID.validate_python(table)
    except pydantic.ValidationError as error:
        places = dict.fromkeys(each["loc"][:2] for each in error.errors())
        for *outer, key in reversed(places):
            within: Any = table[str(outer[0])] if outer else table
            del within[key]
        return [".".join(map(str, place)) for place in places]
    return []


_FILE = JsonFile("settings", 1, _drop_invalid)


def load_settings() -> tuple[UserSettings, str]:
    """The settings, and a notice for the player if their file had a fault."""
    table, notice = _FILE.load()
    settings = _VALID.validate_python(table)
    settings._as_saved = asdict(settings)
    return settings, notice
