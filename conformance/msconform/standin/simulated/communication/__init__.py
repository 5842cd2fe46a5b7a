"""Runs afresh as ``mindspore.communication`` in each stand-in that has placeholders."""

from .management import *  # noqa: F403
from .management import __all__ as __all__
