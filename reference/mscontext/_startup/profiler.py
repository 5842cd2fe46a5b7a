"""MS_PROFILER_OPTIONS, which the import reads. The output folder is made, and nothing is profiled."""

from __future__ import annotations

import json
import os
from typing import Any

from .. import _release as release
from .._checks import refusal
from .log import logger

_KEEPS_A_RECORD = release.before("2.5.0")


def _load() -> dict[str, Any]:
    """Empty if the text is not JSON."""
    try:
        options = json.loads(os.environ["MS_PROFILER_OPTIONS"])
    except ValueError:
        logger().error("MS_PROFILER_OPTIONS is not valid JSON, so no profiler starts.")
        return {}
    if not options and not _KEEPS_A_RECORD:
        logger().error("MS_PROFILER_OPTIONS is empty, so no profiler starts.")
        return {}
    if not isinstance(options, dict):
        error = TypeError if isinstance(options, (int, float)) and not _KEEPS_A_RECORD else AttributeError
        raise refusal(error, "MS_PROFILER_OPTIONS", "a JSON object", options)
    return options


# Rules: import.starts-the-profiler, import.profiler-options-must-be-an-object
def read_options() -> None:
    if _KEEPS_A_RECORD and os.environ.get("MS_PROFILER_RUN_CONFIG"):
        return  # a parent process has done this
    options = _load()
    starts = options.get("start") is True if _KEEPS_A_RECORD else bool(options.get("start"))
    folder = options.get("output_path")
    if not isinstance(folder, str) or (_KEEPS_A_RECORD and not os.path.isabs(folder)):
        folder = os.path.abspath("data")
    if starts:
        os.makedirs(folder, exist_ok=True)
    if _KEEPS_A_RECORD:
        os.environ["MS_PROFILER_RUN_CONFIG"] = json.dumps({"start": starts, "output_path": folder})
