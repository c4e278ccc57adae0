"""How many generated levels `solve` wins."""
