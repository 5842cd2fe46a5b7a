"""What a getter returns for a value that was set, by a key's ``x-reads-as``."""

from __future__ import annotations

import json
import posixpath
import struct
from typing import Any, Callable

from .api import Schema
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
    "path": lambda path: posixpath.normpath(posixpath.join(CWD, path)),
    "lower": str.lower,
    "lists": _lists,
}


def read_back(schema: Schema, value: Any) -> Any:
    form = schema.get("x-reads-as")
    if form == "text":  # of the value as it was given: True reads "True"
        return str(value)
    stored = convert(schema, value)
    return _FORMS[form](stored) if form else stored
