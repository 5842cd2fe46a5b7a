"""Modules of MindSpore that the reference lacks. Each stand-in runs them afresh, under MindSpore's name."""
