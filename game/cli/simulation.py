"""What the commands that simulate without a player have in common."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat
from pathlib import Path

import click

from game.bots.rivals import Rivals
from game.cli.levels import level_path
from game.engine.commands import NO_COMMANDS, Commands
from game.engine.questions import Questions
from game.engine.world import World
from game.level.lineup import with_lineup
from game.level.seeds import seed_for_a_run
from game.level.source import Source
from game.loading import LoadedLevel, load_level
from game.replay.file import Replay, read_replay
from game.replay.origin import changes_since, level_for
from game.util.errors import GameError, LimitError
from game.util.kernel import compile_kernels
from game.util.kernel_loader import LOADER

_SLOW_LOAD = 3.0  # s; loading from the cache is quicker than this
_MANY_TICKS = 500  # interpreting so many takes longer than loading the kernels


def open_level(name: str, mods: Sequence[str], seats: Sequence[str] = ()) -> LoadedLevel:
    loaded = load_level(with_lineup(Source(level_path(name)), seats), mods)
    for warning in loaded.warnings:
        click.echo(warning.format(loaded.source.path), err=True)
    for slip in loaded.mods.registry.slips:
        click.echo(f"warning: {slip.message}", err=True)
    return loaded


def load_kernels() -> None:
    """For work against the clock. Says so on a terminal if they have to be compiled first."""
    message = "Compiling; only the first run does."
    notice = threading.Timer(_SLOW_LOAD, lambda: click.echo(message, err=True))
    if sys.stderr.isatty():
        notice.start()
    try:
        compile_kernels()
    finally:
        notice.cancel()


class Simulation:
    """A level played from a file of inputs."""

    def __init__(
        self, level: str, mods: Sequence[str], inputs: Path | None, seed: int | None
    ) -> None:
        if level.lower().endswith(".replay"):
            if inputs:
                raise click.UsageError("A replay has its own actions, so it takes no --inputs.")
            self._replay = read_replay(Path(level))
            self.loaded = level_for(self._replay, mods)
        else:
            self._replay = read_replay(inputs) if inputs else Replay()
            self.loaded = open_level(level, self._replay.mods_with(mods), self._replay.seats)
        for warning in changes_since(self._replay, self.loaded):
            click.echo(f"{self._replay.path}: warning: {warning}", err=True)
        if not self.loaded.mods.faults:
            self._replay.check_actions(self.loaded.mods.registry.actions)
            self._replay.check_kept_values(self.loaded.mods.registry.kept.values())
        self.loaded = self.loaded.starting_with(self._replay.kept_values)
        has_same_mods = set(self.loaded.mods.sources) == set(self._replay.mods)
        self._is_as_recorded = seed in (None, self._replay.seed) and has_same_mods
        if seed is None and self._replay.has_seed:
            seed = self._replay.seed
        try:
            self.world = self.loaded.new_world(seed_for_a_run(self.loaded.level, seed))
        except LimitError as error:
            raise GameError(f"{self.loaded.source.path}: {error}") from error
        # A recording holds the rivals' actions too. Other inputs leave them to the bots.
        plays_others = any(actions.keys() - {1} for _, actions in self._replay.runs)
        self._rivals = None if self._replay.is_recording or plays_others else Rivals()

    def play(self, ticks: int | None) -> Iterator[World]:
        """Yields after each tick."""
        world, rivals = self.world, self._rivals
        inputs = chain(self._replay, repeat(NO_COMMANDS))
        length = self._replay.ticks if ticks is None else ticks
        LOADER.expects_much = length >= _MANY_TICKS
        for actions in islice(inputs, length):
            if world.status != "playing":
                break
            if not self._replay.is_recording:
                self._check_answers(actions)
            try:
                world.step({**rivals.act(world), **actions} if rivals else actions)
            except LimitError as error:
                place = f"{self.loaded.source.path}: tick {world.tick + 1}"
                raise GameError(f"{place}: {error}") from error
            except Exception as error:  # it is shown after the result, with the mods' faults
                world.stop(error)
                return
            yield world
        is_whole = ticks is None or ticks == self._replay.ticks
        if self._is_as_recorded and is_whole and not self._replay.ends_as_recorded(world):
            click.echo(
                f"{self._replay.path}: warning: this ends otherwise than it was recorded. "
                "The level, a mod or the game has changed since it was recorded.",
                err=True,
            )

    @contextmanager
    def stopping_on_errors(self) -> Iterator[None]:
        """For the game's code that reads the world, as a report or a picture does."""
        try:
            yield
        except (GameError, BrokenPipeError):
            raise
        except Exception as error:
            self.world.stop(error)

    def _check_answers(self, commands: Commands) -> None:
        try:
            self.world.resource(Questions).check_answers(commands)
        except GameError as error:
            raise GameError(f"{self._replay.path}: tick {self.world.tick + 1}: {error}") from error

    def exit_if_a_mod_failed(self) -> None:
        self.world.guard.raise_faults()
