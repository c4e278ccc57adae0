"""The card that gives a level's goal and keys until the first press, and other prompts."""

from game.components import Compass, Rudder, Throttle, Walk
from game.engine.registry import BUILT_IN
from game.engine.world import World
from game.pieces.guns import Gun
from game.pieces.players import body_of
from game.view.input.drivers import Drivers
from game.view.input.layout import WINDOW_ACTIONS
from game.view.render.cues import draw_badge
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

Prompt = tuple[list[str], str]  # the labels of some keys, and what they do
Row = tuple[int | None, list[Prompt]]  # with the player whose badge leads it
_DIRECTIONS = ("up", "left", "down", "right")
_USES: dict[type, list[tuple[tuple[str, ...], str]]] = {
    Walk: [(_DIRECTIONS, "move")],
    Compass: [(_DIRECTIONS, "steer")],
    Rudder: [(("left", "right"), "turn")],
    Throttle: [(("up",), "accelerate"), (("down",), "brake"), (("left", "right"), "turn")],
    Gun: [(("fire",), "fire")],
}
_WIDTH, _KEY_SIZE, _ROW, _BADGE = 880, 16, 38, 34
_REMINDER = 4.0  # s that a new body's keys are shown


def prompts_of(world: World, drivers: Drivers, player: int) -> list[Prompt]:
    """How to work the body that a player has now."""
    body, registry = body_of(world, player) or 0, world.registry
    uses = [use for kind, some in _USES.items() if world.has(body, kind) for use in some]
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


def _rows(canvas: Canvas, world: World, drivers: Drivers) -> list[Row]:
    first = drivers.people[0]
    general = _labelled([((name,), name) for name in WINDOW_ACTIONS], drivers, first)
    wanted: list[Row] = [(None, prompts_of(world, drivers, first) + general)]
    if len(drivers.people) > 1:
        wanted = [(number, prompts_of(world, drivers, number)) for number in drivers.people]
        wanted.append((None, general))
    rows: list[Row] = []
    for number, prompts in wanted:
        rows.append((number, []))
        for prompt in prompts:
            if _row_width(canvas, (number, [*rows[-1][1], prompt])) > _WIDTH - 20:
                rows.append((number, []))
            rows[-1][1].append(prompt)
    return rows


def draw_briefing(
    canvas: Canvas, world: World, drivers: Drivers, player_y: float, loaded: float | None
) -> None:
    """It keeps clear of the player at `player_y`. `loaded` is the kernels' progress, if loading."""
    settings, centre = world.level.settings, canvas.width / 2
    hint = canvas.wrap(settings.hint, _WIDTH - 60, 18)[:4] if settings.hint else []
    rows = _rows(canvas, world, drivers)
    height = 146 + 24 * len(hint) + _ROW * len(rows)
    top = 96 if player_y > canvas.height * 0.55 else canvas.height - height - 28
    if len(drivers.people) > 1:
        top = (canvas.height - height) / 2
    canvas.panel(Box(centre - _WIDTH / 2, top, _WIDTH, height), radius=16)
    canvas.text(settings.name, centre, top + 34, 30, align="centre", bold=True, within=_WIDTH - 40)
    goal = "   ·   ".join(each.text for each in world.standings().values()) or "Free play"
    canvas.text(
        goal, centre, top + 72, 21, theme.AMBER, align="centre", bold=True, within=_WIDTH - 40
    )
    y = top + 102.0
    for line in hint:
        canvas.text(line, centre, y, 18, theme.MUTED, align="centre")
        y += 24
    for row in rows:
        _draw_row(canvas, row, y + 10)
        y += _ROW
    if loaded is None:
        canvas.text("Press a key to start", centre, y + 16, 18, theme.GREEN, align="centre")
    else:
        draw_progress(canvas, centre, y + 12, loaded)


class Reminder:
    """The keys of bodies that are new, at the foot of the window."""

    def __init__(self, drivers: Drivers) -> None:
        self._drivers = drivers
        self._prompts: dict[int, tuple[list[Prompt], float]] = {}  # by player, and since when

    def draw(self, canvas: Canvas, world: World, now: float) -> None:
        self._note_new_bodies(world, now)
        needs_badges = len(self._drivers.people) > 1
        rows: list[Row] = [
            (number if needs_badges else None, prompts)
            for number, (prompts, since) in self._prompts.items()
            if now - since < _REMINDER
        ]
        for place, row in enumerate(rows):
            width, y = _row_width(canvas, row) + 10, canvas.height - 44 - 48 * place
            canvas.panel(Box((canvas.width - width) / 2, y - 22, width, 44))
            _draw_row(canvas, row, y)

    def _note_new_bodies(self, world: World, now: float) -> None:
        for number in self._drivers.people:
            prompts = prompts_of(world, self._drivers, number)
            before, _ = self._prompts.setdefault(number, (prompts, -_REMINDER))
            if prompts and [does for _, does in prompts] != [does for _, does in before]:
                self._prompts[number] = prompts, now


def draw_countdown(canvas: Canvas, count: int) -> None:
    x, y = canvas.whole.centre
    canvas.panel(Box(x - 70, y - 70, 140, 140), radius=70)
    canvas.text(str(count), x, y, 90, theme.AMBER, align="centre", bold=True)


def draw_progress(canvas: Canvas, centre: float, y: float, share: float) -> None:
    text = "Preparing the engine (slow only the first time)"
    canvas.text(text, centre, y, 16, theme.MUTED, align="centre")
    canvas.panel(Box(centre - 170, y + 14, 340, 6), theme.RAISED)
    canvas.panel(Box(centre - 170, y + 14, 20 + 320 * share, 6), theme.GREEN)


def _cap_width(canvas: Canvas, label: str) -> float:
    return max(canvas.measure(label, _KEY_SIZE, bold=True) + 14, 28)


def _row_width(canvas: Canvas, row: Row) -> float:
    caps = sum(_cap_width(canvas, label) + 3 for labels, _ in row[1] for label in labels)
    return caps + sum(canvas.measure(does, 17) + 26 for _, does in row[1]) + _BADGE * bool(row[0])


def _draw_row(canvas: Canvas, row: Row, y: float) -> None:
    x = (canvas.width - _row_width(canvas, row)) / 2 + 11
    if row[0]:
        draw_badge(canvas, x + 11, y, row[0])
        x += _BADGE
    for labels, does in row[1]:
        for label in labels:
            width = _cap_width(canvas, label)
            canvas.panel(Box(x, y - 14, width, 28), theme.RAISED, radius=6)
            canvas.text(label, x + width / 2, y, _KEY_SIZE, align="centre", bold=True)
            x += width + 3
        x += canvas.text(does, x + 4, y, 17) + 26
