"""Changing form: when a route needs it, and the tricks with what is shed that `solve` tries."""
