"""One run of a level in the window, from its briefing to its end: its pace, picture and sound."""

import time
from collections.abc import Callable, Iterator
from math import ceil
from typing import Literal

from game.engine.questions import Question
from game.engine.world import World
from game.profile.medals import Par
from game.profile.trials import Rival
from game.replay.session import Session
from game.systems.seats import Seats
from game.util.garbage import collect_if_due
from game.view.clock import LONGEST_FRAME, TickClock
from game.view.input.drivers import Drivers
from game.view.pace import Stopwatch
from game.view.render.foresight import pictures_to_come
from game.view.render.ghost import MOST_ENTITIES, Ghost, best_run
from game.view.render.scene import Scene
from game.view.ui.briefing import Briefing, Reminder, draw_countdown, draw_start_prompt
from game.view.ui.canvas import Box
from game.view.ui.chips import clearance
from game.view.ui.hud import Hud
from game.view.ui.rewinding import LABEL_TOP, draw_rewinding
from game.view.ui.widgets import draw_progress
from game.view.window import GameWindow

Stage = Literal["ready", "countdown", "playing", "paused", "rewinding", "won", "lost"]
_LONGEST_UPDATE = 0.05  # s; a level too heavy for the machine slows down, and the window lives
_LONGEST_REWIND = 0.006  # s of a frame; a heavy level goes back in larger steps
_FASTEST_REWIND = 6  # times the game's speed, which it gains one a second
_AHEAD = 3  # pictures that are loaded in a frame, while the run has yet to start
_LEAST_LEAD = 30  # ticks that a ghost must be ahead, so that a heavy frame need not step it too
_AMPLE_LEAD = 900  # and that see it through a heavy stretch, in which no frame has time for it
_TO_KEEP_LEAD, _WHILE_IDLE = 0.0005, 0.008  # s more of a frame that a ghost may take
_COUNT = 0.6  # s a number of the countdown


