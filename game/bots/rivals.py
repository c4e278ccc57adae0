"""The bots that a level, or an arena's line-up, puts in its seats.

They share each frame with the picture and with each other, so they take turns to think.
"""

from game.bots.bot import Bot
from game.bots.bursts import would_a_burst_pay
from game.bots.forms.changes import FormPlanner
from game.bots.keys import Keys
from game.bots.planner_types import Situation
from game.bots.routes import Way
from game.bots.shedding import with_shedding
from game.bots.situation import stride_of
from game.bots.strengths import RIVALS_STRENGTHS
from game.engine.commands import BUILT_IN_SPECIAL, Commands
from game.engine.traits import Belongs, Carries, Movable
from game.engine.world import World
from game.systems.seats import Seats

_SPARE_EFFORT = 2  # of surveying, which takes about as long as a decision


class PacedFormPlanner(FormPlanner):
    """It surveys only when it is given a step."""

    def work(self) -> None:
        pass


class Rival(Bot):
    form_planner = PacedFormPlanner
    _has_puzzle = False

    @property
    def solves_puzzles(self) -> bool:
        return self._has_puzzle

    def has_turn(self, world: World) -> bool:
        return (world.tick + self.player_number - 1) % stride_of(world) == 0

    def act(self, world: World) -> Keys:
        if self.has_turn(world):
            self._has_puzzle = _has_puzzle(world)
        else:  # it waits, even if it has just appeared
            self.memory.decides_at = max(self.memory.decides_at, world.tick + 1)
        return super().act(world)

    def with_special(
        self, world: World, entity: int, keys: Keys, situation: Situation, way: Way
    ) -> Keys:
        pays = would_a_burst_pay(world, entity, situation, self.memory.move)
        return keys + (BUILT_IN_SPECIAL,) * pays

    def survey(self) -> int:
        """One step towards knowing where to change form: its effort, or 0 once it has finished."""
        return self._planner.step()


class Rivals:
    def __init__(self) -> None:
        self._bots: dict[int, Rival] = {}
        self._surveyors: list[Rival] = []  # the first goes on until it has finished

    def act(self, world: World) -> Commands:
        """Their actions for the next tick."""
        for number, seat in sorted(world.resource(Seats).by_number.items()):
            if seat.bot != "none" and number not in self._bots:
                self._bots[number] = Rival(number, RIVALS_STRENGTHS[seat.bot])
                self._surveyors.append(self._bots[number])
        commands = {number: bot.act(world) for number, bot in self._bots.items()}
        if commands and world.tick % stride_of(world) == self._quietest_tick(world):
            shedding = {n: with_shedding(world, n, words) for n, words in commands.items()}
            if shedding != commands:  # which takes as long as a survey
                return shedding
        effort = self._spare_effort(world)
        while effort > 0:
            effort -= self._survey() or effort
        return commands

    def _quietest_tick(self, world: World) -> int:
        """Of each stride: the first in which the fewest think."""
        turns = [(1 - number) % stride_of(world) for number in self._bots]
        return min(range(stride_of(world)), key=turns.count)

    def _spare_effort(self, world: World) -> int:
        """Where every tick may be somebody's turn, each has to make room for one."""
        if not any(bot.has_turn(world) for bot in self._bots.values()):
            return _SPARE_EFFORT
        return int(len(self._bots) >= stride_of(world))

    def _survey(self) -> int:
        for _ in self._bots:
            if effort := self._surveyors[0].survey():
                return effort
            self._surveyors.append(self._surveyors.pop(0))
        return 0


def _has_puzzle(world: World) -> bool:
    """Husks come and go too fast to be worth a plan."""
    traits = world.registry.traits
    return bool((traits.mask(world, Movable, Carries) & ~traits.mask(world, Belongs)).any())
