"""Which of the values that a script gave are in force when it stops."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..contract import api
from ..contract.keys import Key
from ..contract.readback import read_back
from ..contract.values import matches
from ..text import literal
from ..worker import wire
from .records import Call, Given, Setting, Status, place_of


def _reads_back(key: Key, value: Any, read: Any) -> bool:
    if key.reads_as in ("path", "bytes") or isinstance(value, (dict, wire.Opaque)):
        return bool(read) or not value  # what these read depends on the machine, or on earlier calls
    try:
        expected = read_back(key, value)
    except (TypeError, ValueError):  # MindSpore does not look at a value that it drops
        return False
    return matches(expected, read) or bool(expected == read)


def _standing(
    call: Call, given: Given, key: Key | None, reads: Mapping[str, Any]
) -> tuple[Status, str | None]:
    if given["unchecked"]:
        return "unchecked", given["unchecked"]
    if call["dropped"] or (key and key.is_ignored):
        return "ignored", "MindSpore drops it"
    if key and key.read_call and key.read_call in reads:
        read = wire.decode(reads[key.read_call])
        if not _reads_back(key, wire.decode(given["value"]), read):
            return "ignored", f"it reads {literal(read)} in the end"
    return "effective", None


def _setting(call: Call, given: Given, key: Key | None, reads: Mapping[str, Any]) -> Setting:
    status, cause = _standing(call, given, key, reads)
    value = None if status == "unchecked" else literal(wire.decode(given["value"]))
    return {"name": given["name"], "value": value, "status": status, "cause": cause, **place_of(call)}


def _survives_reset(setting: Setting, key: Key | None) -> bool:
    """A reset leaves some keys as they are."""
    if not (key and key.read_call and setting["status"] == "effective"):
        return False
    return key.has_default and setting["value"] != literal(key.default)


def settings(calls: Iterable[Call], reads: Mapping[str, Any], profile: str) -> Iterator[Setting]:
    """For each thing that was set, the value in force and any later one that had no effect, in order."""
    keys = api.keys(profile)
    kept: list[tuple[str, Setting]] = []
    for call in calls:
        if "reset_" in call["function"]:
            setter = call["function"].replace("reset_", "set_") + "."
            kept = [
                (slot, each)
                for slot, each in kept
                if not each["name"].startswith(setter) or _survives_reset(each, keys.get(each["name"]))
            ]
        for given in call["given"]:
            key = keys.get(given["name"])
            setting = _setting(call, given, key, reads)
            slot = (key and key.read_call) or given["name"]  # set_device and set_context share their keys
            replaces = (
                ("effective", "ignored", "unchecked") if setting["status"] != "ignored" else ("ignored",)
            )
            kept = [pair for pair in kept if pair[0] != slot or pair[1]["status"] not in replaces]
            kept.append((slot, setting))
    return (setting for _, setting in kept)
