"""How long a run of Endless lasts."""
