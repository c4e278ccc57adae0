"""Drawing a world: its map, its things and its effects."""
