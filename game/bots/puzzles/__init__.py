"""Crates, plates, rafts and helping one another: what a flood from the goal cannot work out.

`board` reads a world as tiles, `search` finds an order of pushes and walks, `footwork` steers a
walker through one of those, and `guide` does all three for a bot.
"""
