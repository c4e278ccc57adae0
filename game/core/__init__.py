"""Entities, columns, the schedule and exact arithmetic. Nothing here knows a game rule."""
