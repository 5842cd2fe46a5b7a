"""Mutation testing of the conformance cases: `python -m tools.mutation --help`."""
