"""A job: how it is launched, on how many ranks, and whether its parts fit together.

`commands` reads a `plan.Plan` from the words of a launcher's line, or from the dry run's command line. The
other modules each find one kind of `words.Problem` in it. Nothing here starts a program.
"""
