"""Synthesises assets/sounds and assets/music. Run it with `python -m tools.sound`."""
