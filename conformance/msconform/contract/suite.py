"""All the cases of one profile and level. Cheap to import: what builds them is loaded only when needed."""

from __future__ import annotations

import fnmatch
import functools
import re
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from . import cache, releases
from .cases import Case
from .contents import Suite

if TYPE_CHECKING:
    from .rules import WrittenRule


def existence_id(function: str) -> str:
    """The id of the one case that fails when a function is missing."""
    return f"{function}/exists"


def own_rules(places: Sequence[Path]) -> list[WrittenRule]:
    """The rules in a user's files and folders."""
    if not places:
        return []
    from . import rules

    return rules.load(places)[len(rules.load()) :]


def _survey() -> tuple[frozenset[str], frozenset[str]]:
    from . import dialect, relations, rules

    boundaries = dialect.boundaries().union(
        relations.boundaries(), *(rule.boundaries() for rule in rules.load())
    )
    return boundaries, frozenset(name for rule in rules.load() for name in rule.variables())


@functools.cache
def _boundaries_and_variables() -> tuple[frozenset[str], frozenset[str]]:
    return cache.cached("rules", _survey)


def variables(own: Sequence[WrittenRule] = ()) -> frozenset[str]:
    """Every environment variable that a rule names, in any release."""
    return _boundaries_and_variables()[1].union(*(rule.variables() for rule in own))


def distinct_profiles(own: Sequence[WrittenRule] = ()) -> list[str]:
    """One profile for each run of releases that have the same cases, by its short name if it has one."""
    boundaries = _boundaries_and_variables()[0].union(*(rule.boundaries() for rule in own))
    groups = dict.fromkeys(releases.alike(profile, boundaries) for profile in releases.PROFILES)
    short = releases.SHORT_NAMES.values()
    return [name for group in groups for name in [each for each in group if each in short] or group[:1]]


_in_use: weakref.WeakValueDictionary[str, Suite] = weakref.WeakValueDictionary()


@functools.lru_cache(maxsize=8)
def _bundled(profile: str, level: str) -> Suite:
    """The last few are kept, and so is each that a caller still holds."""

    def assemble() -> Suite:
        from . import assembly, rules

        return assembly.assemble(profile, level, rules.load(), assembly.derived_cases(profile, level))

    name = f"{profile}-{level}"
    return _in_use.get(name) or _in_use.setdefault(name, cache.cached(name, assemble))


def load(profile: str, level: str = "exact", own: Sequence[WrittenRule] = ()) -> Suite:
    """The bundled cases, and those of the user's own rules."""
    bundled = _bundled(profile, level)
    if not own:
        return bundled
    from . import assembly, rules

    derived = [case for case in bundled.cases if case.rule.derived or case.is_variant]
    derived = [case for case in derived if case.id != existence_id(case.rule.id)]
    return assembly.assemble(profile, level, [*rules.load(), *own], derived)


def build(profile: str, level: str = "exact", written: Sequence[WrittenRule] = ()) -> list[Case]:
    """The cases alone. ``written`` is what `rules.load` returns, if the user has rules of their own."""
    return list(load(profile, level, [rule for rule in written if not rule.is_bundled]).cases)


def select(cases: Sequence[Case], patterns: Sequence[str] | None) -> list[Case]:
    """The cases whose id contains one of the patterns, in any letter case. None selects all."""
    if not patterns:
        return list(cases)
    wanted = re.compile("|".join(fnmatch.translate(f"*{pattern.lower()}*") for pattern in patterns))
    return [case for case in cases if wanted.match(case.id.lower())]
