"""The counterpart of mindspore.device_context.cpu, which has each function of its modules too."""

from . import op_tuning
from .op_tuning import threads_num

__all__ = ["op_tuning", "threads_num"]
