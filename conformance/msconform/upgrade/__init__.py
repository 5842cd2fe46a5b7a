"""Work out what replaces a deprecated setting in a script, and whether that edit is safe.

`plans` finds a file's outdated keys, and hands to `groups` those that one new form replaces. `risks` lists
what that form rests on, asking `script_in_project` about the other files. `rewriting` makes the edits.
"""
