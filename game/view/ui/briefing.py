"""The strip that gives a level's name, hint and keys until the first press, and other prompts."""

from functools import partial
from math import inf, sin

from game.components import Compass, Drive, Rudder, Throttle, Walk
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.registry import BUILT_IN
from game.engine.traits import HasSpecial
from game.engine.world import World
from game.pieces.guns import Gun
from game.systems.seats import body_of
from game.view.input.drivers import Drivers
from game.view.input.layout import form_action
from game.view.render.cues import draw_badge
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.form_strip import forms_of
from game.view.ui.motion import Glide, ease_out, overshoot
from game.view.ui.prompts import Prompt, draw_prompts, prompts_width
from game.view.ui.widgets import draw_button

Row = tuple[int | None, list[Prompt]]  # with the player whose badge leads it
_DIRECTIONS = ("up", "left", "down", "right")
_USES: dict[type, list[tuple[tuple[str, ...], str]]] = {
    Walk: [(_DIRECTIONS, "move")],
    Compass: [(_DIRECTIONS, "steer")],
    Drive: [(_DIRECTIONS, "drive")],
    Rudder: [(("left", "right"), "turn")],
    Throttle: [(("up",), "accelerate"), (("down",), "brake"), (("left", "right"), "turn")],
    Gun: [(("fire",), "fire")],
}
_ROW, _LINE, _BADGE, _GAP = 34, 23, 32, 30  # canvas units
_WIDEST, _MARGIN, _START = 1400, 24, 164
_REMINDER_FOOT, _REMINDER_ROW = 72, 48  # canvas units; a boss's bar lies below
_NOTE_EVERY = 0.1  # s
_REMINDER = 4.0  # s that a new body's keys are shown


def prompts_of(world: World, drivers: Drivers, player: int) -> list[Prompt]:
    """How to work the body that a player has now."""
    body, registry = body_of(world, player) or 0, world.registry
    uses = [use for kind, some in _USES.items() if world.has(body, kind) for use in some]
    uses += [((BUILT_IN_SPECIAL,), each.name) for each in world.traits_of(body, HasSpecial)]
    if (forms := forms_of(world, player)) and len(forms.prefabs) > 1:
        count = min(len(forms.prefabs), drivers.bindings.forms)
        uses.append((tuple(map(form_action, range(1, count + 1))), "change form"))
    added = [name for name in registry.actions if registry.owners["action", name] != BUILT_IN]
    return _labelled(uses + [((name,), name.replace("_", " ")) for name in added], drivers, player)


def _labelled(
    uses: list[tuple[tuple[str, ...], str]], drivers: Drivers, player: int
) -> list[Prompt]:
    on_pad = drivers.uses_pad(player)
    return [
        ([drivers.bindings.label(each, player, on_pad) for each in actions], does)
        for actions, does in uses
    ]


def _rows(canvas: Canvas, world: World, drivers: Drivers, width: float) -> list[list[Row]]:
    """Each person's keys, in lines that fit a width."""
    parts: list[Row] = []
    for number in drivers.people:
        badge = number if len(drivers.people) > 1 else None
        parts.append((badge, []))
        for prompt in prompts_of(world, drivers, number):
            if _row_width(canvas, (badge, [*parts[-1][1], prompt])) > width:
                parts.append((badge, []))
            parts[-1][1].append(prompt)
    lines: list[list[Row]] = []
    for part in parts:
        if not lines or _line_width(canvas, [*lines[-1], part]) > width:
            lines.append([])
        lines[-1].append(part)
    return lines


class Briefing:
    """It slides in at the foot of the window, and the map makes room for it."""

    def __init__(self, canvas: Canvas, drivers: Drivers) -> None:
        self._canvas, self._drivers = canvas, drivers
        self._shown = Glide(11)
        self._hint: list[str] = []
        self._keys: list[list[Row]] = []
        self._strip = Box(0, 0, 0, 0)
        self._has_keys_beside_name = False

    def lay_out(self, world: World, is_wanted: bool) -> Box:
        """Gives the room that is left for the map."""
        canvas, settings = self._canvas, world.level.settings
        share = self._shown.follow(is_wanted, canvas.clock)
        if share and (is_wanted or self._strip.width != canvas.width):
            width = min(canvas.width, _WIDEST) - 2 * _MARGIN - _START - _GAP
            self._hint = canvas.wrap(settings.hint, width, 18)[:3] if settings.hint else []
            self._keys = _rows(canvas, world, self._drivers, width)
            name = canvas.measure(settings.name, 28, bold=True)
            beside = width - _line_width(canvas, self._keys[0]) - _GAP
            self._has_keys_beside_name = len(self._keys) == 1 and name < beside
            below = 0 if self._has_keys_beside_name else len(self._keys)
            self._strip = Box(0, 0, canvas.width, 56 + _LINE * len(self._hint) + _ROW * below)
        self._strip = Box(0, canvas.height - self._strip.height * share, *self._strip[2:])
        return Box(0, 0, canvas.width, self._strip.top)

    @property
    def is_shown(self) -> bool:
        return self._strip.top < self._canvas.height

    def draw(self, world: World, can_start: bool) -> None:
        canvas, strip = self._canvas, self._strip
        inner = Box.around(*strip.centre, min(strip.width, _WIDEST) - 2 * _MARGIN, strip.height)
        canvas.panel(strip.inset(-1), theme.mixed(theme.PANEL, theme.GROUND, 0.3), 0, shade=0.35)
        canvas.panel(strip._replace(height=3).moved(0, -1), theme.AMBER, 0)
        if can_start:
            draw_start_prompt(canvas, inner.right - _START / 2, inner.centre[1])
        name, y, room = world.level.settings.name, strip.top + 29, inner.width - _START - _GAP
        width = canvas.text(
            name, inner.left, y, 28, theme.AMBER, bold=True, within=room, edged=True
        )
        for number, line in enumerate(self._hint):
            canvas.text(line, inner.left, y + 30 + _LINE * number, 18)
        x, y = inner.left + width + _GAP, y + 1
        if not self._has_keys_beside_name:
            x, y = inner.left, y + 35 + _LINE * len(self._hint)
        for number, keys in enumerate(self._keys):
            _draw_line(canvas, keys, x, y + _ROW * number)


