"""Sidewinder. Mods import `game.api`; docs/architecture.md maps the rest."""
