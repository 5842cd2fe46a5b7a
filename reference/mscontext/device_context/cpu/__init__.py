"""The counterpart of mindspore.device_context.cpu, which has each function of its modules too."""

from . import op_tuning
from .device import device_count, is_available
from .op_tuning import threads_num

__all__ = ["device_count", "is_available", "op_tuning", "threads_num"]
