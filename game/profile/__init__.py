"""What the user keeps between runs: settings and records."""
