"""What a player met earlier in a tick counts before the harm that it meets later.

Systems run one after another, harm first. So just before a player is harmed, the other rules are
brought up to that moment.
"""

from game.components import BodyPad, Player
from game.engine.world import World
from game.systems.combat import is_safe
from game.systems.goals import judge_early
from game.systems.grants import raise_shields, take_grants_before
from game.systems.interruption import stop_short
from game.systems.pads import place_for_swap
from game.systems.pickups import feed_before
from game.systems.racing import pass_gates_before
from game.systems.tally import CaughtUp


def is_spared(world: World, body: int, time: float) -> bool:
    """Whether a pad, a shield or the level's win came before this harm. A heart is added first."""
    if _stops_on_pad(world, body, time):
        return True
    if time > 0.0:
        take_grants_before(world, body, time)
        raise_shields(world)
        feed_before(world, time)
        pass_gates_before(world, time)
        world.emit(CaughtUp(time))
        judge_early(world, time)
    return world.status == "won" or is_safe(world, body)


def _stops_on_pad(world: World, body: int, time: float) -> bool:
    """What lay beyond the pad is for the new body to meet."""
    for met_at, player, pad in world.timed_contacts(Player, BodyPad):
        if player == body and 0.0 < met_at < time and place_for_swap(world, body, pad):
            stop_short(world, body, met_at)
            return True
    return False
