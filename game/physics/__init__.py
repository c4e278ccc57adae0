"""Shapes, the map, and what touches what. The rules that use them are in game/systems."""
