"""After the last boss: the four bodies on parade, the player's totals, and the credits."""

from math import atan2, cos, degrees, pi, sin

from game.level.catalogue import Entry, marked
from game.profile.medals import Medal
from game.profile.standings import Totals
from game.util.folders import ASSETS
from game.view.library.library import library_of
from game.view.screens.backdrop import Backdrop
from game.view.screens.listing import ListScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item
from game.view.ui.motion import ease_out, overshoot
from game.view.ui.portraits import BODIES, draw_portrait
from game.view.ui.prompts import BACK
from game.view.ui.result_card import draw_confetti
from game.view.ui.widgets import clock_text, draw_card
from game.view.window import GameWindow

_CREDITS = (
    ("Starring", "A snake, a car, a walker and a gunship"),
    ("Played by", "You"),
    ("Written in", "Python, on esper"),
    ("Drawn with", "arcade, pyglet and Pillow"),
    ("Made quick by", "NumPy and Numba"),
    ("Heard through", "miniaudio"),
    ("Lettered in", "Fredoka"),
    ("Make the next level", "The editor is on the title menu"),
)
_CREDIT, _ROW = 3.2, 46  # s that each is shown, and canvas units


class EndingScreen(ListScreen):
    caption = "The end"

    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self._library, self._backdrop = library_of(window), Backdrop(window, marked("boss"))
        self._folder = marked("boss")[-1].parent

    def items(self) -> list[Item]:
        return [Item("Go on", self.back)]

    def on_show(self) -> None:
        self.window.audio.loop(ASSETS / "music" / "garden.ogg")
        self._library.refresh()

    @property
    def _campaign(self) -> list[Entry]:
        return [each for each in self._library.entries if each.path.parent == self._folder]

    def update(self, seconds: float) -> None:
        self._backdrop.update(seconds)
        self._library.update(self._campaign)

    def _facts(self) -> list[tuple[str, str, str]]:
        totals = Totals.of(self._library.summary(each) for each in self._campaign)
        won = sum(map(bool, totals.medals))
        return [
            ("ui/flag", "Levels won", f"{won} / {len(totals.medals)}"),
            *(
                (f"ui/medal_{each.name.lower()}", each.name.title(), str(totals.medals.count(each)))
                for each in (Medal.GOLD, Medal.SILVER, Medal.BRONZE)
            ),
            ("secret", "Secrets found", f"{totals.secrets_found} / {totals.secrets}"),
            ("ui/clock", "Best times together", clock_text(totals.seconds)),
        ]

    def draw(self) -> None:
        canvas, clock = self.canvas, self.canvas.clock
        x, top = canvas.width / 2, canvas.height / 2 - 360
        self._backdrop.draw(canvas.whole)
        canvas.panel(canvas.whole, theme.faded(theme.INK, 0.55), 0)
        canvas.rays(
            Box.around(x, top + 92, 900, 900), theme.faded(theme.AMBER, 0.4), clock.idle * 7
        )
        if (burst := clock.idle / 2.5 % 1) > 0:
            draw_confetti(canvas, x, top + 92, burst)
        landing = clock.share(self.shown_at, 0.6)
        with canvas.posed(zoom=0.4 + 0.6 * overshoot(landing), about=(x, top + 92)):
            canvas.text(
                "The end", x, top + 84, 92, theme.AMBER, align="centre", bold=True, edged=True
            )
        thanks = "Every skin is shed. Thank you for playing."
        canvas.text(thanks, x, top + 158, 24, align="centre", edged=True)
        card = Box.around(x, top + 388, 440, 6 * _ROW + 28)
        self._draw_parade(card)
        self._draw_totals(card)
        self._draw_credit(x, top + 640)
        self._hint_bar.draw(canvas, (BACK,), self.window.was_pad_last, canvas.width - 32)

    def _draw_totals(self, card: Box) -> None:
        canvas = self.canvas
        draw_card(canvas, card)
        for row, (icon, label, value) in enumerate(self._facts()):
            arrival = ease_out(canvas.clock.share(self.shown_at, 0.3, after=0.6 + 0.25 * row))
            y = card.top + 14 + _ROW * (row + 0.5)
            with canvas.posed(dy=14 * (1 - arrival), opacity=arrival):
                canvas.icon(icon, card.left + 42, y, 32)
                canvas.text(label, card.left + 72, y, 22)
                canvas.text(value, card.right - 28, y, 24, align="right", bold=True)

    def _draw_parade(self, card: Box) -> None:
        """They lap the totals, each with a tail of its own colour."""
        canvas, (x, y) = self.canvas, card.centre
        across, down = card.width / 2 + 200, card.height / 2 + 30
        for seat, body in enumerate(BODIES.values()):
            turn = canvas.clock.idle * 0.7 + (seat + 0.5) * pi / 2
            for bead in range(12, 0, -1):
                back, side = turn - 0.05 - 0.045 * bead, 26 - 1.7 * bead
                place = Box.around(x + across * cos(back), y + down * sin(back), side, side)
                canvas.panel(place, theme.faded(theme.PLAYERS[seat], 1 - bead / 14), side)
            heading = degrees(atan2(down * cos(turn), -across * sin(turn)))
            draw_portrait(canvas, body, seat, x + across * cos(turn), y + down * sin(turn), heading)

    def _draw_credit(self, x: float, y: float) -> None:
        canvas = self.canvas
        number, share = divmod((canvas.clock.now - self.shown_at) / _CREDIT, 1)
        role, name = _CREDITS[int(number) % len(_CREDITS)]
        with canvas.posed(opacity=1 if canvas.clock.is_calm else min(share, 1 - share) * 8):
            canvas.text(role, x, y, 18, theme.AMBER, align="centre", edged=True)
            canvas.text(name, x, y + 32, 28, align="centre", bold=True, edged=True)
