"""Where a search keeps losing: for its report, and for its bots to keep away from."""

from collections import Counter

from game.bots.progress import leader_of
from game.bots.routes import Avoid
from game.engine.world import World
from game.util.random import Random

Loss = tuple[str, int, int]  # its reason, and the column and row of its district
_DISTRICT = 3  # tiles a side within which two losses count as in one place


class Losses:
    def __init__(self) -> None:
        self._counts: Counter[Loss] = Counter()
        self._last_tile_of: dict[Loss, tuple[int, int]] = {}
        self._deaths: list[tuple[float, float]] = []  # px
        self._died_on: Counter[int | None] = Counter()  # by tile number
        self._lived_on: Counter[int | None] = Counter()

    def note_life(self, world: World) -> None:
        player = leader_of(world)
        self._lived_on[world.tiles.at(player.x, player.y)] += 1

    def note_loss(self, world: World) -> None:
        player = leader_of(world)
        column, row = world.tiles.cell_at(player.x, player.y)
        loss = (world.reason, column // _DISTRICT, row // _DISTRICT)
        self._counts[loss] += 1
        self._last_tile_of[loss] = column, row
        if not player.health:
            self._deaths.append((player.x, player.y))
            self._died_on[world.tiles.at(player.x, player.y)] += 1

    def avoid(self, chance: Random) -> Avoid:
        """Ground on which few have lived, and now and then a few of the latest deaths' places."""
        tiles = frozenset(
            number
            for number, deaths in self._died_on.items()
            if number is not None and 2 * deaths > self._lived_on[number]
        )
        recent = self._deaths[-20:]
        count = chance.choice((0, 0, 1, 4)) if recent else 0
        return Avoid(tiles, tuple(chance.choice(recent) for _ in range(count)))

    def report(self) -> list[str]:
        lines = []
        for loss, count in self._counts.most_common(3):
            (column, row), times = self._last_tile_of[loss], f"{count} times"
            times = "once" if count == 1 else times
            lines.append(f"It lost {times} near column {column}, row {row}: {loss[0]}")
        return lines or ["It never lost, but found no way on."]
