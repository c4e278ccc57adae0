"""How hard a bot thinks. Effort is counted in steps, so a run is the same on every machine."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Strength:
    width: int  # lines of play that it follows at once
    depth: int  # strides that it looks ahead
    dawdling: float = 0.0  # share of the time in which it only keeps out of harm's way
    hesitation: float = 0.0  # share of the clear shots that it lets go
    caution: float = 1.0  # multiplies its fear of harm that would not kill it
    window: int = 128  # tiles a side that its routes cover
    flood_nodes: int = 4000  # settled in a tick; a larger field takes several ticks
    trials: int = 40  # ticks that it may try in a copy of the world, in each real one
    trusts_no_model: bool = False  # it tries keys even for a steering that it knows
    changes_form: bool = True
    uses_specials: bool = False


STRENGTHS = {
    "easy": Strength(width=3, depth=7, dawdling=0.4, hesitation=0.7, caution=0.3, trials=16),
    "normal": Strength(width=6, depth=10, dawdling=0.15, hesitation=0.35, trials=26),
    "hard": Strength(width=12, depth=13, uses_specials=True),
}
# Three rivals share each frame with the picture.
RIVALS_STRENGTHS = STRENGTHS | {"hard": replace(STRENGTHS["hard"], width=7, depth=11)}