class LiveRun:
    def __init__(
        self,
        window: GameWindow,
        session: Session,
        drivers: Drivers,
        par: Par | None,
        before: "LiveRun | None",
        rival: Rival | None = None,
    ) -> None:
        """A retry is given the run `before` it."""
        self._window, self._session, self._drivers = window, session, drivers
        self.stage: Stage = "ready"
        self.wants_to_start = False  # it does so once the kernels are loaded
        self.scene = Scene(self._world, window.ui, window.renderer)
        self._stage_began = 0.0  # s on the scene's clock
        self._clock = TickClock(self._world.dt)
        drivers.seat(self._world)
        self._reminder, self._briefing = Reminder(drivers), Briefing(window.ui, drivers)
        self._hud, self._is_retry = Hud(window.ui, par, drivers.label), before is not None
        self._rewound_to = 0.0  # the tick that rewinding has come to
        self.map_box = window.ui.whole
        self._ghost: Ghost | None = self._find_ghost(rival, before._ghost if before else None)
        self._ghost_steps = Stopwatch()
        self._awaits_picture = False  # its first takes long, so it comes before the start
        if not before:
            window.ui.tidy()
        if not before and self._world.registry.mods_with_code():
            window.warmup.foresee()  # or a mod's kernel would first run as plain Python
        self.adopt_world()
        if before:
            self._preloading: Iterator[None] = before._preloading

    def _find_ghost(self, rival: Rival | None, last: Ghost | None) -> Ghost | None:
        window, session, run = self._window, self._session, rival.run if rival else None
        has_room = len(self._world.row_of) <= MOST_ENTITIES
        if not rival and window.settings.show_ghost and has_room and len(self._drivers.people) == 1:
            run = best_run(session.loaded, session.seed)
        if run is None:
            return None
        if last and last.can_show_again(run):
            return last
        return Ghost.of_run(session.loaded, run, window.renderer)

    @property
    def _world(self) -> World:
        return self._session.world

    def adopt_world(self) -> None:
        """When mods are reloaded, the run goes on in another world."""
        self.scene.adopt(self._world)
        definitions = self._world.registry.definitions
        self._window.audio.preload(definitions.sounds.values())
        pictures = self._window.renderer.pictures(definitions.images)
        self._preloading = pictures.preloading(pictures_to_come(self._world))

    @property
    def loaded(self) -> float:
        """The share of the kernels that this level needs."""
        seats = self._world.resource(Seats)
        has_bots = len(seats.people) < len(seats.by_number)
        return self._window.warmup.progress(self._world, has_bots)

    @property
    def _can_start(self) -> bool:
        return self.loaded == 1 and not self._awaits_picture

    @property
    def is_over(self) -> bool:
        return self.stage in ("won", "lost")

    @property
    def question(self) -> Question | None:
        """No tick runs until it is answered."""
        is_open = self.stage in ("ready", "playing")
        return self._drivers.unanswered(self._world) if is_open else None

    @property
    def seconds_in_stage(self) -> float:
        return self.scene.now - self._stage_began

    @property
    def _count(self) -> int:
        return ceil(3 - self.seconds_in_stage / _COUNT)

    def _enter(self, stage: Stage) -> None:
        self.stage, self._stage_began = stage, self.scene.now

    def pause(self) -> None:
        self.wants_to_start = False
        self._enter("paused")

    def resume(self) -> None:
        self._drivers.forget_presses()
        self._enter("playing" if self._world.tick else "ready")

    def start_rewinding(self) -> None:
        """Such a run sets no record, so its ghost and its medal times go."""
        self._rewound_to, self._ghost, self._is_retry = self._world.tick, None, True
        self._hud, self.wants_to_start = Hud(self._window.ui), False
        self._drivers.seat(self._world)  # the bots' plans are for a future that will be gone
        self._enter("rewinding")
        self._rewind(0.0)

    def stop_rewinding(self) -> None:
        """It waits for the player's next press."""
        self._drivers.forget_presses()
        self._hud = Hud(self._window.ui)
        self._enter("ready")

    @property
    def _rewind_pace(self) -> float:
        return min(1 + self.seconds_in_stage, _FASTEST_REWIND)

    def _rewind(self, seconds: float) -> None:
        self._rewound_to -= min(seconds, LONGEST_FRAME) * self._rewind_pace / self._world.dt
        self._session.rewind(max(ceil(self._rewound_to) - 1, 0), _LONGEST_REWIND)
        self.scene.after_jump()

    def advance(self, seconds: float) -> None:
        if self.stage == "paused":
            return
        counted = self._count
        self.scene.now += seconds
        if self.stage == "ready" and self.wants_to_start and self._can_start:
            self._start()
        elif self.stage == "countdown" and self._count != counted:
            self._count_down()
        elif self.stage == "playing" and self._window.warmup.is_strained and self.loaded < 1:
            self.wants_to_start = False
            self._enter("ready")
        elif self.stage == "playing":
            self._play(seconds)
        elif self.stage == "rewinding":
            self._rewind(seconds)

    def _start(self) -> None:
        """Alone, the first press is the start; with others, all need the same warning."""
        seats = self._world.resource(Seats)
        if len(seats.people if self._session.was_rewound else seats.by_number) > 1:
            self._enter("countdown")
        else:
            self.tick()

    def _count_down(self) -> None:
        self._window.audio.cue("menu_move" if self._count > 0 else "checkpoint")
        if self._count <= 0:
            self._drivers.forget_presses()
            self._enter("playing")

    def _play(self, seconds: float) -> None:
        deadline = time.monotonic() + _LONGEST_UPDATE
        for _ in range(self._clock.advance(seconds, self._window.settings.game_speed / 100)):
            if self.is_over or time.monotonic() >= deadline:
                break
            self.tick()

    def tick(self) -> None:
        self.stage = "playing"
        if self.question:
            return
        if self._ghost:
            self._ghost.keep_up(self._world.tick + 1)
        self._session.step(self._drivers.commands(self._world, self.scene.camera))
        self.scene.after_tick()
        self._window.audio.play_events(self._world, self.scene.camera)
        if self._world.status != "playing":
            has_won = self._world.status == "won"
            self._enter("won" if has_won else "lost")
            self._window.audio.cue("win" if has_won else "lose")

    def draw_map(self, between_ticks: bool, with_briefing: bool) -> None:
        is_briefing = with_briefing and self.stage == "ready" and not self._is_retry
        self.map_box = self._briefing.lay_out(self._world, is_briefing)
        self._awaits_picture = not (self._world.tick or self._window.warmup.can_draw(self._world))
        if self._awaits_picture:
            return
        is_moving = between_ticks and self.stage in ("playing", "paused") and not self.question
        share = self._clock.share if is_moving else 1.0
        self.scene.is_calm = self._window.settings.reduced_motion
        ghost = self._ghost.quads(self._world.tick, share) if self._ghost else None
        self.scene.draw(self.map_box, share, beneath=ghost, settled_box=self._window.ui.whole)

    def use_spare_time(self) -> None:
        """On what later frames would otherwise have to do."""
        pace, timeline, ghost = self._window.ui.pace, self._session.timeline, self._ghost
        if self.stage in ("ready", "countdown") and self.seconds_in_stage > 0:
            collect_if_due()
        if self.stage == "playing" and pace.has_time_to_spare():
            self._session.keep_profiles_if_due()
            if timeline:
                timeline.save_if_due()
        for _ in range(_AHEAD if self.stage in ("ready", "countdown") else 0):
            next(self._preloading, None)
        while pace.has_time_to_spare() and next(self._preloading, False) is None:
            pass
        while ghost and ghost.can_run_ahead and self._has_time_for(ghost) and self.loaded == 1:
            self._ghost_steps.run(ghost.step)

    def _has_time_for(self, ghost: Ghost) -> bool:
        """The further ahead it is, the less of a frame it gets."""
        pace, lead = self._window.ui.pace, ghost.tick - self._world.tick
        if self.stage != "playing":
            return pace.has_time_to_spare(_WHILE_IDLE)
        if pace.has_time_for(self._ghost_steps):
            return lead < _AMPLE_LEAD or pace.has_time_to_spare()
        return lead < _LEAST_LEAD and pace.has_time_to_spare(_TO_KEEP_LEAD)

    def draw_interface(self, veil: Callable[[], None] = lambda: None) -> None:
        """`veil` is drawn over the HUD, and under what mods draw on the screen."""
        canvas, world, area = self._window.ui, self._world, self.map_box
        places = self.scene.places
        if self.stage == "rewinding":
            draw_rewinding(canvas, min(self.seconds_in_stage / 0.15, 1), self._rewind_pace)
        foot = Box.around(area.centre[0], area.bottom - 34, 380, 54)
        has_prompt = self.stage == "ready" and (self.loaded < 1 or self._is_retry)
        taken = {"playing": self._reminder.height, "rewinding": LABEL_TOP}.get(self.stage, 0)
        self._hud.draw_live(world, area, places, area.bottom - foot.top if has_prompt else taken)
        veil()
        self.scene.draw_over_hud()
        if self._briefing.is_shown:
            self._briefing.draw(world, can_start=self.loaded == 1 and not self.question)
        if self.stage == "ready" and self.loaded < 1:
            draw_progress(canvas, *foot.centre, self.loaded)
        elif self.stage == "ready" and self._is_retry and not self.question:
            with canvas.posed(opacity=clearance(foot, places)):
                draw_start_prompt(canvas, *foot.centre)
        elif self.stage == "countdown":
            draw_countdown(canvas, self._count, self.seconds_in_stage / _COUNT % 1)
        elif self.stage == "playing":
            self._reminder.draw(canvas, world, self.scene.now)
