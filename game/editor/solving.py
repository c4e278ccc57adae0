"""Having the bots solve the level being edited, a slice a frame, and tracing their way."""

import time
from collections.abc import Iterator
from math import dist, inf

from game.bots.solving import search
from game.editor.project import Project
from game.level.seeds import fixed_seed
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.systems.seats import Seats, vitals_of

Point = tuple[float, float]  # px
_SLICE = 0.025  # s of each frame
_STRIDE, _JUMP = 0.25, 3.0  # tiles between the path's points; a longer step is a portal or a wrap


class Solver:
    """Any change to the level ends the search, and takes the path away."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.news = ""  # one line
        self.report = ""  # all that the bots have to say, once they have finished
        self.path: list[list[Point]] = []  # unbroken stretches
        self.win: Replay | None = None
        self._work: Iterator[None] | None = None
        self._version: object = None

    @property
    def is_running(self) -> bool:
        return self._work is not None

    def toggle(self) -> None:
        was_running = self.is_running
        self._forget()
        if not was_running:
            self._work, self.news = self._solve(self._project.load_level()), "Solving"
            self._version = self._project.document.version

    def advance(self) -> None:
        if self.news and self._version is not self._project.document.version:
            self._forget()
        work, self._work, deadline = self._work, None, time.monotonic() + _SLICE
        for _ in work or ():
            if time.monotonic() > deadline:
                self._work = work
                return

    def _forget(self) -> None:
        self._work, self.news, self.report, self.path = None, "", "", []
        self.win = None

    def _solve(self, loaded: LoadedLevel) -> Iterator[None]:
        slices = search(loaded, fixed_seed(loaded.level))
        while True:
            self.news = "The bots stopped."  # if the search raises
            try:
                progress = next(slices)
            except StopIteration as end:
                outcome = end.value
                break
            self.news = f"Solving, {progress.ticks / progress.budget:.0%}   {progress.furthest}"
            yield
        self.news = "Solving, found a way"
        if outcome.replay:
            yield from self._trace(loaded.reload(), outcome.replay)
        self.news, self.report = outcome.report.partition("\n")[0], outcome.report
        self.win = outcome.replay

    def _trace(self, loaded: LoadedLevel, replay: Replay) -> Iterator[None]:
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
                    self.path.append(stretches[number])
                elif tiles >= _STRIDE:
                    stretches[number].append(here)
            yield
