"""Entities, columns, the schedule and snapshots. Nothing here knows a game rule."""
