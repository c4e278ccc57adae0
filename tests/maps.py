"""Maps and level text that many tests share."""

BODIES = ("snake", "car", "walker", "gunship")
FORWARD = {"snake": "right", "car": "up", "walker": "right", "gunship": "right"}


def field(side=21, ground=".", centre="@"):
    """An open square with something in the middle, by default the player."""
    rows = [ground * side] * side
    rows[side // 2] = ground * (side // 2) + centre + ground * (side // 2)
    return "\n".join(rows)


def spawn(x, y, *lines):
    """A spawn table at a place in px."""
    return "\n".join(["", "[[spawn]]", f"Position = {{ x = {x}, y = {y} }}", *lines, ""])
