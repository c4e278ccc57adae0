"""Writing a new mod that already works: its code, a level and a test."""

import importlib.util
import keyword
import re
import sys
from pathlib import Path
from string import Template

from game import api
from game.level.catalogue import shipped_levels, user_levels
from game.modding.finding import installed_mods, user_mods_folder
from game.modding.loading import LoadedMods
from game.util.errors import GameError
from game.util.files import FileError, write_atomically

_TEMPLATES = Path(__file__).with_name("template")


def write_new_mod(name: str) -> Path:
    """Returns its folder, in the user's mods folder. Nothing that is there is overwritten."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise GameError(
            f'"{name}" cannot name a mod. Use up to 40 lower-case letters, digits and '
            'underscores, starting with a letter, such as "low_gravity".'
        )
    title = name.replace("_", " ").capitalize()
    component = "".join(word.capitalize() for word in name.split("_"))
    if owner := _owner_of(name, component):
        raise GameError(f'The name "{name}" is taken by {owner}. Choose another.')
    folder = user_mods_folder() / name
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise FileError(folder, f"cannot be made: {error.strerror}") from error
    files = {"mod": "__init__.py", "level": f"{name}.toml", "test": f"test_{name}.py"}
    for template, file in files.items():
        text = Template((_TEMPLATES / f"{template}.txt").read_text(encoding="utf-8"))
        filled = text.substitute(name=name, title=title, component=component)
        write_atomically(folder / file, filled.encode())
    return folder


def _owner_of(name: str, component: str) -> str:
    for mod in installed_mods():
        if mod.name == name:
            return f"the mod in {mod.file}"
    for level in (*shipped_levels(), *user_levels()):
        if level.stem == name:
            return f"the level {level}"
    built_in = LoadedMods().registry
    if name == "sidewinder" or component in (*api.__all__, *built_in.definitions.components):
        return "a part of the game"
    if keyword.iskeyword(name) or keyword.iskeyword(component):
        return "a word of Python"
    # pytest imports the package under its own name, and the game passes over tests.
    if name in sys.modules or importlib.util.find_spec(name):
        return "a Python module"
    return "pytest's files" if name.startswith(("test_", "conftest")) else ""
