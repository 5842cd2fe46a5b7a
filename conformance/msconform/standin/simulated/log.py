"""MindSpore's log, as programs use it for their own messages."""

from __future__ import annotations

import logging
import sys
from typing import Any

__all__ = ["get_level", "get_log_config"]

_ms: Any = sys.modules["mindspore"]
get_level, get_log_config = _ms.get_level, _ms.get_log_config

_logger = logging.Logger("mindspore", 10 * (int(get_level()) + 1))
_logger.parent = logging.getLogger("mindspore")  # where a test can capture the records
debug, info, warning = _logger.debug, _logger.info, _logger.warning
error, critical = _logger.error, _logger.critical


def _get_logger() -> logging.Logger:
    return _logger
