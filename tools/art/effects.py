"""Plain white shapes for tinting, and the explosion's frames."""

from functools import partial

import numpy as np

from tools.art.canvas import Canvas, Painter, animated, ease, rgb
from tools.art.palette import AMBER, CREAM, CYAN, ORANGE, WHITE
from tools.art.shapes import arc, both_sides, circle, polar, polygon, square, star, stroke, union

# For each frame: the fireball's radius in px, the share of it that has burnt out, its colour.
EXPLOSION = [
    (20, 0.0, AMBER),
    (36, 0.0, ORANGE),
    (48, 0.0, ORANGE),
    (54, 0.18, "#f8602e"),
    (58, 0.40, "#d9482f"),
    (60, 0.58, "#96453f"),
    (61, 0.72, "#6c5359"),
    (62, 0.84, "#5a5665"),
]


def disc(c: Canvas) -> None:
    c.part(circle(0, 0, 59.5), WHITE, depth=12)


def box(c: Canvas) -> None:
    c.part(square(59.5, 9), WHITE, depth=12)


def arrow(c: Canvas) -> None:
    c.part(polygon(both_sides([(55, 0), (-48, 46), (-24, 0)])).grown(4), WHITE, depth=6)


def ring(c: Canvas) -> None:
    c.fill(circle(0, 0, 60.5).edge(5), "#ffffff")


def spark(c: Canvas) -> None:
    c.glow(circle(0, 0, 18), "#ffffff", 46, 1)


def effect_twinkle(c: Canvas) -> None:
    c.glow(circle(0, 0, 10), "#ffffff", 44, 0.7)
    c.fill(star(4, 60, 17), "#ffffff")


def effect_shard(c: Canvas) -> None:
    shard = polygon([(-46, -26), (12, -44), (52, 14), (-14, 42)])
    c.part(shard, WHITE, 11, 1)
    c.fill(shard & polygon([(-60, -30), (60, 16), (0, 70), (-60, 50)]), "#9a9aa5")


def effect_alarm(c: Canvas) -> None:
    mark = polygon([(-15, -48), (15, -48), (7, 10), (-7, 10)]).grown(2) | circle(0, 40, 12)
    c.part(mark, "#ffe23c", 11, 1)


def effect_bubble(c: Canvas) -> None:
    inside = c.distance(circle(0, 0, 60))
    c.paint(ease(0.5 - inside) * (0.1 + 0.6 * ease(1 + inside / 24) ** 2), rgb(CYAN))
    c.fill(circle(0, 0, 60).edge(4), WHITE, 0.9)
    c.shine(stroke(arc(0, 0, 47, 195, 245), 7), 0.9)


def explosion(c: Canvas, frame: int) -> None:
    radius, burnt, colour = EXPLOSION[frame]
    age = frame / len(EXPLOSION)
    # One seed for all frames, so that each puff grows in place.
    rng = np.random.default_rng(3)
    angles = [step * 40 + rng.uniform(-9, 9) for step in range(9)]
    sizes = [rng.uniform(0.27, 0.38) * (1 - burnt * 0.7) for _ in angles]
    puffs = union(
        circle(*polar(radius * (1 - size), angle), radius * size)
        for angle, size in zip(angles, sizes, strict=True)
    )
    fireball = puffs | circle(0, 0, radius * 0.72)
    if frame < 2:
        c.fill(star(8, radius + 24, radius * 0.6), CREAM)
    c.part(fireball, colour, 0, 9)
    if frame < 5:
        c.fill(fireball.scaled(0.76).turned(20), AMBER, blur=2)
        c.fill(fireball.scaled(0.62 - age * 0.5), WHITE if frame < 2 else CREAM, blur=3)
    if burnt:
        c.erase(star(9, radius * burnt, radius * burnt * 0.85).grown(2), blur=5)
    if frame >= 2:
        reach = 44 + 20 * age
        ember = stroke([(reach - 9 * (1 - age), 0), (reach, 0)], 5 - 3 * age)
        c.fill(ember.around(7).turned(12), AMBER)
    c.fade(np.array(min(1.0, 2.2 * (1.05 - age))))


@animated(len(EXPLOSION))
def effect_explosion(c: Canvas) -> None:
    explosion(c, round(c.phase * len(EXPLOSION)))


_EFFECTS = effect_explosion, effect_twinkle, effect_shard, effect_alarm, effect_bubble

PAINTERS: dict[str, Painter] = {
    **{paint.__name__: paint for paint in (disc, box, arrow, ring, spark)},
    **{paint.__name__: paint for paint in _EFFECTS},
    **{f"explosion_{frame}": partial(explosion, frame=frame) for frame in range(len(EXPLOSION))},
}
