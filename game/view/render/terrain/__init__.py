"""Ground and walls, painted from the tile array.

`palette` says how each kind of tile is painted. For a piece of the map, `outlines` finds each
coat's shape, `fields` turns shapes into distances, and `painter` lays the coats one over another.
A `sheet` keeps what was painted, and `layer` shows it in each frame, as `runs` of cells.
"""
