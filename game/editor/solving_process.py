"""The process in which the bots solve the level being edited, and trace their way."""

import os
import time
from collections.abc import Iterator, Sequence
from math import dist, inf
from pathlib import Path
from typing import Any

from game.bots.solving import search
from game.editor.project import playable
from game.editor.solving import Findings, Point, Stretches
from game.level.seeds import fixed_seed
from game.level.source import Source
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.systems.seats import Seats, vitals_of
from game.util.errors import GameError
from game.util.helper_process import serve

_SLICE = 0.25  # s between two answers
_STRIDE, _JUMP = 0.25, 3.0  # tiles between the path's points; a longer step is a portal or a wrap


class Search:
    def __init__(self) -> None:
        self._work: Iterator[Findings] = iter(())

    def answer(self, *level: Any) -> Findings:
        """The first request has what `_solve` takes. Each gets a slice of the work."""
        if level:
            self._work = _solve(*level)
        found, deadline = Findings(), time.monotonic() + _SLICE
        try:
            while not found.report and time.monotonic() < deadline:
                found = next(self._work)
        except GameError as error:
            return Findings(error=str(error))
        return found


def _solve(folder: Path, source: Source, mods: Sequence[str]) -> Iterator[Findings]:
    os.chdir(folder)  # the window's, from which the level's path may start
    loaded = playable(source, mods)
    slices = search(loaded, fixed_seed(loaded.level))
    while True:
        try:
            progress = next(slices)
        except StopIteration as end:
            outcome = end.value
            break
        yield Findings(f"Solving, {progress.ticks / progress.budget:.0%}   {progress.furthest}")
    path: Stretches = []
    for _ in _trace(loaded.reload(), outcome.replay, path) if outcome.replay else ():
        yield Findings("Solving, found a way")
    yield Findings(outcome.report.partition("\n")[0], outcome.report, path, outcome.replay)


def _trace(loaded: LoadedLevel, replay: Replay, path: Stretches) -> Iterator[None]:
    world, size = loaded.new_world(replay.seed), loaded.level.settings.tile_size
    stretches: dict[int, list[Point]] = {}  # each player's latest
    for actions in replay:
        world.step(actions)
        for number in world.resource(Seats).people:
            vitals = vitals_of(world, number)
            here = vitals.x, vitals.y
            tiles = dist(stretches[number][-1], here) / size if number in stretches else inf
            if tiles > _JUMP:
                stretches[number] = [here]
                path.append(stretches[number])
            elif tiles >= _STRIDE:
                stretches[number].append(here)
        yield


if __name__ == "__main__":
    serve(Search().answer)
