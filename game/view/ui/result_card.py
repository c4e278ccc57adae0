"""The end of a level: a medal that lands, a winner, or why it was lost."""

from math import cos, sin

from game.engine.world import World
from game.profile.medals import Medal
from game.systems.seats import Seats, total_score
from game.view.audio.player import Audio
from game.view.render.cues import draw_badge
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.dialog import Dialog
from game.view.ui.menu import ROW, Item
from game.view.ui.motion import ease_out
from game.view.ui.prompts import Prompt, draw_prompts, prompts_width
from game.view.ui.results import Award
from game.view.ui.widgets import clock_text, draw_card

_WIDTH, _MENU, _FACT = 780, 300, 42  # canvas units
_FALLS_AT, _FALL, _BURST = 0.2, 0.3, 1.8  # s
_CONFETTI = 70
_GOLDEN_ANGLE = 2.39996  # radians; it scatters things evenly
Fact = tuple[str, theme.Colour, str, str]  # an icon, its colour, a label and a value


class ResultCard(Dialog):
    def __init__(self, world: World, is_by_score: bool, items: list[Item], audio: Audio) -> None:
        seats = world.resource(Seats)
        self._winner = seats.winner if len(seats.people) > 1 else 0
        self._has_won = world.status == "won" or bool(self._winner)
        title, colour = ("You won!", theme.AMBER) if self._has_won else ("Game over", theme.RED)
        if self._winner:
            title, colour = f"Player {self._winner} wins!", theme.PLAYERS[self._winner - 1]
        super().__init__(title, colour, [] if self._has_won else [world.reason], items, audio)
        self.award, self._audio, self._has_landed = Award(), audio, False
        self._time, self._score = clock_text(world.time), total_score(world)
        self._is_by_score = is_by_score
        self.prompts: list[Prompt] = []  # under the card
        self._scores = {n: seat.score for n, seat in seats.by_number.items() if self._winner}
        self._goals = [each.text for each in world.standings().values() if not each.met]

    def _facts(self) -> list[Fact]:
        award = self.award
        facts: list[Fact] = []
        if not self._has_won:
            facts += [("flag", theme.MUTED, goal, "") for goal in self._goals[:2]]
        if self._is_by_score or not self._has_won:
            facts.append(("clock", theme.MUTED, "Time", self._time))
        if self._score and not (self._is_by_score and self._has_won):
            facts.append(("star", theme.AMBER, "Score", str(self._score)))
        if award.rival:
            is_ahead = award.from_rival.startswith("+" if self._is_by_score else "−")
            colour = theme.GREEN if is_ahead else theme.MUTED
            facts.append(("ghost", colour, f"Against {award.rival}", award.from_rival))
        if award.secrets_found or (award.secrets and self._has_won):
            label = "Secret found!" if award.secrets_found else "A secret is still hidden"
            count = f"{award.secrets_found} / {award.secrets}" * (award.secrets > 1)
            facts.append(("star", theme.PINK if award.secrets_found else theme.MUTED, label, count))
        if award.is_best:
            facts.append(("trophy", theme.GREEN, "A new best!", award.from_best))
        elif award.from_best:
            facts.append(("trophy", theme.MUTED, "From your best", award.from_best))
        if award.next_takes:
            name = Medal(award.medal + 1).name.lower()
            label = f"{name.title()} takes {award.next_takes}"
            facts.append((f"medal_{name}", theme.WHITE, label, award.from_next))
        return facts + [("eye", theme.MUTED, award.note, "")] * bool(award.note)

    def _draw_card(self, canvas: Canvas, opened_at: float) -> None:
        facts, left_width = self._facts(), _WIDTH - _MENU - 84
        why = [part for line in self.lines if line for part in canvas.wrap(line, _WIDTH - 60, 23)]
        why = why[:4]
        head = 150 if self._has_won else 96 + 30 * len(why)
        rows = len(self._scores) or len(facts)
        body = max(_FACT * rows + 68 * self._has_won, ROW * len(self.menu.items))
        x, y = canvas.whole.centre
        box = Box.around(x, y + 62 * self._has_won, _WIDTH, head + body + 22)
        if self._has_won:
            self._draw_glory(canvas, x, box.top - 20, opened_at)
        draw_card(canvas, box)
        y = box.top + (104 if self._has_won else 48)
        title = f"{self.award.medal.name.title()} medal!" if self.award.medal else self.title
        canvas.text(title, x, y, 48, self._colour, align="centre", bold=True, edged=True)
        for number, line in enumerate(why):
            canvas.text(line, x, y + 48 + 30 * number, 23, align="centre")
        column = Box(box.left + 28, box.top + head, left_width, body - 4)
        canvas.panel(column, theme.faded(theme.INK, 0.45), 16)
        self._draw_facts(canvas, column, facts, opened_at)
        self.menu.draw(canvas, Box(box.right - _MENU - 28, column.top + 2, _MENU, body))
        if self.prompts:
            width = prompts_width(canvas, self.prompts)
            canvas.panel(Box.around(x, box.bottom + 38, width + 36, 44), theme.GLASS, 22)
            draw_prompts(canvas, self.prompts, x - width / 2, box.bottom + 38)
        if self._has_won:
            self._draw_prize(canvas, x, box.top - 20, opened_at)

    def _draw_facts(self, canvas: Canvas, column: Box, facts: list[Fact], opened_at: float) -> None:
        rows = len(self._scores) or len(facts)
        y = column.centre[1] - (_FACT * rows + 64 * self._has_won) / 2 + _FACT / 2
        left, right = column.left + 30, column.right - 20
        if self._has_won:
            is_points = self._is_by_score and not self._winner
            figure = f"{self._score} points" if is_points else self._time
            canvas.text(figure, column.centre[0], y + 10, 54, align="centre", bold=True)
            y += 64
        for number in sorted(self._scores, key=lambda n: (n != self._winner, -self._scores[n])):
            draw_badge(canvas, left, y, number)
            canvas.text(f"Player {number}", left + 24, y, 20)
            canvas.text(str(self._scores[number]), right, y, 21, align="right", bold=True)
            y += _FACT
        for place, (icon, colour, label, value) in enumerate([] if self._scores else facts):
            wait = (_FALLS_AT + _FALL + 0.12 * place) * self._has_won
            arrival = ease_out(canvas.clock.share(opened_at, 0.25, after=wait))
            ink = theme.GREEN if colour == theme.GREEN else theme.TEXT
            with canvas.posed(dy=12 * (1 - arrival), opacity=arrival):
                canvas.icon(f"ui/{icon}", left, y, 24, colour)
                room = (
                    right
                    - left
                    - 34
                    - canvas.text(value, right, y, 21, ink, align="right", bold=True)
                )
                canvas.text(label, left + 24, y, 20, ink, within=room)
            y += _FACT

    def _draw_glory(self, canvas: Canvas, x: float, y: float, opened_at: float) -> None:
        share = ease_out(canvas.clock.share(opened_at, 0.6, after=_FALLS_AT + _FALL))
        colour = theme.MEDALS[self.award.medal] if self.award.medal else self._colour
        side = 900 * share
        canvas.rays(Box.around(x, y, side, side), theme.faded(colour, 0.6), canvas.clock.idle * 9)
        canvas.shadow(Box.around(x, y, 200, 200), theme.faded(colour, 0.7 * share), 100, 70)
        if 0 < (burst := canvas.clock.share(opened_at, _BURST, after=_FALLS_AT + _FALL)) < 1:
            draw_confetti(canvas, x, y, burst)

    def _draw_prize(self, canvas: Canvas, x: float, y: float, opened_at: float) -> None:
        clock, medal = canvas.clock, self.award.medal
        fall = clock.share(opened_at, _FALL, after=_FALLS_AT)
        burst = clock.share(opened_at, _BURST, after=_FALLS_AT + _FALL)
        if fall == 1 and not self._has_landed:
            self._has_landed = True
            self._audio.cue("bonus")
        squash = sin(burst * 40) * max(1 - burst * 5, 0) * 0.14
        with canvas.posed(opacity=fall * 2, zoom=3 - 2 * fall**2 - squash, about=(x, y)):
            if medal:
                canvas.icon(f"ui/medal_{medal.name.lower()}", x, y, 184, angle=-50 * (1 - fall))
            else:
                disc = Box.around(x, y, 164, 164)
                canvas.panel(disc.inset(-6), theme.INK, 99)
                canvas.panel(disc, self._colour, 99, shade=0.3)
                canvas.icon("ui/trophy", x, y + 4, 104, theme.BACKGROUND)


def draw_confetti(canvas: Canvas, x: float, y: float, share: float) -> None:
    for number in range(_CONFETTI):
        heading, pace = number * _GOLDEN_ANGLE, number * 0.754877 % 1
        reach = 70 + (100 + 560 * pace) * ease_out(min(share * 1.6, 1))
        place = x + reach * cos(heading), y + reach * sin(heading) * 0.55 + 330 * share**2
        colour = theme.faded(theme.WORLDS[number % len(theme.WORLDS)], min(4 - 4 * share, 1))
        scrap = Box.around(*place, 14, 3 + 6 * abs(sin(number + share * 14)))
        canvas.panel(scrap, colour, 2, angle=number * 47 + share * 700 * (pace - 0.5))
