"""A player's forms on the HUD: each with its key, the present one lit, and the changes left."""

from collections.abc import Callable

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


def form_strip(canvas: Canvas, world: World, player: int, key_of: KeyLabels | None) -> Chip | None:
    """Without `key_of`, the forms are numbered."""
    if not (forms := forms_of(world, player)) or not forms.prefabs:
        return None
    now, is_spent = world.prefab_of(body_of(world, player) or 0), forms.times == 0
    slots = tuple(
        (key_of(player, form_action(n)) if key_of else str(n), _picture(world, form), form == now)
        for n, form in enumerate(forms.prefabs, 1)
    )
    widths = [cap_width(canvas, label) + _ICON + 2 * _PADDING for label, _, _ in slots]

    def draw(box: Box) -> None:
        draw_pill(canvas, box)
        left, y = box.left, box.centre[1]
        for (label, picture, is_now), width in zip(slots, widths, strict=True):
            if is_now:
                lit = Box(left, box.top, width, HEIGHT)
                canvas.panel(lit, theme.faded(theme.AMBER, 0.35), HEIGHT)
                canvas.panel(lit, theme.AMBER, HEIGHT, outline=2.5)
            with canvas.posed(opacity=1.0 if is_now else 0.3 if is_spent else 0.85):
                cap = draw_cap(canvas, label, left + _PADDING + 2, y)
                canvas.icon(picture, left + _PADDING + cap + _ICON / 2 + 2, y, _ICON - 2)
            left += width

    return Chip(sum(widths), draw, ("forms", slots, is_spent))


def _picture(world: World, prefab: str) -> Picture:
    image = world.blueprint(prefab).components.get(Sprite, Sprite()).image
    return world.registry.definitions.images.get(image, image)
