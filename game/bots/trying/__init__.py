"""What a bot has no model of, it tries in a copy of the world."""
