"""Draws every image in assets/images. Run it with `python -m tools.art`."""
