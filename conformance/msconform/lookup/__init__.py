"""The contract in words, for ``msconform explain``, ``diff`` and ``spec``."""
