"""Decoys."""

from dataclasses import dataclass

from game.engine.mod import Mod
from game.engine.traits import Attracts


@dataclass
class Lure:
    """A Chase or an Aim that is after players goes for this instead, whenever it can see it."""


def setup(mod: Mod) -> None:
    mod.add_component(Lure)
    mod.add_trait(Lure, Attracts)
