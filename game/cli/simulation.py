"""What the commands that simulate without a player have in common."""

import gc
import sys
import threading
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path

import click

from game import physics
from game.actions.replay import Replay, read_replay
from game.assembly import Assembly, assemble
from game.core.errors import GameError, LimitError
from game.engine.world import NO_ACTIONS, World
from game.level.catalogue import find_level


def open_level(name: str, mods: Sequence[str]) -> Assembly:
    assembly = assemble(find_level(name), mods)
    for warning in assembly.warnings:
        click.echo(warning.format(assembly.source.path), err=True)
    return assembly


def load_kernels() -> None:
    """Says so on a terminal if this is the first run, which has to compile them."""
    notice = threading.Timer(
        3.0, click.echo, ["Compiling; only the first run does."], {"err": True}
    )
    if sys.stderr.isatty():
        notice.start()
    try:
        physics.load_all()
    finally:
        notice.cancel()
    gc.freeze()


class Simulation:
    """A level played from a file of inputs."""

    def __init__(
        self, level: str, mods: Sequence[str], inputs: Path | None, seed: int | None
    ) -> None:
        self._replay = read_replay(inputs) if inputs else Replay()
        given = {Path(mod).stem for mod in mods}
        named = [name for name in self._replay.mods if name not in given]
        self.assembly = open_level(level, [*named, *mods])
        if not self.assembly.mods.faults:
            self._replay.check_actions(self.assembly.mods.registry.actions)
        if changed := self._replay.changes_since(self.assembly.fingerprint()):
            raise GameError(
                f"{inputs}: {changed} changed since this was recorded, so it would not play the "
                "same. To use its actions anyway, delete its fingerprint and digest lines."
            )
        self._is_as_recorded = seed in (None, self._replay.seed) and given <= set(self._replay.mods)
        load_kernels()
        try:
            self.world = self.assembly.new_world(self._replay.seed if seed is None else seed)
        except LimitError as error:
            raise GameError(f"{self.assembly.source.path}: {error}") from error

    def play(self, ticks: int | None) -> Iterator[World]:
        """Yields after each tick."""
        world = self.world
        inputs = chain(self._replay, repeat(NO_ACTIONS))
        for actions in islice(inputs, self._replay.ticks if ticks is None else ticks):
            if world.status != "playing":
                break
            try:
                world.step(actions)
            except LimitError as error:
                raise GameError(
                    f"{self.assembly.source.path}: tick {world.tick + 1}: {error}"
                ) from error
            yield world
        is_whole = ticks is None or ticks == self._replay.ticks
        if self._is_as_recorded and is_whole and self._replay.digest not in ("", world.digest()):
            click.echo(
                f"{self._replay.path}: warning: this ends in another state than its digest says. "
                "The level, a mod or the game has changed since it was recorded.",
                err=True,
            )

    def exit_if_a_mod_failed(self) -> None:
        if self.world.guard.faults:
            raise GameError("\n".join(map(str, self.world.guard.faults)))
