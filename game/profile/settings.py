"""The user's settings."""

import json
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

import pydantic

from game.core.files import FileError, read_text, write_atomically
from game.core.folders import user_folder

FORMAT = 1


@dataclass
class UserSettings:
    format: int = FORMAT
    mods: list[str] = field(default_factory=list)  # turned on for every level
    keys: dict[str, list[str]] = field(default_factory=dict)  # by action, where not the default

    def save(self) -> None:
        write_atomically(_path(), json.dumps(asdict(self), indent=2).encode())


def _path() -> Path:
    return user_folder() / "settings.json"


def load_settings() -> tuple[UserSettings, str]:
    """The settings, and a notice for the player if the file had to be set aside."""
    path = _path()
    if not path.exists():
        return UserSettings(), ""
    try:
        settings = pydantic.TypeAdapter(UserSettings).validate_json(read_text(path))
        if settings.format <= FORMAT:
            return settings, ""
        cause = "is from a newer version of the game"
    except FileError as error:
        cause = error.cause.rstrip(".")
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        cause = f"is damaged ({' '.join([*map(str, first['loc']), first['msg']])})"
    aside = path.with_name(f"settings-{time.time_ns()}.json")
    try:
        path.replace(aside)
    except OSError:
        return UserSettings(), f"{path} {cause}, so the defaults are in use."
    return UserSettings(), f"{path} {cause}. It was set aside as {aside.name}."
