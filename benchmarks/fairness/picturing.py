"""What a player expects to come of holding some keys, judging by what it last saw."""

from game.bots.beam_search import burns, gather, meet, sighted
from game.bots.flow_field import distance_at
from game.bots.forward_model import stand, steer, travel
from game.bots.planner_types import DRIVE, QUARRY, THROTTLE, Situation
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Floats, Ints

# In px of route, for each stride that they last.
_DEATH, _BURN, _ARRIVAL, _POT_SHOT = 300.0, 300.0, 40.0, 12.0
_PACE = 0.5  # what a px driven on beyond a gate is worth
_FADING = 0.8  # each stride counts this much of the one before, as there is more time to react


def _picture(situation: Situation, moves: Ints) -> float:
    """Go on from `kept[0]`, with a move for each tick, and say how bad that looks."""
    terrain, field, bodies, things, foes, near, kept, best, worst, stride = situation
    body, total, weight, lives = bodies[0], 0.0, 1.0, True
    seconds, left, least = stride * body.dt, worst, worst
    is_driving = body.steering in (THROTTLE, DRIVE)
    for index in range(min(len(moves) // stride, len(kept) - 1)):
        kept[index + 1] = kept[index]
        before, moment = kept[index], kept[index + 1]
        moment.parent, moment.cost, hits = index, 0.0, 0
        if lives and not (before.arrived and body.hands_over):
            nearby = gather(body, kept, index, things, near, index * seconds, seconds)
            for move in moves[index * stride : (index + 1) * stride]:
                steer(body, moment, move % 3 - 1.0, move // 3 - 1.0, False)
                ground = stand(terrain, body, moment)
                lives = lives and travel(terrain, body, moment, near, nearby)
                moment.cost += (
                    _BURN
                    * body.caution
                    * burns(body, moment, ground, near, nearby, (index + 1) * seconds)
                )
            lives = lives and meet(body, before, moment, near, nearby, seconds)
            hits = sighted(terrain, body, moment, foes, (index + 1) * seconds)
        if moment.arrived or hits & QUARRY:
            left = best - _ARRIVAL - is_driving * _PACE * moment.travelled
        else:
            nose = is_driving * body.radius  # so that facing the right way counts
            x, y = moment.at_x + moment.ahead_x * nose, moment.at_y + moment.ahead_y * nose
            left = min(distance_at(field, x, y), worst)
        # Overshooting is half forgiven, since the keys can change again before then.
        least = min(least, left)
        trouble = moment.cost + _DEATH * (not lives) - _POT_SHOT * (hits > 0)
        total += (left + least) / 2 - best + trouble * weight
        weight *= _FADING
    return total


@unchecked_kernel
def weigh(situation: Situation, lines: Ints, dangers: Floats) -> None:
    """Add to each of `dangers` the mean of its two lines of moves, which lie end to end."""
    length = len(lines) // (2 * len(dangers))
    for index in range(2 * len(dangers)):
        dangers[index // 2] += _picture(situation, lines[index * length : (index + 1) * length]) / 2
