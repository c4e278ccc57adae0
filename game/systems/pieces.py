"""Lets level files write the game pieces."""

from game import components as c
from game.engine.mod import Mod


def setup(mod: Mod) -> None:
    for kind in (c.Key, c.Keyring, c.Door, c.Switch, c.Portal, c.Booster, c.Pulse, c.BodyPad):
        mod.add_component(kind)
    for other in (c.Grant, c.Shield, c.Patrol, c.Aim, c.Homing, c.Waves, c.Armour):
        mod.add_component(other)
