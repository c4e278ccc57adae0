"""Having the bots solve the level being edited, while the window goes on."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from game.editor.project import Project
from game.replay.file import Replay
from game.util.errors import GameError
from game.util.helper_process import Link

Point = tuple[float, float]  # px
Stretches = list[list[Point]]  # each is unbroken


@dataclass
class Findings:
    news: str = ""  # one line
    report: str = ""  # all that the bots have to say, once they have finished
    path: Stretches = field(default_factory=list)
    win: Replay | None = None
    error: str = ""  # that stopped them


class Solver:
    """Any change to the level ends the search, and takes the path away."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.found = Findings()
        self._asking = ThreadPoolExecutor(1)
        self._asked: tuple[Link, Future[Findings | None]] | None = None
        self._version: object = None

    @property
    def is_running(self) -> bool:
        return self._asked is not None

    def toggle(self) -> None:
        was_running, project = self.is_running, self._project
        self.stop()
        if not was_running:
            link = Link("game.editor.solving_process")
            self._ask(link, Path.cwd(), project.source(), project.board.chosen_mods)
            self.found, self._version = Findings("Solving"), project.document.version

    def advance(self) -> None:
        if self.found.news and self._version is not self._project.document.version:
            self.stop()
        if self._asked and self._asked[1].done():
            link, answer = self._asked
            found = answer.result() or Findings(error="The bots stopped on an error.")
            if found.report or found.error:
                self.stop()
            else:
                self._ask(link)
            self.found = found
            if found.error:
                raise GameError(found.error)

    def stop(self) -> None:
        if self._asked:
            self._asked[0].close()
        self._asked, self.found = None, Findings()

    def _ask(self, link: Link, *request: object) -> None:
        self._asked = link, self._asking.submit(link.ask, *request)
