"""Advice on outdated keys, and the edits of ``--fix``.

`plans` finds a file's outdated keys, and hands to `groups` those that one new form replaces. `risks` says
what that form rests on, asking `surroundings` about the rest of the project. `statements` makes the edits,
`repair` applies them until none is left, and `saving` keeps every other byte of the file.
"""
