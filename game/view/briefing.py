"""The card that gives a level's goal and keys until the first press."""

from game.components import Compass, Gun, Rudder, Throttle, Walk
from game.engine.registry import BUILT_IN
from game.engine.world import World
from game.systems.players import body_of
from game.view import theme
from game.view.canvas import Box, Canvas
from game.view.keys import Bindings

_DIRECTIONS = ("up", "left", "down", "right")
_PROMPTS: dict[type, list[tuple[tuple[str, ...], str]]] = {
    Walk: [(_DIRECTIONS, "move")],
    Compass: [(_DIRECTIONS, "steer")],
    Rudder: [(("left", "right"), "turn")],
    Throttle: [(("up",), "accelerate"), (("down",), "brake"), (("left", "right"), "turn")],
    Gun: [(("fire",), "fire")],
}
_WIDTH, _KEY_SIZE = 780, 16


def _prompts(world: World) -> list[tuple[tuple[str, ...], str]]:
    body, registry = body_of(world) or 0, world.registry
    prompts = [
        prompt for kind, some in _PROMPTS.items() if world.has(body, kind) for prompt in some
    ]
    added = [name for name in registry.actions if registry.owners["action", name] != BUILT_IN]
    return prompts + [((name,), name.replace("_", " ")) for name in (*added, "restart", "pause")]


def draw_briefing(
    canvas: Canvas, world: World, bindings: Bindings, player_y: float, loaded: float | None
) -> None:
    """It keeps clear of the player at `player_y`. `loaded` is the kernels' progress, if loading."""
    settings, centre = world.level.settings, canvas.width / 2
    hint = canvas.wrap(settings.hint, _WIDTH - 60, 18)[:4] if settings.hint else []
    rows = _in_rows(
        canvas, [([bindings.label(a) for a in actions], does) for actions, does in _prompts(world)]
    )
    height = 146 + 24 * len(hint) + 38 * len(rows)
    top = 72 if player_y > canvas.height * 0.6 else canvas.height - height - 28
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
        x = centre - sum(_width(canvas, *prompt) for prompt in row) / 2 + 11
        for labels, does in row:
            _draw_prompt(canvas, x, y + 10, labels, does)
            x += _width(canvas, labels, does)
        y += 38
    if loaded is None:
        canvas.text("Press a key to start", centre, y + 16, 18, theme.GREEN, align="centre")
    else:
        draw_progress(canvas, centre, y + 12, loaded)


def draw_progress(canvas: Canvas, centre: float, y: float, share: float) -> None:
    canvas.text(
        "Preparing the engine (slow only the first time)",
        centre,
        y,
        16,
        theme.MUTED,
        align="centre",
    )
    canvas.panel(Box(centre - 170, y + 14, 340, 6), theme.RAISED)
    canvas.panel(Box(centre - 170, y + 14, 20 + 320 * share, 6), theme.GREEN)


def _cap_width(canvas: Canvas, label: str) -> float:
    return max(canvas.measure(label, _KEY_SIZE, bold=True) + 14, 28)


def _width(canvas: Canvas, labels: list[str], does: str) -> float:
    return sum(_cap_width(canvas, label) + 3 for label in labels) + canvas.measure(does, 17) + 26


def _draw_prompt(canvas: Canvas, x: float, y: float, labels: list[str], does: str) -> None:
    for label in labels:
        width = _cap_width(canvas, label)
        canvas.panel(Box(x, y - 14, width, 28), theme.RAISED, radius=6)
        canvas.text(label, x + width / 2, y, _KEY_SIZE, align="centre", bold=True)
        x += width + 3
    canvas.text(does, x + 4, y, 17)


def _in_rows(
    canvas: Canvas, prompts: list[tuple[list[str], str]]
) -> list[list[tuple[list[str], str]]]:
    rows: list[list[tuple[list[str], str]]] = [[]]
    for prompt in prompts:
        if sum(_width(canvas, *each) for each in (*rows[-1], prompt)) > _WIDTH - 20:
            rows.append([])
        rows[-1].append(prompt)
    return rows
