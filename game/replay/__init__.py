"""Recording runs, keeping them as files, and playing them back."""
