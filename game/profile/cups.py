"""The tally of a cup. Whoever has won most rounds takes it, and a tie plays on."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Cup:
    arenas: list[Path]  # in turn
    rounds: int
    players: dict[int, str]  # who sits in each seat that is taken
    winners: list[int] = field(default_factory=list)  # of each round so far; 0 where nobody won

    @property
    def arena(self) -> Path:
        """The next round's."""
        return self.arenas[len(self.winners) % len(self.arenas)]

    def wins_of(self, player: int) -> int:
        return self.winners.count(player)

    @property
    def winner(self) -> int:
        """0 until nobody can catch the leader."""
        first, second = sorted(self.players, key=self.wins_of, reverse=True)[:2]
        rounds_left = max(self.rounds - len(self.winners), 0)
        return first if self.wins_of(first) > self.wins_of(second) + rounds_left else 0
