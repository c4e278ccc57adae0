"""A run on screen: its clock, its reloading, its questions, its pause and its result."""

from functools import partial

from game.engine.world import World
from game.level.catalogue import marked
from game.level.lineup import seat_tables
from game.loading import LoadedLevel
from game.profile.mod_values import ProfileKeeper
from game.profile.trials import Rival
from game.replay.session import Session
from game.systems.seats import total_score
from game.view.input.drivers import Drivers
from game.view.input.layout import REWIND
from game.view.input.settling import Settling
from game.view.live_run import LiveRun
from game.view.reloader import Reloader
from game.view.screens.settings import SettingsScreen
from game.view.ui import theme
from game.view.ui.choice import ChoiceBox
from game.view.ui.dialog import Dialog
from game.view.ui.inspector import Inspector
from game.view.ui.menu import Item
from game.view.ui.result_card import ResultCard
from game.view.ui.results import is_by_score, par_of
from game.view.window import GameWindow, Screen

_RESULT_DELAY = 0.45  # s in which the last moment can be seen
_CAPTION_EVERY = 0.25  # s
_VEIL = 0.55


class RunScreen(Screen):
    writes_profiles = False
    rival: Rival | None = None  # whose ghost runs in place of the player's own

    def __init__(self, window: GameWindow, loaded: LoadedLevel, seed: int | None = None) -> None:
        super().__init__(window)
        keeper = ProfileKeeper(window.notices.warn, self.writes_profiles)
        self.session, self._drivers = Session(loaded, seed, keeper), Drivers(window)
        self._inspector: Inspector | None = None
        self._reloader = Reloader(self.session, window.notices)
        self._captioned_on: object = None
        self._par = par_of(self.session.loaded)
        self._begin()
        for action, name in self._drivers.bindings.unknown_keys():
            window.notices.warn(f'The action "{action}" names an unknown key "{name}".')
        if moved := self._drivers.bindings.moved_keys():
            window.notices.warn(" ".join([*moved, "Settings can change that."]))

    @property
    def world(self) -> World:
        return self.session.world

    def _begin(self, is_retry: bool = False) -> None:
        before = self.run if is_retry else None
        self.run: LiveRun = LiveRun(
            self.window, self.session, self._drivers, self._par, before, self.rival
        )
        keeps_table = self.session.loaded.source.path.resolve() in marked("title")  # of scores
        if not (self._is_versus or keeps_table):
            self.session.allow_rewinding()
        self._closing: Dialog | None = None
        self._dialog: Dialog | None = None
        self._choice: ChoiceBox | None = None
        self._hands = Settling()

    def restart(self) -> None:
        self.session.restart()
        self._begin(is_retry=True)
        self.window.audio.loop_music_of(self.world)  # a rule may have changed it

    @property
    def _is_versus(self) -> bool:
        source = self.session.loaded.source
        is_contest = self._has_company and source.path.resolve() not in marked("two")
        return is_contest or len(seat_tables(source)) > 1

    def start_rewinding(self) -> None:
        if (timeline := self.session.timeline) and self.run.stage not in ("won", "rewinding"):
            timeline.require_usable()
            self._dialog, self._closing = None, self._dialog if self._shows_dialog else None
            self.window.audio.cue("portal")
            self.run.start_rewinding()

    def on_show(self) -> None:
        self._drivers.rebind(self.world)
        self.window.audio.loop_music_of(self.world)

    def on_leave(self) -> None:
        self.session.keep_profiles()
        self.window.audio.stop_engine()

    def survives(self, error: Exception) -> bool:
        self.world.stop(error)
        if not self.run.is_over:
            self.run.stage = "lost"
        self.window.notices.warn_of_faults(self.world)
        return True

    def update(self, seconds: float) -> None:
        # Once the level has ended, time must pass for its result to appear.
        is_held = self._inspector and self._inspector.is_paused and not self.run.is_over
        if not is_held:
            self.run.advance(seconds)
        self._hands.advance(seconds)
        if self.run.is_over and self._dialog is None:
            self._hands.expect_stray_presses()
            self.show_result()
        self._offer_choice(seconds)
        if self.run.stage == "playing" and not (is_held or self._choice):
            self.window.audio.run_engine(self.world, self._drivers.people[0])
        else:
            self.window.audio.stop_engine()
        self._reload()
        self.window.notices.warn_of_faults(self.world)
        self._update_caption()

    def _update_caption(self) -> None:
        """The system is slow to change a title, and in a crowd the score changes in every tick."""
        stage, name = self._stage_name, self.world.level.settings.name
        occasion = stage, name, self.run, self.canvas.clock.now // _CAPTION_EVERY
        if occasion != self._captioned_on or stage != "playing":
            self._captioned_on = occasion
            self.caption = f"{name} - score {total_score(self.world)} - {stage}"

    def use_spare_time(self) -> None:
        self.run.use_spare_time()
        self._reloader.look_if_due()

    @property
    def _stage_name(self) -> str:
        return "choosing" if self._choice else self.run.stage

    def _offer_choice(self, seconds: float) -> None:
        if (question := self.run.question) is None:
            self._choice = None
        elif self._choice and self._choice.question is question:
            self._choice.advance(seconds)
        else:
            answer = partial(self._answer, question.player)
            self._choice = ChoiceBox(question, answer, self.window.audio, self._has_company)

    def _answer(self, player: int, index: int) -> None:
        self._drivers.answer(player, index)
        self._choice, self.run.wants_to_start = None, self.run.stage == "ready"

    def _reload(self) -> None:
        if self._reloader.poll():
            if self.world.tick:
                self.run.adopt_world()
            else:
                self._begin()
            self.on_show()
        self.standing_warning = self._reloader.warning

    def ways_on(self) -> list[Item]:
        """What the result offers first."""
        again = "Play again" if self.run.stage == "won" else "Try again"
        return [Item(again, self.restart, keys=self._keys("restart"), icon="retry")]

    def ways_out(self) -> list[Item]:
        """What the pause and the result offer last."""
        raise NotImplementedError

    def show_result(self) -> ResultCard:
        items, by_score = self.ways_on() + self.ways_out(), is_by_score(self.session.loaded)
        self._dialog = card = ResultCard(self.world, by_score, items, self.window.audio)
        if self.run.stage == "lost" and self.session.timeline:
            card.prompts = [(self._keys(REWIND), "Hold to rewind")]
        return card

    def _pause(self) -> None:
        window, actions = self.window, self.world.registry.actions
        items = [
            Item("Resume", self._resume, keys=self._keys("pause"), icon="play"),
            Item("Restart", self.restart, keys=self._keys("restart"), icon="retry"),
            Item("Settings", lambda: window.push(SettingsScreen(window, actions)), icon="gear"),
            *self.ways_out(),
        ]
        self._dialog = Dialog(
            "Paused", theme.TEXT, [self.world.level.settings.hint], items, window.audio
        )
        self.run.pause()
        if self._has_company:  # the others did not ask for it, and are still playing
            self._hands.expect_stray_presses()

    @property
    def _has_company(self) -> bool:
        return len(self._drivers.people) > 1

    def _resume(self) -> None:
        self._dialog, self._closing = None, self._dialog
        self.run.resume()

    def _keys(self, action: str) -> list[str]:
        return self._drivers.bindings.labels(action, on_pad=self.window.was_pad_last)[:1]

    @property
    def _shows_dialog(self) -> bool:
        is_due = self.run.stage == "paused" or self.run.seconds_in_stage > _RESULT_DELAY
        return self._dialog is not None and is_due

    def draw(self) -> None:
        canvas, inspector = self.canvas, self._inspector
        result = self._dialog if self._shows_dialog and self.run.is_over else None
        try:
            self.run.draw_map(between_ticks=not inspector, with_briefing=not inspector)
            if inspector:
                inspector.draw(canvas, self.world, self.run.scene.camera)
            if result:  # a mod's table of scores belongs with it, and is not dimmed
                self.run.draw_interface(partial(result.draw_veil, canvas, _VEIL))
            else:
                self.run.draw_interface()
            self.foot = canvas.height - self.run.map_box.bottom
            if self._choice:
                self._choice.draw(canvas, _VEIL)
        finally:  # a level that cannot be drawn must still show the way out
            is_under_a_prompt = self in self.window.screens[:-1]
            if self._dialog and self._shows_dialog and not is_under_a_prompt:
                self._dialog.draw(canvas, 0.0 if result else _VEIL)
            elif self._closing:
                self._closing.draw_closing(canvas, _VEIL)
