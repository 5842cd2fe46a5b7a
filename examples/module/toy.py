"""A toy implementation with three keys."""

_values = {"device_target": "CPU", "mode": 1, "max_call_depth": 1000}
_allowed = {"device_target": ["CPU"], "mode": [0, 1], "max_call_depth": range(1, 2**32)}


def set_context(**settings):
    for key, value in settings.items():
        if type(value) is not type(get_context(key)):
            raise TypeError(f"{key} cannot be a {type(value).__name__}")
        if value not in _allowed[key]:
            raise ValueError(f"{key} cannot be {value!r}")
        _values[key] = value


def get_context(attr_key):
    if attr_key not in _values:
        raise ValueError(f"unknown key {attr_key!r}")
    return _values[attr_key]
