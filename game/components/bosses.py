"""Enemies that take long enough to kill for their health to be worth showing."""

from dataclasses import dataclass

from game.ecs.fields import look


@dataclass
class Boss:
    """Its Health is shown on the HUD while it lives."""

    name: str = look("", "Shown before the number.")
