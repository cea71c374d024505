"""States and records as JSON."""
