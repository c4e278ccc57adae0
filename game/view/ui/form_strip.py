"""A player's forms on the HUD: each with its key, the present one lit, and the changes left."""

from collections.abc import Callable, Sequence

from game.components import Sprite
from game.engine.traits import Morphs
from game.engine.world import World
from game.systems.seats import body_of
from game.view.input.layout import form_action
from game.view.ui import theme
from game.view.ui.atlas import Picture
from game.view.ui.canvas import Box, Canvas
from game.view.ui.chips import HEIGHT, Chip, draw_pill
from game.view.ui.widgets import cap_width, draw_cap

KeyLabels = Callable[[int, str], str]  # of a player's action
_ICON, _PADDING = 32, 7  # canvas units


def forms_of(world: World, player: int) -> Morphs | None:
    return next(iter(world.traits_of(body_of(world, player) or 0, Morphs)), None)


def slots_of(
    world: World, player: int, prefabs: Sequence[str], key_of: KeyLabels | None
) -> tuple[tuple[str, Picture], ...]:
    """Each form's key and picture. Without `key_of`, the forms are numbered."""
    return tuple(
        (key_of(player, form_action(n)) if key_of else str(n), _picture(world, form))
        for n, form in enumerate(prefabs, 1)
    )


def form_strip(
    canvas: Canvas, slots: Sequence[tuple[str, Picture]], lit: Sequence[bool], is_spent: bool
) -> Chip:
    widths = [cap_width(canvas, label) + _ICON + 2 * _PADDING for label, _ in slots]

    def draw(box: Box) -> None:
        draw_pill(canvas, box)
        left, y = box.left, box.centre[1]
        for (label, picture), is_now, width in zip(slots, lit, widths, strict=True):
            if is_now:
                slot = Box(left, box.top, width, HEIGHT)
                canvas.panel(slot, theme.faded(theme.AMBER, 0.35), HEIGHT)
                canvas.panel(slot, theme.AMBER, HEIGHT, outline=2.5)
            with canvas.posed(opacity=1.0 if is_now else 0.3 if is_spent else 0.85):
                cap = draw_cap(canvas, label, left + _PADDING + 2, y)
                canvas.icon(picture, left + _PADDING + cap + _ICON / 2 + 2, y, _ICON - 2)
            left += width

    return Chip(sum(widths), draw)


def _picture(world: World, prefab: str) -> Picture:
    image = (world.blueprint(prefab).components.get(Sprite) or Sprite()).image
    return world.registry.definitions.images.get(image, image)
