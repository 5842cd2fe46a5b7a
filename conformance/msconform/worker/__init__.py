"""The worker: it runs beside the implementation, makes the calls of a case and says what it saw.

It never judges. It needs only the standard library of Python 3.7 and imports nothing from the rest of
msconform, so it runs in an environment where nothing of ours is installed.
"""
