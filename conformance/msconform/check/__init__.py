"""``msconform check``: judge the settings in scripts, notebooks, launchers and configs without running them.

A file flows one way. `readers` turn it into `events` in order, each module of `checks` turns events into
`findings` of one code, and `run` joins those over files and profiles.
"""
