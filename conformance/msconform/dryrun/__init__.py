"""Run a user's script against the reference, and tell which settings it makes. `child` runs it."""
