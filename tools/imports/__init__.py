"""Make the table of the modules and names that only some releases have."""
