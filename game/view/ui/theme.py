"""The interface's colours, as red, green, blue and opacity from 0 to 1."""

Colour = tuple[float, float, float, float]


def colour(rgb: int, opacity: float = 1.0) -> Colour:
    return (rgb >> 16) / 255, (rgb >> 8 & 255) / 255, (rgb & 255) / 255, opacity


def faded(shade: Colour, opacity: float) -> Colour:
    return shade[0], shade[1], shade[2], shade[3] * opacity


BACKGROUND = colour(0x10141F)
PANEL = colour(0x1B2233, 0.96)
RAISED = colour(0x323D58)
TEXT = colour(0xEEF2F8)
MUTED = colour(0x9AA6BF)
GREEN = colour(0x7BE07A)
AMBER = colour(0xFFC24B)
RED = colour(0xFF5D5D)
WHITE = colour(0xFFFFFF)
PLAYERS = GREEN, colour(0x5CC8FF), AMBER, colour(0xFF8AD8)
MEDALS = RAISED, colour(0xD08A52), colour(0xCFD8E6), colour(0xFFD23E)  # none, then bronze up
