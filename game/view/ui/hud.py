"""What floats over the map: each player's corner, the goals, the clock, and the readouts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from math import ceil, inf
from typing import Any

from game.engine.readout import Readout, Style, as_readouts
from game.engine.registry import Standing
from game.engine.world import World
from game.pieces.goals import is_met_for_people
from game.profile.medals import Medal, Par
from game.systems.seats import Seats, body_of, health_of, seat_of, total_score
from game.view.ui import theme
from game.view.ui.atlas import Picture
from game.view.ui.canvas import Box, Canvas
from game.view.ui.captions import Captions, with_keys
from game.view.ui.chips import (
    GAP,
    Chip,
    Popping,
    badge_chip,
    clearance,
    draw_rows,
    health_chip,
    readout_chip,
    row_width,
)
from game.view.ui.form_strip import KeyLabels, form_strip, forms_of, slots_of
from game.view.ui.motion import Glide
from game.view.ui.widgets import clock_text, draw_bar

Places = Sequence[tuple[float, float]]
_MARGIN, _WIDEST = 8, 1720  # canvas units; on a wider window, the corners would be out of sight
_POP = 0.3  # s
_WHITE, _AMBER, _GREEN, _RED = 0xFFFFFF, 0xFFC93C, 0x7BE07A, 0xFF5D5D
_URGENT = 0.2  # of a limit
_MOST_BARS = 3
_MOST_KEPT = 128  # chips
_RING_STEPS = 200  # about a pixel each, so that a ring which runs slowly is seldom drawn anew


def draw_hud(canvas: Canvas, world: World, avoid: Places = ()) -> None:
    """For a single picture."""
    Hud(canvas).draw(world, avoid=avoid)


class Hud:
    def __init__(
        self, canvas: Canvas, par: Par | None = None, key_of: KeyLabels | None = None
    ) -> None:
        """With a `par`, it shows what the next medal takes."""
        self._canvas, self._par, self._key_of = canvas, par, key_of
        self._most_health: dict[int, int] = defaultdict(lambda: 1)  # by player
        self._changes: dict[
            Hashable, tuple[object, float]
        ] = {}  # each chip's value, and since when
        self._before = self._changes.copy()  # at the last frame
        self._drains: dict[int, Glide] = defaultdict(lambda: Glide(3))  # by bar
        self._made = lru_cache(maxsize=_MOST_KEPT)(partial(_make, canvas))
        self._is_new, self._is_stale = True, False
        self._identity = object()  # the canvas may keep this, and not all that a HUD holds
        self._captions = Captions(canvas)

    def draw_live(self, world: World, box: Box, avoid: Places, foot: float) -> None:
        """A frame that is running late shows it as it was, but never two in a row."""
        canvas, key = self._canvas, (self._identity, self._canvas.pixels)
        is_late = canvas.is_live and canvas.pace.is_late_at("HUD")
        self._is_stale = is_late and not self._is_stale
        if not self._is_stale:
            canvas.forget(key)
        canvas.remembered(key, partial(self.draw, world, box, avoid, foot))

    def draw(
        self, world: World, box: Box | None = None, avoid: Places = (), foot: float = 0
    ) -> None:
        """`avoid` has the places on the canvas that must stay in sight.

        Captions leave this much free at the `foot`.
        """
        canvas, seats = self._canvas, world.resource(Seats)
        area, side, middle, right = _areas(box or canvas.whole)
        readouts = [
            each
            for label, hook in world.registry.readouts.items()
            if (shown := world.guard.call(world, hook)) is not None
            for each in as_readouts(label, shown)
        ]
        people = seats.people or [min(seats.by_number, default=1)]
        chips = [each for each in readouts if each.style in ("chip", "large")]
        shared = self._chips_for(world, 0, chips)
        goals = [self._goal(world, *each) for each in world.standings().items()]
        rivals = [self._badge(world, n) for n in sorted(seats.by_number) if n not in people]
        clock = self._chip(world, clock_text(world.time), "ui/clock"), 0.0
        if len(people) == 1:
            own = self._corner(world, people[0], chips)
            own_width, goals_width = (
                row_width([c for c, _ in own]),
                row_width([c for c, _ in goals]),
            )
            room = (area.width - min(goals_width, middle.width)) / 2 - GAP  # up to the goals
            left = Box(side.left, side.top, max(side.width, min(own_width, room)), side.height)
            draw_rows(canvas, [*own, *shared], left, "left", avoid)
            draw_rows(canvas, goals, middle, "centre", avoid)
            record = [clock, *self._next_medal(world), *self._score(world)]
            below = right.moved(0, draw_rows(canvas, record, right, "right", avoid))
            if rivals:
                draw_rows(canvas, rivals, below._replace(left=right.right, width=0), "right", avoid)
        else:
            for place, number in enumerate(people[:4]):  # as the panes of a split screen lie
                corner = (right if place % 2 else side).moved(0, side.height * (place // 2))
                own = self._corner(world, number, chips)
                draw_rows(canvas, own, corner, "right" if place % 2 else "left", avoid, place > 1)
            draw_rows(canvas, [*goals, clock, *shared, *rivals], middle, "centre", avoid)
        bars = [each for each in readouts if each.style == "bar"]
        for place, bar in enumerate(bars[:_MOST_BARS]):
            track = Box(middle.left, area.bottom - 26 - 48 * place, middle.width, 16)
            self._draw_bar(world, bar, track, place, avoid)
        key_of = partial(self._key_of, people[0]) if self._key_of else None
        said = [
            (replace(each, text=with_keys(each.text, key_of)), _picture(world, each.icon))
            for each in readouts
            if each.style == "caption"
        ]
        foot = max(foot, 24 + 48 * len(bars[:_MOST_BARS]))
        self._captions.draw(said, Box(*area[:3], area.height - foot), avoid)
        self._is_new = False
        self._before, self._changes = self._changes, {}

    def _pop(self, name: Hashable, value: object) -> float:
        clock, before = self._canvas.clock, self._before.get(name)
        if before is None or before[0] != value:
            before = value, -inf if self._is_new else clock.now
        self._changes[name] = before
        return 1 - clock.share(before[1], _POP) if clock.now - before[1] < _POP else 0.0

    def _kept(self, make: Callable[..., Chip], *shows: Hashable) -> Chip:
        """The same chip for as long as it shows the same."""
        return self._made(self._canvas.scale, make, *shows)

    def _chip(
        self, world: World, text: str, icon: str, tint: int = _WHITE, share: float | None = None,
        style: Style = "chip", *, ink: theme.Colour = theme.TEXT, tints_icon: bool = True,
    ) -> Chip:  # fmt: skip
        share = share and round(min(max(share, 0), 1) * _RING_STEPS) / _RING_STEPS
        picture = _picture(world, icon)
        return self._kept(_chip_of, text, tint, share, style, picture, ink, tints_icon)

    def _chips_for(self, world: World, player: int, readouts: list[Readout]) -> list[Popping]:
        own = [each for each in readouts if each.player == player]
        own.sort(key=lambda each: each.style != "large")
        return [
            (
                self._chip(world, it.text, it.icon, it.tint, it.share, it.style),
                self._pop((player, it.icon, it.tint), True),
            )
            for it in own
        ]

    def _corner(self, world: World, number: int, readouts: list[Readout]) -> list[Popping]:
        health = ceil(health_of(world, number))
        most = self._most_health[number] = max(self._most_health[number], health)
        chips = [(self._kept(health_chip, health, most), self._pop(("health", number), health))]
        if len(world.resource(Seats).by_number) > 1:
            chips.insert(0, self._badge(world, number))
        return chips + self._forms(world, number) + self._chips_for(world, number, readouts)

    def _forms(self, world: World, number: int) -> list[Popping]:
        if not (forms := forms_of(world, number)) or not forms.prefabs:
            return []
        now = world.prefab_of(body_of(world, number) or 0)
        slots = slots_of(world, number, forms.prefabs, self._key_of)
        lit = tuple([form == now for form in forms.prefabs])
        strip = self._kept(form_strip, slots, lit, forms.times == 0), 0.0
        if forms.times < 0:
            return [strip]
        text = f"{forms.times or 'No'} change{'s' * (forms.times != 1)}"
        left = self._chip(world, text, "morph_token", ink=theme.TEXT if forms.times else theme.RED)
        return [(left, self._pop(("changes", number), forms.times)), strip]

    def _badge(self, world: World, number: int) -> Popping:
        score, is_alive = seat_of(world, number).score, health_of(world, number) > 0
        return self._kept(badge_chip, number, score, is_alive), self._pop(("score", number), score)

    def _score(self, world: World) -> list[Popping]:
        score = total_score(world)
        pop = self._pop("score", score)
        if not score or len(world.resource(Seats).by_number) > 1:
            return []
        return [(self._chip(world, str(score), "ui/star", _AMBER), pop)]

    def _goal(self, world: World, name: str, standing: Standing) -> Popping:
        is_limit = world.is_limit(name)
        is_done = is_met_for_people(world, standing) and not is_limit
        is_urgent = is_limit and standing.share is not None and standing.share < _URGENT
        icon, tint, share = standing.icon, _RED if is_urgent else _AMBER, standing.share
        if is_done:
            icon, tint, share = "ui/check", _GREEN, 1.0
        ink = theme.GREEN if is_done else theme.TEXT
        is_glyph = icon not in world.registry.definitions.images
        chip = self._chip(world, standing.text, icon, tint, share, ink=ink, tints_icon=is_glyph)
        return chip, self._pop(("goal", name), (is_done, is_urgent))

    def _next_medal(self, world: World) -> list[Popping]:
        """The best that is still in time, or the next that more points would earn."""
        if (par := self._par) is None:
            return []
        if par.is_by_score:
            score = total_score(world)
            medal = next(
                (m for m in (Medal.SILVER, Medal.GOLD) if score < par.least_score(m)), None
            )
        else:
            medals = Medal.GOLD, Medal.SILVER
            medal = next((m for m in medals if world.tick <= par.most_ticks(m)), None)
        if medal is None:
            return []
        if par.is_by_score:
            text = str(par.least_score(medal))
        else:
            text = clock_text(par.most_ticks(medal) * world.dt)
        return [(self._kept(_medal_chip, text, medal), self._pop("medal", medal))]

    def _draw_bar(self, world: World, bar: Readout, track: Box, place: int, avoid: Places) -> None:
        canvas, share = self._canvas, bar.share or 0.0
        with canvas.posed(opacity=clearance(track.inset(-16), avoid)):
            canvas.panel(track.inset(-4), theme.faded(theme.INK, 0.85), 12)
            draw_bar(canvas, track, self._drains[place].follow(share, canvas.clock), theme.TEXT)
            draw_bar(canvas, track, share, theme.colour(bar.tint), theme.faded(theme.INK, 0))
            x, y = track.centre[0], track.top - 17
            width = canvas.text(
                bar.text, x, y, 21, align="centre", bold=True, within=track.width - 70, edged=True
            )
            if icon := _picture(world, bar.icon):
                canvas.icon(icon, x - width / 2 - 20, y, 24)


def _make(canvas: Canvas, _scale: float, make: Callable[..., Chip], *shows: Any) -> Chip:
    return make(canvas, *shows)


def _chip_of(
    canvas: Canvas, text: str, tint: int, share: float | None, style: Style, *more: Any
) -> Chip:
    return readout_chip(canvas, Readout(text, "", tint, share, style=style), *more)


def _medal_chip(canvas: Canvas, text: str, medal: Medal) -> Chip:
    icon = f"ui/medal_{medal.name.lower()}"
    return readout_chip(canvas, Readout(text, icon), icon, theme.MEDALS[medal])


@lru_cache(maxsize=1)
def _areas(box: Box) -> tuple[Box, Box, Box, Box]:
    """All that the HUD has, and the left, the middle and the right of its upper half."""
    area = Box.around(*box.centre, min(box.width, _WIDEST), box.height).inset(_MARGIN)
    left = Box(area.left, area.top, area.width * 0.29, area.height / 2)
    middle = left.moved(left.width, 0)._replace(width=area.width - 2 * left.width)
    return area, left, middle, left.moved(area.width - left.width, 0)


def _picture(world: World, name: str) -> Picture | None:
    """A level's or a mod's image, or else one of the interface's own."""
    return world.registry.definitions.images.get(name, name) if name else None
