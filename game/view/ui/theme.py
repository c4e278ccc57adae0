"""The interface's colours, as red, green, blue and opacity from 0 to 1."""

from colorsys import hsv_to_rgb, rgb_to_hsv

from game.components.body import PLAYER_COLOURS

Colour = tuple[float, float, float, float]


def colour(rgb: int, opacity: float = 1.0) -> Colour:
    return (rgb >> 16 & 255) / 255, (rgb >> 8 & 255) / 255, (rgb & 255) / 255, opacity


def faded(shade: Colour, opacity: float) -> Colour:
    return shade[0], shade[1], shade[2], shade[3] * opacity


def mixed(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue, opacity = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue, opacity


def deepened(shade: Colour) -> Colour:
    """A dark colour of the same hue, to lie behind it."""
    hue, _, _ = rgb_to_hsv(*shade[:3])
    return mixed((*hsv_to_rgb(hue, 0.8, 0.52), 1.0), GROUND, 0.22)


INK = colour(0x0D0B1E)
BACKGROUND = colour(0x14122B)
PANEL = colour(0x211E44, 0.97)
RAISED = colour(0x3C3872)
GLASS = faded(BACKGROUND, 0.9)  # under whatever floats over a map
GROUND = colour(0x3B3190)  # behind the menus
TEXT = colour(0xFFF9EE)
MUTED = colour(0xB4B0DA)
GREEN = colour(0x7BE07A)
AMBER = colour(0xFFC93C)
RED = colour(0xFF5D5D)
PINK = colour(0xFF8AD8)  # of secrets
WHITE = colour(0xFFFFFF)
PLAYERS = tuple(map(colour, PLAYER_COLOURS))
MEDALS = RAISED, colour(0xE8995A), colour(0xDCE4F2), colour(0xFFD23E)  # none, then bronze up
# For the groups of the level list, in turn.
WORLDS = tuple(
    map(colour, (0x5FD35F, 0xFF6B5E, 0xB98AFF, 0x5AA2FF, 0x6FE3F0, 0xFF9A3C, 0xF5D45A, 0xFF8AD8))
)
