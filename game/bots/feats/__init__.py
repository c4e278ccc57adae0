"""How `solve` searches where a player changes form: over whole feats, and not over keys."""
