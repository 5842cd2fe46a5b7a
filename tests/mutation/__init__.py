"""Mutation testing of the conformance cases: `python -m tests.mutation --help`."""
