"""Players that produce actions: live opponents, and a solver that finds winning runs."""

from game.bots.bot import Bot
from game.bots.strengths import STRENGTHS, Strength

__all__ = ["STRENGTHS", "Bot", "Strength"]
