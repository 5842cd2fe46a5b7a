"""Apply the edits that findings carry, and leave every other byte of a file as it is."""
