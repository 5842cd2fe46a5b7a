"""``msconform check``: judge the settings in scripts, notebooks, launchers and configs without running them.

A file flows one way. `readers` turn it into `events` in order. Each module of `checks` turns events into
`findings`, with the help of `judging`. `edits` applies their fixes, and `run` joins all that over
files and profiles. `launched` reads the script and config that a launcher starts.
"""
