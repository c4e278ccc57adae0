"""A trackpad scrolls by fractions of a wheel's notch, and a list moves by whole rows."""


class Wheel:
    def __init__(self) -> None:
        self._owed = 0.0  # notches

    def turn(self, notches: float) -> int:
        """The whole notches that this completes. Turning back starts afresh."""
        owed = self._owed if self._owed * notches >= 0 else 0.0
        total = round(owed + notches, 9)  # so that ten tenths are one
        self._owed = total - int(total)
        return int(total)
