"""Find the release of MindSpore that a project's requirements ask for."""

from __future__ import annotations

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from ..contract import releases
from ..errors import UsageError
from ..files import source

_FILES = (
    "pyproject.toml",
    "requirements.txt",
    "setup.cfg",
    "setup.py",
    "environment.yml",
    "environment.yaml",
)
_FURTHER_FILES = ("requirements*.txt", "requirements/*.txt")
_NAME = r"(?<![\w./-])mindspore(?:[-_](?:gpu|ascend|cpu|dev|cuda\d*))?"
_CLAUSE = r"(?:[=~!<>]=|===|[<>=^~])? *\d[\w.*+]*"
_OPENING = r"""(?:\[[\w, -]*\])? *(?:\(|= *(?:\{ *version *= *)?["']|(?=[=~!<>])) *"""
_REQUIREMENT = re.compile(rf"{_NAME}{_OPENING}({_CLAUSE}(?: *, *{_CLAUSE})*)", re.IGNORECASE)
_WHEEL = re.compile(r"\bmindspore(?:_(?:gpu|ascend|dev))?-(\d[\w.]*)-(?:cp|py)\d")


class Pin(NamedTuple):
    profile: str
    notice: str


def _specifier(written: str) -> str:
    """Poetry's and conda's spellings in pip's."""
    if match := re.fullmatch(r"(=|==|===)? *(\d[\w.+]*)", written):
        return f"=={match[2]}"
    return re.sub(r"^=(?!=)|^(?=\d)", "==", re.sub(r"^(\^|~(?!=))", ">=", written))


def _profile(written: str) -> str | None:
    """The release that is named; for a range the default if it is allowed, and else the nearest that is."""
    specifier = _specifier(written)
    with contextlib.suppress(InvalidSpecifier, InvalidVersion):
        allowed = list(SpecifierSet(specifier).filter(releases.VERSIONS, prereleases=True))
        default = releases.position(releases.DEFAULT_PROFILE)
        if "*" in specifier and allowed:
            return releases.resolve(allowed[-1])[0]
        if allowed:
            return releases.resolve(min(allowed, key=lambda each: abs(releases.position(each) - default)))[0]
        number = Version(re.findall(r"\d[\w.]*\w|\d", specifier)[0]).base_version
        with contextlib.suppress(UsageError):
            return releases.resolve(number)[0]
        return releases.PROFILES[0]
    return None


def find(folder: Path, shown: str) -> Pin | None:
    """The first requirement in a folder's own files. `shown` is the folder as the user should see it."""
    further = [path for pattern in _FURTHER_FILES for path in sorted(folder.glob(pattern))]
    for path in (*(folder / name for name in _FILES), *further):
        text = re.sub(r"(?m)(^|\s)#.*", "", source.ascii_text(path))
        for match in (*_REQUIREMENT.finditer(text), *_WHEEL.finditer(text)):
            if profile := _profile(match[1]):
                name = Path(shown, path.relative_to(folder))
                asked = _specifier(match[1])
                return Pin(profile, f"judging by MindSpore {profile}, since {name} asks for mindspore{asked}")
    return None
