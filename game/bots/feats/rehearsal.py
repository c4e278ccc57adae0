"""A small search inside one feat: it tries short moves from saved states, and plays the best line.

Where timing is all, this is far cheaper than whole feats, as no state needs a view or a menu.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from game.bots.feats.controller import Routine
from game.bots.feats.hands import THINKING, Hands
from game.bots.following.task import Stuck
from game.bots.keys import Keys
from game.engine.world_state import SavedWorld

_BEAT, _LONGEST = 0.3, 30.0  # s between the states that are kept, and of a line
_BEHIND, _A_GAIN = 1.5, 0.25  # points: at which a state is a quarter as promising, and of progress


class Verdict(NamedTuple):
    points: float
    place: Hashable  # of states with the same, only the best is kept
    is_final: bool = False  # no move could add to it


@dataclass(eq=False)
class _State:
    saved: SavedWorld
    parent: "_State | None"
    keys: list[Keys]  # of each tick since the parent
    points: float
    tries: float = 0.0
    has_led_on: bool = False  # so it is not on the brink of a loss

    def line(self) -> list[Keys]:
        legs, state = [self.keys], self
        while state.parent:
            state = state.parent
            legs.append(state.keys)
        return [keys for leg in reversed(legs) for keys in leg]


def rehearse(
    hands: Hands, move: Callable[[], Routine], judge: Callable[[], Verdict | None], patience: int
) -> Routine:
    """`move` goes otherwise each time. `judge` has no verdict where the player cannot stay.

    It gives up after `patience` ticks without a gain.
    """
    world = hands.world
    root = best = _State(world.save(), None, [], (judge() or Verdict(-1e3, None)).points)
    states: dict[Hashable, _State] = {None: root}
    record, idle, is_over = root.points, 0, False
    while idle < patience and not is_over:
        state = max(states.values(), key=lambda it: _promise(it, record))
        state.tries += 1
        world.restore(state.saved)
        health, played, routine, idle = hands.health, list[Keys](), move(), idle + 3
        while not is_over:
            try:
                keys = next(routine)
            except (StopIteration, Stuck):
                keys = None
            if keys is THINKING:
                continue
            if keys is not None:
                hands.try_out(keys)
                played.append(keys)
                idle += 1
                yield THINKING
            if world.status == "won":
                best, is_over = _State(state.saved, state, played, record), True
            elif not hands.is_alive:
                state.tries += 1
                break
            is_last = keys is None or hands.health < health
            is_due = played and (is_last or len(played) >= world.ticks(_BEAT))
            if is_due and not is_over and (verdict := judge()):
                state.has_led_on = True
                state, played = _State(world.save(), state, played, verdict.points), []
                _file(states, state, verdict.place)
                if verdict.points > record + _A_GAIN:
                    record, idle = verdict.points, 0
                is_over = verdict.is_final or world.tick - root.saved.tick > world.ticks(_LONGEST)
                best = state if is_over else best
            if is_last:
                break
    if not is_over:
        best = max(states.values(), key=lambda it: it.points - _BEHIND * (not it.has_led_on))
    world.restore(root.saved)
    if best is root:
        raise Stuck("nothing came of it")
    yield from best.line()


def _promise(state: _State, record: float) -> float:
    return 1 / (1 + max(record - state.points, 0.0) / _BEHIND) ** 2 / (1 + state.tries)


def _file(states: dict[Hashable, _State], state: _State, place: Hashable) -> None:
    """A twin that has been tried much may be doomed, and gives way."""
    twin = states.get(place)
    if not twin or state.points > twin.points - 0.05 * twin.tries:
        states[place], state.tries = state, twin.tries * 0.8 if twin else 0.0
