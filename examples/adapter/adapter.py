"""An adapter: it translates calls and exceptions, and leaves every decision to the library."""

from engine_settings import BadSetting, Settings

NAME = "engine-settings"
PROFILE = "2.4"
DEVICES = ["CPU"]

_settings = Settings()


def set_context(**settings):
    for key, value in settings.items():
        if key == "mode":
            _settings.eager = value == 1
        elif key == "device_target":
            try:
                _settings.use_device(str(value).lower())
            except BadSetting as error:
                raise ValueError(error) from error
        else:
            raise ValueError(f"no setting stands for {key}")


def get_context(attr_key):
    readings = {"mode": int(_settings.eager), "device_target": _settings.device.upper()}
    if attr_key not in readings:
        raise ValueError(f"no setting stands for {attr_key}")
    return readings[attr_key]
