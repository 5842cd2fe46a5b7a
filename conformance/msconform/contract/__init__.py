"""The contract: rule files and API schemas, turned into the cases of a profile."""
