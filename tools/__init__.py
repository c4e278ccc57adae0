"""Scripts that make the game's assets."""
