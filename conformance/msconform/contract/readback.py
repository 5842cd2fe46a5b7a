"""Work out what a getter returns for a value that was set, such as 3.5 for "3.5GB"."""

from __future__ import annotations

import json
import posixpath
import struct
from typing import Any, Callable

from .keys import Key
from .values import CWD
from .verdict import convert


def _float32(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def _lists(value: Any) -> Any:
    return list(map(_lists, value)) if isinstance(value, (list, tuple)) else value


_FORMS: dict[str, Callable[[Any], Any]] = {
    "digit": lambda flag: "1" if flag else "0",
    "json": json.dumps,
    "float32": _float32,
    "gigabytes": lambda size: _float32(float(size[:-2])),
    "bytes": lambda size: int(float(size[:-2]) * 2**30),
    # CWD stands for the case's folder, which is known only at run time. Links have rules of their own.
    "path": lambda path: posixpath.normpath(posixpath.join(CWD, path)),
    "lower": str.lower,
    "lists": _lists,
}


def read_back(key: Key, value: Any, accepted: bool = True) -> Any:
    """What the key reads as after it was given the value. A few keys store even a value that they refuse."""
    if "reads" in (effects := key.effects(value, accepted)):
        return effects["reads"]
    form = key.reads_as
    if form == "text":  # of the value as it was given: True reads "True"
        return str(value)
    stored = convert(key.constraints, value)
    return _FORMS[form](stored) if form else stored
