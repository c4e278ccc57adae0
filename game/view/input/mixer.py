"""One player's key presses, which come at any moment, become one set of actions a tick."""

from collections import deque
from dataclasses import dataclass

_OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}
CHORD = 0.04  # s; two directions pressed this close together mean a diagonal
RELEASE_GRACE = 0.08  # s that a diagonal outlasts the first of its keys
LONGEST_QUEUE = 3  # turns; more would feel like lag


@dataclass
class _Turn:
    directions: set[str]
    pressed_at: float


class ActionMixer:
    """Times are seconds on any steady clock. Two keys may give one action."""

    def __init__(self) -> None:
        self._down: set[tuple[object, str]] = set()  # keys, and their actions
        self._tapped: set[str] = set()
        self._turns: deque[_Turn] = deque()
        self._let_go: tuple[str, float] | None = None

    def press(self, key: object, action: str, now: float) -> None:
        held = self._held()
        self._down.add((key, action))
        if action not in _OPPOSITE:
            self._tapped.add(action)
            return
        self._let_go = None
        last = self._turns[-1] if self._turns else None
        is_chord = last and now - last.pressed_at <= CHORD and last.directions <= held
        if last and is_chord and _OPPOSITE[action] not in last.directions:
            last.directions.add(action)
        elif len(self._turns) < LONGEST_QUEUE:
            self._turns.append(_Turn({action}, now))

    def release(self, key: object, now: float) -> None:
        released = {action for each, action in self._down if each == key}
        self._down = {pair for pair in self._down if pair[0] != key}
        for action in released & _OPPOSITE.keys():
            others = self._held() & _OPPOSITE.keys()
            was_diagonal = others and not others & {action, _OPPOSITE[action]}
            self._let_go = (action, now) if was_diagonal else None

    def let_go_of(self, action: str) -> None:
        """Until it is pressed again."""
        self._down = {pair for pair in self._down if pair[1] != action}

    def clear(self) -> None:
        """Forget every key, for when their releases will not arrive."""
        self._down.clear()
        self.forget_presses()

    def forget_presses(self) -> None:
        """Keep only the keys that are down, as after a menu that used the same keys."""
        self._tapped.clear()
        self._turns.clear()
        self._let_go = None

    def _held(self) -> set[str]:
        return {action for _, action in self._down}

    def take(self, now: float, keeps_direction: bool = False) -> tuple[str, ...]:
        """The next tick's actions.

        `keeps_direction` is for a body that goes on the way last held: for it, letting go of a
        diagonal one key at a time must not count as a turn.
        """
        actions = self._held() | self._tapped
        self._tapped = set()
        if self._turns:
            turn = self._turns.popleft()
            actions -= {later for each in self._turns for later in each.directions}
            actions |= turn.directions
        elif keeps_direction and self._let_go and now - self._let_go[1] < RELEASE_GRACE:
            actions.add(self._let_go[0])
        return tuple(sorted(actions))
