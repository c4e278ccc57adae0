"""The bots that a level, or an arena's line-up, puts in its seats."""

from typing import Any

from game import bots
from game.engine.world import Actions, World
from game.systems.players import Seats


class Rivals:
    def __init__(self) -> None:
        self._bots: dict[int, Any] = {}

    def act(self, world: World) -> Actions:
        """Their actions for the next tick."""
        for number, seat in sorted(world.resource(Seats).by_number.items()):
            if seat.bot != "none" and number not in self._bots:
                self._bots[number] = bots.Bot(number, seat.bot)
        return {number: bot.act(world) for number, bot in self._bots.items()}
