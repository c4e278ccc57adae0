"""A modder's look inside the running world: components, colliders and time per system."""

import json
import time

from game.components import Collider, Position
from game.engine.registry import BUILT_IN
from game.engine.world import World
from game.report import entity_state
from game.view.render.camera import Camera
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

HELP = "F1 close   ·   F2 pause   ·   F3 step one tick   ·   click an entity"
_PICK_RADIUS = 8  # canvas units
_MOST_OUTLINES = 1500
_REFRESH = 0.5  # s between updates of the timings, so that they can be read
_SIZE, _LINE = 14, 18


class Inspector:
    def __init__(self) -> None:
        self.is_paused = False
        self.selected: int | None = None
        self._scrolled = 0
        self._timings: dict[str, float] = {}  # µs a tick
        self._timed_since = 0.0, 0  # the clock and the tick

    def pick(self, world: World, camera: Camera, x: float, y: float) -> None:
        """Clicking the same spot again takes the next entity there."""
        near = world.near(*camera.to_map(x, y), _PICK_RADIUS / camera.zoom)
        after = near.index(self.selected) + 1 if self.selected in near else 0
        self.selected, self._scrolled = near[after % len(near)] if near else None, 0

    def scroll(self, steps: float) -> None:
        self._scrolled = max(self._scrolled - round(steps * 3), 0)

    def draw(self, canvas: Canvas, world: World, camera: Camera) -> None:
        canvas.is_plain = True
        self._draw_outlines(canvas, world, camera)
        self._draw_timings(canvas, world, camera.box)
        if self.selected in world.living:
            self._draw_entity(canvas, world, camera.box)
        width = canvas.measure(HELP, 15) + 24
        canvas.panel(Box((canvas.width - width) / 2, camera.box.top + 52, width, 26))
        canvas.text(HELP, canvas.width / 2, camera.box.top + 65, 15, align="centre")
        canvas.is_plain = False

    def _draw_outlines(self, canvas: Canvas, world: World, camera: Camera) -> None:
        rows, zoom = world.rows_with(Position, Collider), camera.zoom
        at, shapes = world.table(Position).records[rows], world.table(Collider).records[rows]
        reach = shapes["radius"] + shapes["width"] + shapes["height"]
        is_seen = abs(at["x"] - camera.x) < camera.box.width / zoom / 2 + reach
        is_seen &= abs(at["y"] - camera.y) < camera.box.height / zoom / 2 + reach
        for place in is_seen.nonzero()[0][:_MOST_OUTLINES].tolist():
            radius, width, height = (side * zoom for side in shapes.item(place)[:3])
            width, height = (2 * radius, 2 * radius) if radius > 0 else (width, height)
            x, y = camera.to_canvas(*at.item(place))
            is_selected = world.entity_at[rows[place]] == self.selected
            colour, outline = (theme.AMBER, 3) if is_selected else (theme.GREEN, 1.5)
            canvas.panel(Box(x - width / 2, y - height / 2, width, height), colour, radius, outline)

    def _update_timings(self, world: World) -> None:
        (since, first_tick), now, seconds = self._timed_since, time.monotonic(), world.guard.seconds
        is_due = self.is_paused or not self._timings or now - since > _REFRESH
        if seconds is None or (is_due and world.tick > first_tick):
            ticks = max(world.tick - first_tick, 1)
            self._timings = {name: 1e6 * s / ticks for name, s in (seconds or {}).items()}
            world.guard.seconds, self._timed_since = {}, (now, world.tick)

    def _cost(self, microseconds: float) -> str:
        return f"{microseconds:.0f} µs" if self._timings else "–"

    def _draw_timings(self, canvas: Canvas, world: World, area: Box) -> None:
        self._update_timings(world)
        # Mods' systems come first, so that a short window cuts off only the game's own.
        systems = sorted(
            world.systems, key=lambda each: (each.mod == BUILT_IN, -self._timings.get(each.name, 0))
        )[:18]
        box = Box(area.right - 270, area.top + 52, 260, _LINE * (len(systems) + 3) + 16)
        canvas.panel(box)
        total = "all systems" if self._timings else "F3 times one tick"
        summary = [
            (f"tick {world.tick}", "paused" if self.is_paused else "", theme.AMBER),
            (
                f"{len(world.living)} entities",
                f"{len(world.touches)} contacts",
                theme.TEXT,
            ),
            (total, self._cost(sum(self._timings.values())), theme.TEXT),
        ]
        for system in systems:
            is_off = system in world.guard.switched_off
            cost = "off" if is_off else self._cost(self._timings.get(system.name, 0))
            own_colour = theme.MUTED if system.mod == BUILT_IN else theme.GREEN
            summary.append((system.name, cost, theme.RED if is_off else own_colour))
        for number, (label, value, colour) in enumerate(summary):
            y = box.top + 17 + _LINE * number
            canvas.text(label, box.left + 12, y, _SIZE, colour, within=165)
            canvas.text(value, box.right - 12, y, _SIZE, colour, align="right")

    def _draw_entity(self, canvas: Canvas, world: World, area: Box) -> None:
        state, width = entity_state(world, self.selected or 0), 340
        lines = [(f"entity {state.pop('id')}  {state.pop('prefab') or ''}", theme.AMBER)]
        for name, fields in state.items():
            pairs = fields.items() if isinstance(fields, dict) else [("value", fields)]
            text = "  ".join(f"{field}={_brief(value)}" for field, value in pairs)
            lines.append((name, theme.GREEN))
            lines += [
                (f"   {line}", theme.TEXT) for line in canvas.wrap(text, width - 40, _SIZE) if line
            ]
        room = int((area.height - 70) // _LINE)
        self._scrolled = min(self._scrolled, max(len(lines) - room, 0))
        lines = lines[self._scrolled :][:room]
        canvas.panel(Box(10, area.top + 52, width, _LINE * len(lines) + 16))
        for number, (line, colour) in enumerate(lines):
            canvas.text(line, 22, area.top + 69 + _LINE * number, _SIZE, colour)


def _brief(value: object) -> str:
    return (
        f"{value:.5g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)[:60]
    )
