"""What a piece or a mod shows on the HUD."""

from dataclasses import dataclass
from math import isfinite
from typing import Any, Literal, get_args

Style = Literal["chip", "large", "bar", "caption"]
_STYLES = get_args(Style)


@dataclass(frozen=True)
class Readout:
    """One thing on the HUD: `Readout("3 s", icon="shield", share=0.6, player=1)`.

    A chip is an icon and a text, with `share` as a ring round the icon. A large one is bare text,
    for a word or two. A bar lies along the foot of the window, under its text. A caption
    is a sentence or two, wrapped in a box.
    """

    text: str = ""
    icon: str = ""  # the name of an image
    tint: int = 0xFFFFFF  # of the icon, the ring, the bar, or large text
    share: float | None = None  # from 0 to 1
    player: int = 0  # whose corner it is in; 0 is for all
    style: Style = "chip"

    def __post_init__(self) -> None:
        if not (isinstance(self.text, str) and isinstance(self.icon, str)):
            raise TypeError(f"text and icon must be strings in {self}")
        if not isinstance(self.tint, int):
            raise TypeError(f"tint must be a number such as 0xFF8800 in {self}")
        if self.share is not None and not isfinite(self.share):
            raise ValueError(f"share must be a number from 0 to 1 in {self}")
        if self.style not in _STYLES:
            raise ValueError(f"style must be one of {', '.join(_STYLES)} in {self}")


def as_readouts(label: str, value: object) -> list[Readout]:
    """Of what a mod's `read` gave. A plain value is shown after the label."""
    several: list[Any] = [] if value is None else value if isinstance(value, list) else [value]
    if not several or all(isinstance(each, Readout) for each in several):
        return several
    return [Readout(f"{label}: {value:.4g}" if isinstance(value, float) else f"{label}: {value}")]
