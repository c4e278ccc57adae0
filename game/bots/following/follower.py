"""One player going through the steps of a route."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.bots.bot import Memory
from game.bots.following import moves, presses, pushes
from game.bots.following.conditions import Scene, has_come, is_sudden
from game.bots.following.pilot import Pilot
from game.bots.following.route_file import Step
from game.bots.following.task import Stuck, Task
from game.bots.keys import Keys
from game.bots.measures import distance, point_of
from game.bots.routes import Avoid
from game.components import Position
from game.level.rules import Cell
from game.systems.seats import Vitals, body_of, measure_vitals

_LONGEST_WAIT, _LONGEST_STEP = 40.0, 240.0  # s
_TAKES_OVER = ("morph", "special", "hold")  # the step before need not make its arrival safe
TASKS: dict[str, type[Task]] = {
    "go": moves.Go,
    "stop": moves.Stop,
    "line": moves.Line,
    "push": pushes.Push,
    "play": moves.Play,
    "collect": moves.Collect,
    "fight": moves.Fight,
    "wait": Task,
    "hold": presses.Hold,
    "face": presses.Face,
    "fire": presses.Fire,
    "morph": presses.Morph,
    "special": presses.Special,
}


class Passed(NamedTuple):
    """A step that has been done, and how it left the body."""

    step: Step
    time: float  # s
    prefab: str
    vitals: Vitals


@dataclass
class Bookmark:
    """How far a follower has got."""

    index: int = 0
    task: Task | None = None
    lasts: int = 0  # ticks, of a step that has a time
    ends_at: int | None = None  # the tick, once its end has come and only the hand is late
    words: Keys = ()  # of the last tick
    is_dead: bool = False
    deaths: int = 0
    passed: list[Passed] = field(default_factory=list)
    trodden: dict[Cell, int] = field(default_factory=dict)  # in which step it last came there

    def copy(self) -> "Bookmark":
        task, passed, trodden = copy(self.task), list(self.passed), dict(self.trodden)
        return replace(self, task=task, passed=passed, trodden=trodden)


class Follower:
    def __init__(self, steps: list[Step], pilot: Pilot, scene: Scene) -> None:
        self.steps, self.pilot, self.scene, self.bookmark = steps, pilot, scene, Bookmark()

    @property
    def step(self) -> Step | None:
        return self.steps[self.bookmark.index] if self.bookmark.index < len(self.steps) else None

    def act(self) -> Keys:
        """Its command for the coming tick. Raises Stuck."""
        world, mark = self.scene.world, self.bookmark
        body = body_of(world, self.scene.player)
        if body is None or not world.has(body, Position):
            mark.is_dead = True
            return ()
        if mark.is_dead:
            self._come_back(body)
        mark.trodden[world.tiles.cell_at(*point_of(world, body))] = mark.index
        for _ in range(len(self.steps) + 1):  # a loop whose steps are all done waits a tick
            if self.step is None:
                break
            if self.step.verb not in TASKS:
                self._pass_on(self.step)
            elif self._is_over(self.step, body):
                vitals = measure_vitals(world, body)
                mark.passed.append(
                    Passed(self.step, world.time, world.prefab_of(body) or "", vitals)
                )
                mark.index, mark.task, mark.ends_at = mark.index + 1, None, None
            else:
                mark.words = self._words(self.step, body)
                return mark.words
        return ()

    def save(self) -> tuple[Bookmark, Memory]:
        return self.bookmark.copy(), self.pilot.memory.copy()

    def restore(self, saved: tuple[Bookmark, Memory]) -> None:
        """After the world has been."""
        self.bookmark = saved[0].copy()
        self.pilot.resume(saved[1], self.scene.world.tick, Avoid())
        self.pilot.memory.decides_at = 0

    def _come_back(self, body: int) -> None:
        """It takes up the route from where it has been put."""
        mark, world = self.bookmark, self.scene.world
        here = point_of(world, body)
        cell = min(mark.trodden, key=lambda each: distance(world.tiles.centre_of(*each), here))
        mark.index, mark.task, mark.ends_at = mark.trodden[cell], None, None
        mark.is_dead, mark.deaths = False, mark.deaths + 1

    def _pass_on(self, step: Step) -> None:
        """The steps that take no time."""
        mark = self.bookmark
        if step.verb == "mark":
            self.scene.marks.add(step.values[0])
        if step.verb == "until" and not has_come(step, self.scene):
            depth = 1
            while depth:
                mark.index -= 1
                depth += {"until": 1, "repeat": -1}.get(self.steps[mark.index].verb, 0)
        mark.index += 1

    def _is_over(self, step: Step, body: int) -> bool:
        mark, world = self.bookmark, self.scene.world
        following = next((each.verb for each in self.steps[mark.index + 1 :]), "")
        if mark.task is None:
            mark.task = TASKS[step.verb](step, self.scene, body, following in _TAKES_OVER)
            mark.lasts = self.pilot.duration(world, step.seconds or 0.0)
            self.pilot.begin_step(world)
        if mark.ends_at is None:
            is_done = mark.task.is_done(self.scene, body)
            is_timed_out = step.seconds is not None and world.tick - mark.task.began >= mark.lasts
            if step.until or step.seconds is not None:
                is_done = is_timed_out or has_come(step, self.scene)
            if is_done:
                flows_on = mark.task.steers and TASKS.get(following, Task).steers
                is_cued = is_sudden(step) and not is_timed_out and world.tick > mark.task.began
                is_exact = step.verb in ("morph", "special", "push") or (flows_on and not is_cued)
                mark.ends_at = world.tick + (0 if is_exact else self.pilot.lateness(world, is_cued))
        return mark.ends_at is not None and world.tick >= mark.ends_at

    def _words(self, step: Step, body: int) -> Keys:
        task, world = self.bookmark.task, self.scene.world
        assert task
        longest = _LONGEST_STEP if task.steers else _LONGEST_WAIT
        if step.seconds is None and world.tick - task.began > world.ticks(longest):
            raise Stuck(f"its end has not come in {longest:.0f} s")
        words = task.words(self.scene, body, self.pilot, self.bookmark.words) + step.keys
        if not task.steers:
            self.pilot.note_keys(words)
        if step.at:
            at = min(
                self.scene.points(step.at),
                key=lambda p: distance(p, point_of(world, body)),
                default=None,
            )
            others = tuple(word for word in words if not word.startswith("point("))
            words = (*others, self.pilot.pointing(world, at)) if at else words
        return words
