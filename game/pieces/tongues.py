"""A snake flicks its tongue."""

from game.components import Sprite, Trail
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.world import World
from game.util.trig import direction, sin

_BETWEEN_FLICKS, _FLICK = 1.4, 0.45  # s
_MOST_SNAKES = 16


def draw_tongues(world: World, draw: Draw) -> None:
    for index, head in enumerate(draw.visible(Trail)[:_MOST_SNAKES]):
        phase = (draw.time + index * 0.6 + _FLICK / 2) % _BETWEEN_FLICKS / _FLICK
        sprite = world.find(head, Sprite)
        if sprite and sprite.image == "snake_head" and phase < 1 and not draw.is_calm:
            (x, y), size = draw.place(head), draw.size(head)
            heading = draw.heading(head) + 9 * sin(phase * 1080)
            (ahead_x, ahead_y), reach = direction(heading), size * 0.66 * sin(phase * 180)
            x, y = x + ahead_x * reach, y + ahead_y * reach
            draw.image(x, y, "snake_tongue", width=size * 0.55, angle=heading)


def setup(mod: Mod) -> None:
    mod.add_drawing(draw_tongues, layer=4, needs=Trail)
