"""Differential fuzzing: the same generated calls on two implementations. Only `generate` needs Hypothesis."""
