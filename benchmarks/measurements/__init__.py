"""Each file has a `measure()` that yields rows of the table."""
