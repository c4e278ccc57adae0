"""What the window tells the speaker."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Ambience:
    """All that sounds until further notice. A new speaker needs nothing else to carry on."""

    music: Path | None = None
    music_volume: float = 1.0
    engine_speed: float | None = None  # a share of the top speed; None is off
    engine_volume: float = 1.0


@dataclass(frozen=True)
class Effect:
    file: Path
    asked_at: float  # s on time.monotonic(), which all processes share
    volume: float = 1.0
    pan: float = 0.0  # from -1, left, to 1, right
    pitch: float = 1.0  # a ratio
    ducks_music: bool = False


@dataclass(frozen=True)
class Preload:
    files: tuple[Path, ...]


Message = Ambience | Effect | Preload
