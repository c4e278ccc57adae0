"""What can still happen in a level, going by traits alone: before it starts, or while it runs."""
