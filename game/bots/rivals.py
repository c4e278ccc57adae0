"""The bots that a level, or an arena's line-up, puts in its seats."""

from game.bots.bot import Bot
from game.bots.shedding import with_shedding
from game.bots.trying.specials import PacedSpecials
from game.engine.commands import Commands
from game.engine.world import World
from game.systems.seats import Seats


class Rival(Bot):
    specials = PacedSpecials


class Rivals:
    def __init__(self) -> None:
        self._bots: dict[int, Bot] = {}

    def act(self, world: World) -> Commands:
        """Their actions for the next tick."""
        for number, seat in sorted(world.resource(Seats).by_number.items()):
            if seat.bot != "none" and number not in self._bots:
                self._bots[number] = Rival(number, seat.bot)
        return {
            number: with_shedding(world, number, bot.act(world))
            for number, bot in self._bots.items()
        }
