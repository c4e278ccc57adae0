"""What the user keeps between runs: settings, medals and records."""
