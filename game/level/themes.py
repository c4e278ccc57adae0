"""Themes: a world's whole look and its music, from one line of a level."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from game.level.definitions import Table, asset_tables


@dataclass(frozen=True, eq=False)
class Theme:
    """Its fields are the keys of a table in assets/themes."""

    about: str = ""
    settings: Table = field(default_factory=dict)  # for a level that does not give them itself
    surfaces: Mapping[str, str] = field(default_factory=dict)  # what stands in for which
    beyond: str = "backdrop"  # the surface round the map
    night: tuple[float, float, float] = (0.76, 0.7, 1.1)  # the hue of what light the dark leaves
    lights: Table = field(default_factory=dict)  # the Light that a prefab gains


@cache
def themes() -> dict[str, Theme]:
    return {name: Theme(**table) for name, table in asset_tables("themes/*.toml").items()}


_PLAIN = Theme()


def theme_named(name: str) -> Theme:
    """The plain look, for a level that names none."""
    return themes().get(name, _PLAIN)
