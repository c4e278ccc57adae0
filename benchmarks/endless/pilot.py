"""A player for Endless. It sees 200 ms late, and changes keys at most six times a second."""

from collections import deque
from random import Random

import numpy as np

from game.api import (
    Boss,
    Chase,
    Collider,
    Command,
    Damage,
    Floats,
    Grant,
    Heading,
    Mark,
    Position,
    Team,
    Velocity,
    World,
    body_of,
    direction,
)

_LAG, _EVERY = 12, 10  # ticks
_WAYS = np.arange(0, 360, 45, dtype=np.float64)
_AHEAD = np.array([0.15, 0.35, 0.6])  # s
_SPEEDS = {"gunship": 160, "snake": 200, "car": 260, "walker": 165}  # px/s
_FIGHTS_AT = {"gunship": 200, "snake": 70, "car": 0, "walker": 65}  # px


class Pilot:
    """With `care` below 1 it overlooks that share of the dangers, and of its chances to escape."""

    def __init__(self, seed: int, care: float = 1.0) -> None:
        self._chance, self._care, self._command = Random(seed), care, Command()
        self._seen: deque[Floats] = deque(maxlen=_LAG // _EVERY + 1)

    def act(self, world: World) -> Command:
        if world.tick % _EVERY == 0 and (body := body_of(world)):
            self._seen.append(_dangers(world))
            if self._chance.random() < self._care:
                self._command = self._decide(world, body, self._seen[0])
        now = self._command
        return Command(now.buttons, now.stick, answer=self._chance.randrange(3))

    def _decide(self, world: World, body: int, dangers: Floats) -> Command:
        form, at = (world.prefab_of(body) or "").removeprefix("endless_"), world.get(body, Position)
        heading, (across, down) = world.get(body, Heading).degrees, direction(_WAYS)
        x, y, going_x, going_y, size, is_small = dangers[
            :, np.hypot(dangers[0] - at.x, dangers[1] - at.y).argsort()[:200]
        ]
        spots_x = at.x + across[:, None] * _AHEAD * _SPEEDS[form]
        spots_y = at.y + down[:, None] * _AHEAD * _SPEEDS[form]
        when = _AHEAD[:, None] + _LAG * world.dt
        gaps = np.hypot(
            spots_x[..., None] - x - going_x * when, spots_y[..., None] - y - going_y * when
        )
        fear = np.where(is_small > 0, {"car": 0.02, "snake": 0.4}.get(form, 1.0), 1.0 + (size < 9))
        costs = (np.clip(1 - (gaps - size) / 45, 0, 1) * fear).sum(axis=(1, 2))
        for way in range(len(_WAYS)):
            for near, spot in enumerate(zip(spots_x[way], spots_y[way], strict=True)):
                tile = world.tiles.at(*spot)
                is_harmful = tile is None or world.tiles.kinds[tile].damage
                if world.tiles.is_solid_at(*spot) or (is_harmful and form != "gunship"):
                    costs[way] += 6 / (1 + near)
        turns = (_WAYS - heading + 180) % 360 - 180
        wanted = 45 if form == "snake" else 0  # so that it goes round in loops
        costs += abs(turns - wanted) / (70 if form in ("snake", "car") else 400)
        aims = [*world.entities_with(Grant), *world.entities_with(Boss)]
        if aims or len(x):
            aim = world.get(aims[0], Position) if aims else Position(x[0], y[0])
            keeps = 0 if world.count(Grant) else _FIGHTS_AT[form]
            costs += abs(np.hypot(spots_x[:, 1] - aim.x, spots_y[:, 1] - aim.y) - keeps) / 90
        costs += (
            np.hypot(spots_x[:, 1] - world.tiles.width / 2, spots_y[:, 1] - world.tiles.height / 2)
            / 400
        )
        best = int(costs.argmin())
        is_pressed = len(x) and (np.hypot(x - at.x, y - at.y) - size).min() < 40 and form != "car"
        escapes = is_pressed and self._chance.random() < self._care * self._care
        stick = round(float(across[best]), 2), round(float(down[best]), 2)
        return Command(("special",) if escapes else (), stick)


def _dangers(world: World) -> Floats:
    """Each one's place, velocity and radius, and whether it is of the crowd."""
    rows = np.union1d(world.rows_with(Damage, Team), world.rows_with(Mark))
    at, going, size = (
        world.columns(Position),
        world.columns(Velocity),
        world.columns(Collider).radius,
    )
    moves, is_small = (
        world.mask_with(Velocity)[rows],
        world.mask_with(Chase)[rows] & (size[rows] < 12),
    )
    return np.array(
        [at.x[rows], at.y[rows], going.x[rows] * moves, going.y[rows] * moves, size[rows], is_small]
    )
