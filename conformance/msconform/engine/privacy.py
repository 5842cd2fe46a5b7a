"""Keep the user's home folder and inherited variables out of reports."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from ..contract.cases import Case
from . import wording

_SHORTEST = 8  # a shorter value, such as "1" or "true", says nothing about the user and is all over a report
_VERBATIM = ("names", "ignored", "raised", "missing", "outcome", "aspect", "float", "int")


class Redactor:
    """Replaces the home folder by ``~`` and the value of an inherited variable by ``${NAME}``."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self._stand_ins = {value: f"${{{name}}}" for name, value in env.items() if len(value) >= _SHORTEST}
        home = os.path.expanduser("~").rstrip("/\\")
        if len(home) > 1:
            self._stand_ins.update({home: "~", os.path.realpath(home): "~"})
        for value, stand_in in list(self._stand_ins.items()):  # as repr() and JSON would spell it
            self._stand_ins.update(dict.fromkeys((repr(value)[1:-1], json.dumps(value)[1:-1]), stand_in))
        longest_first = sorted(self._stand_ins, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def redact(self, data: Any, case: Case | None = None) -> Any:
        """Redact every text in JSON data, except for what the case itself spells out."""
        if isinstance(data, str):
            return self._pattern.sub(lambda found: self._stand_in(found[0], case), data)
        if isinstance(data, list):
            return [self.redact(item, case) for item in data]
        if isinstance(data, dict):
            return {name: self._redact_field(name, item, case) for name, item in data.items()}
        return data

    def _redact_field(self, name: str, item: Any, case: Case | None) -> Any:
        if name == "files" and isinstance(item, dict):  # the only keys that can hold a path
            return {self.redact(path, case): state for path, state in item.items()}
        return item if name in _VERBATIM else self.redact(item, case)

    def _stand_in(self, value: str, case: Case | None) -> str:
        if case:
            steps = [
                f"{step.text} {step.message} {wording.expectation(step.expected)}" for step in case.steps
            ]
            if any(value in text for text in (*steps, str(case.env), str(case.files))):
                return value
        return self._stand_ins[value]
