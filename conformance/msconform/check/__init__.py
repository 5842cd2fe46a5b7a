"""``msconform check``: judge the settings in scripts, notebooks, launchers and configs without running them.

A file flows one way. `readers` turn it into `events` in order. Each module of `checks` turns events into
`findings` of one code, with the help of `judging`. `edits` applies their fixes, and `run` joins all that over
files and profiles.
"""
