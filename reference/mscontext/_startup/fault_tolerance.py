"""MS_ENABLE_TFT and MS_ENABLE_THM, which the import parses from 2.7.1 on."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from .._checks import refusal
from .._paths import load_json
from .log import logger


def _items(variable: str) -> Iterator[tuple[str, str]]:
    text = os.environ.get(variable, "").replace("{", "").replace("}", "").strip()
    for item in filter(None, text.split(",")):
        if ":" not in item:
            raise refusal(IndexError, variable, "a list of NAME:VALUE items", os.environ[variable])
        name, value = item.split(":")[:2]
        yield name.strip(), value.strip()


# Rule: import.exports-the-status-settings
def _status_settings(path: str) -> dict[str, Any]:
    settings: dict[str, Any] = load_json("HCCL_STATUS_SAVE_CONFIG", path.strip("'\""))
    if not os.path.isabs(str(settings.get("HCCL_STATUS_SAVE_PATH", "/"))):
        logger().warning("HCCL_STATUS_SAVE_PATH is not absolute, so /tmp takes its place.")
        settings["HCCL_STATUS_SAVE_PATH"] = "/tmp"
    return settings


# Rule: import.parses-the-fault-tolerance-switches
def read_switches() -> None:
    switches = dict(_items("MS_ENABLE_TFT"))
    health = dict(_items("MS_ENABLE_THM"))
    switches.update(health)
    status = (
        _status_settings(health["HCCL_STATUS_SAVE_CONFIG"]) if "HCCL_STATUS_SAVE_CONFIG" in health else {}
    )
    if switches.get("ARF") == "1":
        logger().warning("ARF turns TTP on, and hccl_watchdog off.")
    if switches.get("HCCL_STATUS_SAVE") == "1":
        os.environ["HCCL_STATUS_SAVE"] = "1"
        if "HCCL_STATUS_SAVE_PATH" not in status:
            raise TypeError(
                "HCCL_STATUS_SAVE needs an HCCL_STATUS_SAVE_CONFIG that gives HCCL_STATUS_SAVE_PATH."
            )
        os.environ["HCCL_STATUS_SAVE_PATH"] = status["HCCL_STATUS_SAVE_PATH"]
        os.environ["HCCL_STATUS_SAVE_INTERVAL"] = str(status.get("HCCL_STATUS_SAVE_INTERVAL"))
