"""Check a script without a file, for the tests that try thousands."""

from msconform.check.checker import Checker
from msconform.files.source import Source
from msconform.project.settings import Settings

HEAD = "import os, mindspore as ms\n"


def findings(code, profile, device=None):
    """The code's first line is line 2."""
    return list(Checker().check(Source("a.py", HEAD + code), Settings((profile,), device), True).findings)


def errors(code, profile, device=None):
    return [finding for finding in findings(code, profile, device) if finding.severity == "error"]


def verdicts(code, profile, device=None):
    """Such as ``3 error set-twice``, without the notes about deprecation and unchecked files."""
    found = sorted(findings(code, profile, device), key=lambda each: each.span)
    kept = [each for each in found if each.code not in ("deprecated", "unchecked")]
    return [f"{each.span.line} {each.severity} {each.code}" for each in kept]
