"""What the import does before any call: it reads variables, and starts the logs and the profiler."""
