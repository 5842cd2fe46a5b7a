"""One module for each code. CONTRIBUTING.md shows how to add one."""
