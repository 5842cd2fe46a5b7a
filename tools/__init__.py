"""Tools for maintainers. They are not in the wheel: run them at the top of a checkout."""
