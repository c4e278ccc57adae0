"""How often a player with human reflexes wins each level."""
