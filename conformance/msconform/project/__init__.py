"""A user's project: its files, its settings, and the release that its requirements ask for."""
