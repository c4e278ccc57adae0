"""The level editor's screen. What it edits, and how, is in game.editor."""
