"""Where the game's own files and the user's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

ASSETS = _SHIPPED / "assets"
SHIPPED_LEVELS = _SHIPPED / "levels"
SHIPPED_MODS = _SHIPPED / "mods"


def user_folder() -> Path:
    """Holds the user's levels, mods, settings and records. It may not exist yet."""
    home = os.environ.get("SIDEWINDER_HOME")
    return Path(home) if home else platformdirs.user_data_path("sidewinder", appauthor=False)
