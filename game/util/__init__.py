"""Errors, files, folders and exact arithmetic: what any part of the game may need."""
