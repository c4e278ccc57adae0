"""The built-in prefabs, tiles, pictures and sounds."""

from game.engine.mod import Mod
from game.level.definitions import asset_tables
from game.util.folders import ASSETS

_MUSIC_OF_BODIES = {"snake": "garden", "car": "speedway", "shooter": "orbit"}


def setup(mod: Mod) -> None:
    for name, table in asset_tables("prefabs/*.toml").items():
        mod.add_prefab(name, table)
    for body in ("snake", "car", "walker", "gunship"):
        mod.add_body(body)
    for number, table in asset_tables("tiles.toml").items():
        mod.add_tile(int(number), **table)
    for path in sorted(ASSETS.glob("images/*.png")):
        mod.add_image(path.stem, path)
    for path in sorted(ASSETS.glob("sounds/*.wav")):
        mod.add_sound(path.stem, path)
    for path in sorted(ASSETS.glob("music/*.ogg")):
        mod.add_music(path.stem, path)
    for name, piece in _MUSIC_OF_BODIES.items():
        mod.add_music(name, ASSETS / "music" / f"{piece}.ogg")
