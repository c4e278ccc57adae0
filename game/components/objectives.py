"""What goals are about."""

from dataclasses import dataclass

from game.ecs.fields import bookkeeping, setting, state


@dataclass
class Food:
    """A player who touches it eats it, which counts towards the `collect` goal."""

    points: int = setting(1, "Added to the score.")
    growth: int = setting(1, "Added to the eater's trail, if it has one.", "segments", low=0)
    sound: str = setting("eat", "Played as it is eaten.", names="sound")


@dataclass
class Exit:
    """A player who touches it meets the `reach` goal."""


@dataclass
class Checkpoint:
    """A lap passes every number in rising order. Checkpoints that share one form a gate."""

    number: int = setting(1, "The highest is the finish line.")


@dataclass
class Racer:
    """A player's progress round the checkpoints. The first one passed adds it."""

    passed: int = state(0)  # gates, over all laps
    laps: int = state(0)
    crossed_at: tuple[float, float] = bookkeeping((0.0, 0.0))  # px; its last checkpoint
    course: float = bookkeeping(0.0)  # the way that it was going then
