"""The built-in prefabs, tiles, pictures and sounds."""

import tomllib
from functools import cache
from typing import Any

from game.core.folders import ASSETS
from game.engine.mod import Mod


@cache
def _tables(pattern: str) -> dict[str, Any]:
    texts = [path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob(pattern))]
    return {name: table for text in texts for name, table in tomllib.loads(text).items()}


def setup(mod: Mod) -> None:
    for name, table in _tables("prefabs/*.toml").items():
        mod.add_prefab(name, table)
    for number, table in _tables("tiles.toml").items():
        mod.add_tile(int(number), **table)
    for path in sorted(ASSETS.glob("images/*.png")):
        mod.add_image(path.stem, path)
    for path in sorted(ASSETS.glob("sounds/*.wav")):
        mod.add_sound(path.stem, path)
    for path in sorted(ASSETS.glob("music/*.wav")):
        mod.add_music(path.stem, path)
