"""A cup: rounds in one arena after another, and the tally between them."""

from collections.abc import Callable
from math import sin
from pathlib import Path

from game.level.catalogue import entry_of
from game.loading import LoadedLevel
from game.profile.cups import Cup
from game.systems.seats import Seats
from game.view.render.cues import draw_badge
from game.view.screens.listing import ListScreen
from game.view.screens.play import PlayScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import ROW, Item
from game.view.ui.motion import overshoot
from game.view.ui.result_card import ResultCard, draw_confetti
from game.view.ui.widgets import draw_card
from game.view.window import GameWindow

_WIDTH, _SEAT = 720, 78  # canvas units


class TallyScreen(ListScreen):
    def __init__(self, window: GameWindow, cup: Cup, load: Callable[[Path], LoadedLevel]) -> None:
        """`load` gives an arena with the cup's line-up."""
        self._cup, self._load = cup, load
        super().__init__(window)

    def on_show(self) -> None:
        super().on_show()
        cup = self._cup
        heading = f"Round {len(cup.winners) + 1} of {cup.rounds}"
        heading = "A deciding round" if len(cup.winners) >= cup.rounds else heading
        self.caption = f"Player {cup.winner} wins the cup!" if cup.winner else heading
        self.window.audio.cue("win" if cup.winner else "checkpoint")
        self.refresh()
        self.menu.index = 0

    def items(self) -> list[Item]:
        leave = Item("Leave the cup", self.window.pop, icon="back")
        if self._cup.winner:
            return [Item("Another cup", self._start_again, icon="retry"), leave]
        return [Item("Play", self.play_round, entry_of(self._cup.arena).name, icon="play"), leave]

    def back(self) -> None:
        """Leaving loses the tally, so it takes a second, deliberate press."""
        self.menu.move(1)

    def _start_again(self) -> None:
        self._cup.winners.clear()
        self.on_show()

    def play_round(self) -> None:
        self.window.push(RoundScreen(self.window, self._load(self._cup.arena), self._cup))

    def draw(self) -> None:
        canvas, cup = self.canvas, self._cup
        colour = theme.PLAYERS[cup.winner - 1] if cup.winner else theme.AMBER
        canvas.snakeskin(theme.deepened(colour) if cup.winner else theme.GROUND)
        x, y = canvas.whole.centre
        card = Box.around(x, y - 10, _WIDTH, _SEAT * len(cup.players) + 24)
        if cup.winner:
            glory = Box.around(x, card.top - 130, 900, 900)
            canvas.rays(glory, theme.faded(colour, 0.5), canvas.clock.idle * 9)
        if cup.winner and (burst := canvas.clock.idle / 2.5 % 1) > 0:
            draw_confetti(canvas, x, card.top - 130, burst)
        sway = 6 * sin(canvas.clock.idle * 3) * bool(cup.winner)
        canvas.icon("ui/trophy", x, card.top - 130, 76, colour, sway)
        canvas.text(
            self.caption, x, card.top - 50, 48, colour, align="centre", bold=True, edged=True
        )
        draw_card(canvas, card)
        for place, number in enumerate(sorted(cup.players, key=lambda each: -cup.wins_of(each))):
            self._draw_row(
                number, Box(card.left + 24, card.top + 12 + _SEAT * place, _WIDTH - 48, _SEAT)
            )
        self.menu.draw(canvas, Box(x - 220, card.bottom + 28, 440, 2 * ROW), since=self.shown_at)

    def _draw_row(self, number: int, row: Box) -> None:
        canvas, cup, y = self.canvas, self._cup, row.centre[1]
        colour, wins = theme.PLAYERS[number - 1], cup.wins_of(number)
        draw_badge(canvas, row.left + 16, y, number)
        canvas.text(f"Player {number}", row.left + 44, y - 10, 26, colour, bold=True)
        canvas.text(cup.players[number], row.left + 44, y + 18, 16, theme.MUTED)
        canvas.text(str(wins), row.right - 8, y, 40, align="right", bold=True)
        for win in range(wins):
            is_new, x = win == wins - 1 and cup.winners[-1] == number, row.left + 240 + 52 * win
            landing = canvas.clock.share(self.shown_at, 0.4, after=0.3) if is_new else 1.0
            with canvas.posed(zoom=overshoot(landing), about=(x, y), opacity=landing * 3):
                canvas.icon("ui/trophy", x, y, 42, colour)


class RoundScreen(PlayScreen):
    """Once a round has ended it counts, and cannot be played again."""

    def __init__(self, window: GameWindow, loaded: LoadedLevel, cup: Cup) -> None:
        self._cup, self._round = cup, len(cup.winners)
        super().__init__(window, loaded, seed=None)

    def show_result(self) -> ResultCard:
        self._cup.winners[self._round :] = [self.world.resource(Seats).winner]
        return super().show_result()

    def restart(self) -> None:
        if not self.run.is_over:
            super().restart()

    def ways_on(self) -> list[Item]:
        return []

    def ways_out(self) -> list[Item]:
        return [Item("The tally", self.window.pop, icon="trophy")]
