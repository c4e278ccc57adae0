"""Crates, plates, rafts and helping one another: what a flood from the goal cannot work out.

`reading` makes a `board` of a world, `search` finds an order of pushes and walks on it, `footwork`
steers a walker through one of those, and `guide` does all three for a bot.
"""
