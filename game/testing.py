"""For tests, ours and modders': draw a map, hold keys, and assert."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

from game.engine.commands import Commands, read_commands, split_words
from game.engine.kept import KeptValues
from game.engine.questions import Questions
from game.level.catalogue import find_level
from game.level.seeds import varies
from game.level.source import Source
from game.loading import LoadedLevel, load_level
from game.replay.file import read_replay
from game.systems.seats import Vitals, body_of, total_score, vitals_of

_LEGEND = {"*": "apple", "o": "rock", "t": "target", "E": "exit"}


class Game:
    """A running level. A mod's error fails the test at once."""

    def __init__(self, loaded: LoadedLevel, seed: int | None = None) -> None:
        self.loaded = loaded
        self.world = loaded.new_world(seed)  #: The World.
        self._raise_faults()

    def hold(self, *words: str, seconds: float = 0, ticks: int = 0) -> None:
        """Hold "up", "2:fire", "stick(0.5,0)" and so on; by default for one tick.

        It stops at the level's end.
        """
        commands = read_commands(split_words(" ".join(words)))
        self._run(repeat(commands, ticks or self.world.ticks(seconds) or 1))

    def wait(self, seconds: float = 0, ticks: int = 0) -> None:
        """Run with nothing held; by default for one tick."""
        self.hold(seconds=seconds, ticks=ticks)

    def restart(self) -> None:
        """Begin a new run with the profiles that this one leaves. No file is written."""
        kinds = self.world.registry.kept.items()
        values = {kept.name: kept.encode(self.world.resource(kind))[0] for kind, kept in kinds}
        self.loaded = self.loaded.reload().starting_with(values)
        self.world = self.loaded.new_world(self.world.seed)
        self._raise_faults()

    def follow(self, inputs: str | Path) -> None:
        """Play an inputs file or a replay. At tick 0, its seed and its profiles count too."""
        replay = read_replay(Path(inputs))
        if self.world.tick == 0 and (
            replay.kept_values or (replay.has_seed and varies(self.loaded.level))
        ):
            self.loaded = self.loaded.reload().starting_with(replay.kept_values)
            self.world = self.loaded.new_world(replay.seed)
        self._run(replay)

    @property
    def player(self) -> Vitals:
        """Player 1's x, y, heading, speed, length and health."""
        return vitals_of(self.world, 1)

    @property
    def body(self) -> int:
        """Player 1's entity."""
        body = body_of(self.world)
        assert body is not None, "player 1 has no body"
        return body

    @property
    def status(self) -> str:
        """ "playing", "won" or "lost"."""
        return self.world.status

    @property
    def score(self) -> int:
        """Of all the players that are not rivals."""
        return total_score(self.world)

    @property
    def tile_under_player(self) -> int | None:
        """Its number."""
        return self.world.tiles.at(self.player.x, self.player.y)

    def all(self, prefab: str) -> list[int]:
        """The living entities that were made from a prefab."""
        return [each for each in self.world.living if self.world.prefab_of(each) == prefab]

    def get(self, entity: int, component: str) -> Any:
        """A component by name, since the game imports a mod apart from the test's own import."""
        return self.world.get(entity, self.world.component(component))

    def _run(self, ticks: Iterable[Commands]) -> None:
        for commands in ticks:
            if self.world.status != "playing":
                break
            self.world.resource(Questions).check_answers(commands)
            self.world.step(commands)
            self._raise_faults()

    def _raise_faults(self) -> None:
        assert not self.world.guard.faults, "\n".join(map(str, self.world.guard.faults))


def play(
    tiles: str,
    more: str = "",
    *,
    body: str = "walker",
    mods: Sequence[str | Path] = (),
    seed: int | None = None,
    kept: KeptValues | None = None,
) -> Game:
    """Start a level from its map, and `more` of a level file, which may add to the [legend].

    On the map, @ is player 1 with this `body`, * an apple, o a rock, t a target and E an exit.
    `kept` gives profiles and settings other values than their defaults: `{"Purse": {"coins": 5}}`.
    """
    source = Source(Path("test.toml"), f"tiles = '''\n{tiles}\n'''\n{textwrap.dedent(more)}")
    drawn: dict[str, Any] = {mark: {"prefab": prefab} for mark, prefab in _LEGEND.items()}
    drawn["@"] = {"prefab": body, "player": 1}
    source.table["legend"] = drawn | source.table.get("legend", {})
    return Game(load_level(source, [str(mod) for mod in mods]).starting_with(kept or {}), seed)


def play_level(
    level: str | Path,
    *,
    mods: Sequence[str | Path] = (),
    seed: int | None = None,
    kept: KeptValues | None = None,
) -> Game:
    """Start a level by its path or its name."""
    return Game(
        load_level(find_level(str(level)), [str(mod) for mod in mods]).starting_with(kept or {}),
        seed,
    )
