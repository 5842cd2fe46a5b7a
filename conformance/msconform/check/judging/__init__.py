"""What the checks share: a call held against the schema, the settings in force, and words for advice."""
