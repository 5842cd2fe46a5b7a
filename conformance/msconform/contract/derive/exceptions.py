"""The derived cases that MindSpore does not keep to. `schemas/variants.yaml` names the rule behind each."""

from __future__ import annotations

import fnmatch
import functools
import re
from typing import Any

from ...files import resources
from .. import cache
from ..releases import Range

PATH = resources.SCHEMAS / "variants.yaml"


def _read() -> dict[str, list[dict[str, Any]]]:
    from ...files import yamlfile  # slow to import

    return dict(yamlfile.load(PATH).data)


@functools.cache
def written() -> dict[str, list[dict[str, Any]]]:
    """The file's entries, by section."""
    return cache.cached("variants", _read)


def in_release(section: str, profile: str) -> list[dict[str, Any]]:
    return [each for each in written()[section] if profile in Range(each.get("since"), each.get("before"))]


@functools.cache
def _pattern(profile: str) -> re.Pattern[str]:
    patterns = (pattern for each in in_release("exceptions", profile) for pattern in each["cases"])
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "$^")


def has(case_id: str, profile: str) -> bool:
    return bool(_pattern(profile).match(case_id))
