"""The words that a bot holds for a tick."""

Keys = tuple[str, ...]
KEYS_OF_MOVE = [
    tuple(sorted(filter(None, (across, down))))
    for down in ("up", "", "down")
    for across in ("left", "", "right")
]
