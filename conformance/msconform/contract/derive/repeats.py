"""Derive the cases in which a second call is refused.

``runtime.set_memory`` may be called only once, and ``device_id`` cannot change once it has been read.
"""

from __future__ import annotations

from typing import Any

from ..keys import Key
from ..readback import read_back
from ..scaffold import Scaffold
from ..steps import Data
from ..values import matches
from .reuse import once_per_definition
from .samples import Sample, refused_values, slug, usable_samples
from .steps import Derived, reading, setting, value_case


def _two_values(key: Key) -> list[Sample]:
    """Up to two accepted values that really set the key, on every device. None or "" may set nothing."""
    return [
        sample
        for sample in usable_samples(key)
        if sample.accepted
        and not sample.exact
        and sample.value not in (None, "", [], {})
        and not {"devices", "level"} & Scaffold(key).notes(sample.value, accepted=True).keys()
    ][:2]


def _second_call(
    key: Key, first: Sample, value: Any, exception: str | None, read_first: bool = False
) -> Data:
    """The case of the first value, then a second call that raises `exception`, then a read of the first."""
    data = value_case(key, first)
    step, files = setting(key, value)
    after = reading(key, read_back(key, first.value), True)
    steps = data["steps"] if read_first else data["steps"][: len(data["steps"]) - len(after)]
    second = {**step, "raises": exception} if exception else step
    return {**data, "level": "exact", "files": {**data["files"], **files}, "steps": [*steps, second, *after]}


def _in_both_threads(name: str, data: Data) -> Derived:
    """The case, and a copy that makes the refused call from another thread, where it is refused too."""
    yield name, data
    steps = [{**step, "thread": "raises" in step} for step in data["steps"]]
    yield f"{name}-in-a-thread", {**data, "steps": steps, "hooks": [*data["hooks"], "thread"]}


@once_per_definition
def cases(key: Key) -> Derived:
    if not (key.once or "read" in key.locked_by) or not (values := _two_values(key)):
        return
    first, *others = values
    if key.once:
        exception = key.constraints.exception("repeat")
        yield (
            "set-twice",
            _second_call(key, first, first.value, exception if key.once == "call" else None),
        )
        for value in (
            each for each in refused_values(key) if key.once == "call" and type(each) is type(first.value)
        ):
            yield f"set-again-to-{slug(value)}", _second_call(key, first, value, exception)
            break
        for other in others:
            yield from _in_both_threads("set-again", _second_call(key, first, other.value, exception))
    else:
        for other in others:
            if not matches(read_back(key, first.value), read_back(key, other.value)):
                data = _second_call(key, first, other.value, "TypeError", read_first=True)
                yield from _in_both_threads("locked-by-a-read", data)
