"""Mistakes that a porter might make, put on top of any implementation, and whether the cases catch them."""