def draw_start_prompt(canvas: Canvas, x: float, y: float) -> None:
    with canvas.posed(zoom=1 + 0.025 * sin(canvas.clock.idle * 5), about=(x, y)):
        draw_button(canvas, Box.around(x, y - 2, _START, 34))
        canvas.text("Move to start", x, y - 2, 20, theme.BACKGROUND, align="centre", bold=True)


class Reminder:
    """The keys of bodies that are new, at the foot of the window."""

    def __init__(self, drivers: Drivers) -> None:
        self._drivers = drivers
        self._prompts: dict[int, tuple[list[Prompt], float]] = {}  # by player, and since when
        self._known: dict[int, set[tuple[object, ...]]] = {}  # by player, as `_uses_in` gives
        self._noted_at = -inf
        self.height = 0.0  # canvas units at the foot that it took when it was last drawn

    def draw(self, canvas: Canvas, world: World, now: float) -> None:
        if abs(now - self._noted_at) >= _NOTE_EVERY:
            self._noted_at = now
            self._note_new_bodies(world, now)
        needs_badges = len(self._drivers.people) > 1
        recent = [
            (n, keys, now - at) for n, (keys, at) in self._prompts.items() if now - at < _REMINDER
        ]
        self.height = _REMINDER_FOOT + _REMINDER_ROW * len(recent) if recent else 0.0
        for place, (number, prompts, age) in enumerate(recent):
            row = number if needs_badges else None, prompts
            with canvas.posed(opacity=min(age, _REMINDER - age) * 5):
                key = "reminder", repr(row), place, canvas.whole
                canvas.remembered(key, partial(_draw_reminder, canvas, row, place))

    def _note_new_bodies(self, world: World, now: float) -> None:
        for number in self._drivers.people:
            prompts = prompts_of(world, self._drivers, number)
            before, _ = self._prompts.setdefault(number, (prompts, -_REMINDER))
            uses, known = _uses_in(prompts), self._known.setdefault(number, set())
            # One who changes form at will is told of each only once.
            is_known = uses in known and forms_of(world, number) is not None
            known.add(uses)
            if prompts and uses != _uses_in(before) and not is_known:
                self._prompts[number] = prompts, now


def _draw_reminder(canvas: Canvas, row: Row, place: int) -> None:
    width = _row_width(canvas, row) + 32
    above = _REMINDER_FOOT + _REMINDER_ROW * (place + 0.5)
    box = Box.around(canvas.width / 2, canvas.height - above, width, 42)
    canvas.panel(box, theme.GLASS, 21)
    _draw_line(canvas, [row], box.left + 16, box.centre[1])


def _uses_in(prompts: list[Prompt]) -> tuple[object, ...]:
    return tuple((len(keys), does) for keys, does in prompts)


def draw_countdown(canvas: Canvas, count: int, share: float) -> None:
    """`share` is how much of this number's time has passed."""
    centre, text = canvas.whole.centre, str(count)
    arrival, leaving = (1.0, 0.0) if canvas.clock.is_calm else (min(share * 3, 1), share**4)
    zoom = 0.4 + 0.6 * overshoot(arrival) + leaving * 0.2
    colour = (theme.GREEN, theme.AMBER, theme.RED)[count - 1]
    with canvas.posed(opacity=ease_out(arrival) - leaving, zoom=zoom, about=centre):
        canvas.text(text, *centre, 130, colour, align="centre", bold=True, edged=True)


def _row_width(canvas: Canvas, row: Row) -> float:
    return prompts_width(canvas, row[1]) + _BADGE * bool(row[0])


def _line_width(canvas: Canvas, line: list[Row]) -> float:
    return sum(_row_width(canvas, row) + _GAP for row in line) - _GAP


def _draw_line(canvas: Canvas, line: list[Row], x: float, y: float) -> None:
    for row in line:
        if row[0]:
            draw_badge(canvas, x + 11, y, row[0])
        draw_prompts(canvas, row[1], x + _BADGE * bool(row[0]), y)
        x += _row_width(canvas, row) + _GAP
