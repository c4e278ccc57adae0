"""The bar above the map: health, score, and what is left of the goal."""

from math import ceil

from game.engine.world import World
from game.pieces.goals import is_met_for_people
from game.pieces.players import total_score, vitals_of
from game.pieces.respawning import lives_of
from game.systems.seats import Seats, seat_of
from game.view.render.cues import draw_badge
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

HEIGHT = 48
_MOST_HEARTS = 6
_GAP = 28


def map_box(canvas: Canvas) -> Box:
    return Box(0, HEIGHT, canvas.width, canvas.height - HEIGHT)


def clock_text(seconds: float) -> str:
    minutes, tenths = divmod(int(seconds * 10 + 1e-6), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def draw_hud(canvas: Canvas, world: World) -> None:
    middle = HEIGHT / 2
    canvas.panel(Box(0, 0, canvas.width, HEIGHT), theme.PANEL, radius=0)
    seats, left = world.resource(Seats).by_number, 18.0
    if len(seats) > 1:
        for number in sorted(seats):
            left = _draw_seat(canvas, world, number, left, middle)
    else:
        health = vitals_of(world, min(seats, default=1)).health
        left = _draw_health(canvas, ceil(health), left, middle)
        if (lives := lives_of(world, min(seats, default=1))) is not None:
            left += canvas.text("Lives", left, middle, 17, theme.MUTED) + 8
            left += canvas.text(str(lives), left, middle, 22, bold=True) + _GAP
        left += canvas.text("Score", left, middle, 17, theme.MUTED) + 8
        left += canvas.text(str(total_score(world)), left, middle, 22, bold=True) + _GAP
    right = canvas.width - 18
    canvas.text(clock_text(world.time)[:-2], right, middle, 19, theme.MUTED, align="right")
    right -= 70
    for name, standing in reversed(world.standings().items()):
        is_done = is_met_for_people(world, standing) and name not in world.registry.limit_goals
        colour = theme.GREEN if is_done else theme.AMBER
        text, room = standing.text, max(right - left, 20)
        right -= canvas.text(text, right, middle, 20, colour, align="right", bold=True, within=room)
        right -= _GAP
    if right - left > 120:
        name, room = world.level.settings.name, right - left - _GAP
        canvas.text(name, left + _GAP, middle, 18, theme.MUTED, within=room)
    _draw_readouts(canvas, world)


def _draw_seat(canvas: Canvas, world: World, number: int, left: float, middle: float) -> float:
    health = ceil(vitals_of(world, number).health)
    ink = theme.TEXT if health > 0 else theme.faded(theme.MUTED, 0.6)
    draw_badge(canvas, left + 11, middle, number)
    score = str(seat_of(world, number).score)
    left += 28 + canvas.text(score, left + 28, middle, 22, ink, bold=True)
    canvas.icon("heart", left + 16, middle, 16, theme.faded(theme.WHITE, 1 if health > 0 else 0.25))
    left += 26 + canvas.text(str(health), left + 26, middle, 16, ink)
    if (lives := lives_of(world, number)) is not None:
        text = "1 life" if lives == 1 else f"{lives} lives"
        left += 8 + canvas.text(text, left + 8, middle, 15, theme.MUTED)
    return left + _GAP


def _draw_health(canvas: Canvas, health: int, left: float, middle: float) -> float:
    hearts = health if 0 < health <= _MOST_HEARTS else 1
    for index in range(hearts):
        colour = theme.WHITE if health > 0 else theme.faded(theme.WHITE, 0.25)
        canvas.icon("heart", left + 12 + 27 * index, middle, 24, colour)
    left += 27 * hearts
    if health > _MOST_HEARTS:
        left += canvas.text(f"× {health}", left + 2, middle, 20, bold=True)
    return left + _GAP


def _draw_readouts(canvas: Canvas, world: World) -> None:
    top = HEIGHT + 10
    for label, hook in world.registry.readouts.items():
        if (value := world.guard.call(world, hook)) is not None:
            text = f"{label}: {value:.4g}" if isinstance(value, float) else f"{label}: {value}"
            canvas.panel(Box(10, top, min(canvas.measure(text, 17), 400) + 20, 28), radius=8)
            canvas.text(text, 20, top + 14, 17, within=400)
            top += 32
