"""The World that systems work on, and the Mod through which they register."""
