"""The seed that a run begins with. Rules never read a clock: this is the one place that does."""

import secrets
from datetime import UTC, datetime

from game.level.model import Level

_RANDOM_SEEDS = 10**9  # few enough digits to tell a friend


def todays_seed() -> int:
    """The date in UTC, such as 20270104, so that all the world has the same one."""
    return int(datetime.now(UTC).strftime("%Y%m%d"))


def varies(level: Level) -> bool:
    """Whether its seed may differ from run to run."""
    return isinstance(level.settings.seed, str)


def fixed_seed(level: Level) -> int:
    """For what must be the same each time: tests, checks and pictures of the level."""
    return level.settings.seed if isinstance(level.settings.seed, int) else 0


def seed_for_a_run(level: Level, chosen: int | None = None) -> int:
    """A seed that the user has chosen overrules the level's."""
    if chosen is not None:
        return chosen
    if level.settings.seed == "random":
        return secrets.randbelow(_RANDOM_SEEDS)
    return todays_seed() if level.settings.seed == "daily" else fixed_seed(level)
