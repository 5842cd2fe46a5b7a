"""``msconform check``: judge the settings in configs and scripts by the API schemas.

A file flows one way: `source` decodes it, `scripts` or `configs` finds its calls, `judge` turns each call
into findings for one profile, and `run` joins them.
"""
