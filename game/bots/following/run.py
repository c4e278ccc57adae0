"""A whole run along a route: every player's follower, the rivals, and the recording."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.bots.bot import Memory
from game.bots.following.conditions import Scene
from game.bots.following.follower import Bookmark, Follower
from game.bots.following.pilot import Pilot
from game.bots.following.places import Places
from game.bots.following.route_file import Plan, Step
from game.bots.following.task import Stuck
from game.bots.playing import replay_of
from game.bots.progress import players_of
from game.bots.rivals import Rivals
from game.bots.strengths import Strength
from game.bots.tactics import THOROUGH
from game.engine.commands import Commands, as_command, check_button
from game.engine.world_state import SavedWorld
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.replay.recording import sealed
from game.util.errors import LimitError
from game.util.files import FileError

_GRACE = 2.0  # s after the last step, for what is still rolling or flying
# Other ways to steer, for another try at a stretch or for a quicker run.
STYLES = [
    replace(THOROUGH, changes_form=False, width=width, depth=depth, caution=caution)
    for width, depth, caution in (
        (14, 14, 1.0),
        (24, 20, 3.0),
        (24, 20, 0.1),
        (8, 9, 1.0),
        (36, 14, 0.3),
        (16, 26, 1.0),
    )
]
_BACK = (1, 2, 2, 3, 5, 8)  # s before a loss, from which each try in turn starts
_MOST_TRIES = 18


class Moment(NamedTuple):
    world: SavedWorld
    followers: list[tuple[Bookmark, Memory]]
    marks: frozenset[str]


@dataclass(frozen=True)
class Failure:
    follower: Follower
    cause: str


class Run:
    def __init__(
        self,
        loaded: LoadedLevel,
        plan: Plan,
        pilot_for: Callable[[int], Pilot] = lambda player: Pilot(player, STYLES[0]),
        seed: int | None = None,
    ) -> None:
        self.loaded, self.plan = loaded, plan
        self.world = world = loaded.new_world(plan.seed if seed is None else seed)
        self.places = Places(world, loaded.source.table)
        self._marks, self._rivals = set[str](), Rivals()
        players = players_of(world)
        self._check(players)
        self.followers = [
            Follower(steps, pilot_for(player), Scene(world, self.places, player, self._marks))
            for player, steps in sorted(plan.steps.items())
        ]
        self.played: list[Commands] = []
        self.failure: Failure | None = None
        self.longest = 600.0  # s
        self.most_deaths = 20  # of one player, each of which it comes back from
        self.tries = 0  # times that it went back after a loss
        self._idle = 0  # ticks since the last step was done

    @property
    def is_won(self) -> bool:
        return self.world.status == "won"

    @property
    def is_over(self) -> bool:
        return self.is_won or self.failure is not None

    def tick(self) -> None:
        world, commands = self.world, dict(self._rivals.act(self.world))
        for follower in self.followers:
            try:
                commands[follower.scene.player] = as_command(follower.act())
            except Stuck as stuck:
                self.failure = Failure(follower, f"Stuck: {stuck}.")
                return
        self.played.append(commands)
        with suppress(LimitError):
            world.step(commands)
        world.guard.raise_faults()
        self._idle = 0 if any(each.step for each in self.followers) else self._idle + 1
        if world.status == "lost":
            self._fail(world.reason)
        elif any(
            f.bookmark.is_dead and f.bookmark.deaths >= self.most_deaths for f in self.followers
        ):
            self._fail(f"It died {self.most_deaths + 1} times.")
        elif not self.is_won and self._idle > world.ticks(_GRACE):
            self._fail("The route ended, and the level had not.")
        elif not self.is_won and world.time > self.longest:
            self._fail(f"It was not over in {self.longest:.0f} s.")

    def finish(self, is_enough: Callable[[], bool] = lambda: False) -> "Run":
        while not (self.is_over or is_enough()):
            self.tick()
        return self

    def persist(self, is_enough: Callable[[], bool] = lambda: False) -> "Run":
        """As `finish`, but after a death it goes back a little and steers in another way."""
        world, moments, furthest, in_a_row = self.world, [], 0, 0
        first = self.followers[0].pilot.strength
        while not (self.is_won or is_enough()):
            if world.tick % world.ticks(1.0) == 0:
                moments.append(self._save())
            self.tick()
            if world.tick > furthest + world.ticks(2.0) and in_a_row:
                in_a_row = 0
                self._steer_as(first)
            has_died = world.status == "lost" or any(f.bookmark.is_dead for f in self.followers)
            if has_died and in_a_row < len(_BACK) and self.tries < _MOST_TRIES:
                furthest = max(furthest, world.tick)
                index = max(furthest // world.ticks(1.0) - _BACK[in_a_row], 0)
                self._restore(moments[index := min(index, len(moments) - 1)])
                del moments[index:]
                in_a_row, self.tries = in_a_row + 1, self.tries + 1
                self._steer_as(STYLES[(STYLES.index(first) + in_a_row) % len(STYLES)])
            elif self.failure:
                break
        return self

    def replay(self) -> Replay:
        replay = replace(replay_of([self.played]), made_by="route")
        return sealed(replay, self.loaded, self.world)

    def _fail(self, cause: str) -> None:
        def blame(follower: Follower) -> tuple[bool, bool]:
            return bool(follower.scene.things("me")), follower.step is None

        self.failure = Failure(min(self.followers, key=blame), cause)

    def _steer_as(self, style: Strength) -> None:
        for follower in self.followers:
            follower.pilot.strength = style

    def _save(self) -> Moment:
        followers = [each.save() for each in self.followers]
        return Moment(self.world.save(), followers, frozenset(self._marks))

    def _restore(self, moment: Moment) -> None:
        self.world.restore(moment.world)
        for follower, saved in zip(self.followers, moment.followers, strict=True):
            follower.restore(saved)
        self._marks &= moment.marks
        del self.played[self.world.tick :]
        self.failure, self._idle = None, 0

    def _check(self, players: list[int]) -> None:
        if not self.plan.steps:
            raise FileError(self.plan.path, 'has no step. The shortest route is "play".')
        for player, step in _all_steps(self.plan):
            try:
                if player not in players:
                    raise ValueError(f"nobody plays as player {player} in this level.")
                for name in step.places:
                    self.places.check(name)
                keys = step.keys + (step.values if step.verb in ("hold", "special") else ())
                for key in as_command(keys).buttons:
                    check_button(key, self.world.registry.actions)
            except ValueError as error:
                raise FileError(self.plan.path, str(error), step.line) from error


def _all_steps(plan: Plan) -> Iterator[tuple[int, Step]]:
    return ((player, step) for player, steps in plan.steps.items() for step in steps)


def quickest(loaded: LoadedLevel, plan: Plan, run: Run) -> Run:
    """The best of a winning run and of one in each other style."""
    for style in STYLES[1:]:
        other, ticks = Run(loaded, plan, lambda player: Pilot(player, style)), run.world.tick  # noqa: B023
        if other.persist(lambda: other.world.tick >= ticks - 1).is_won:  # noqa: B023
            run = other
    return run
