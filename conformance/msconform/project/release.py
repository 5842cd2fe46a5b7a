"""The releases of MindSpore that a project may run on, where its settings name none."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from ..contract import releases
from ..errors import UsageError
from .requirements import PACKAGES, Requirement

_ADVICE = "choose with --profile, or with profile under [tool.msconform] in pyproject.toml"


class Choice(NamedTuple):
    profiles: tuple[str, ...]
    notice: str  # how they were chosen
    unknown: str = ""  # why no verdict holds, if the project is for a release that the contract lacks


def installed_version() -> str | None:
    from importlib import metadata  # it is slow to import, and most projects have a pin

    for name in PACKAGES:
        with contextlib.suppress(metadata.PackageNotFoundError, InvalidVersion, TypeError):
            return str(Version(metadata.version(name)))
    return None


def _allows(requirement: Requirement, version: str) -> bool:
    return any(each.contains(version, prereleases=True) for each in requirement.alternatives)


def _exact_versions(specifiers: SpecifierSet) -> list[str]:
    return [each.version for each in specifiers if each.operator in ("==", "===") and "*" not in each.version]


def _best_fitting(versions: Iterable[str], requirements: Sequence[Requirement]) -> list[str]:
    """The versions that meet all the requirements. Requirements that exclude each other are alternatives."""
    met = {
        version: {number for number, each in enumerate(requirements) if _allows(each, version)}
        for version in versions
    }
    return [version for version, own in met.items() if own and not any(own < other for other in met.values())]


def _three_numbers(version: str) -> str:
    """To pip, 2.7 is 2.7.0. A candidate or a development build counts as its release."""
    return ".".join(map(str, (*Version(version).release, 0, 0)[:3]))


def _nearest_profile(version: str) -> str:
    try:
        return releases.resolve(version if version in releases.VERSIONS else _three_numbers(version))[0]
    except UsageError:
        return releases.PROFILES[0]


def named(profiles: Sequence[str]) -> str:
    """Several go by their full versions, since "2.2.10 to 2.2" would puzzle."""
    return releases.span(profiles) if len(profiles) > 1 else profiles[0]


def _choice(versions: Sequence[str], reason: str) -> Choice:
    by_version = {each: _nearest_profile(each) for each in versions}
    profiles = tuple(sorted(set(by_version.values()), key=releases.position))
    notice = f"judging by MindSpore {named(profiles)}, since {reason}"
    for version, profile in by_version.items():
        if not releases.is_release(_three_numbers(version)):
            advice = f"pass --profile {profile} to accept the verdict for the nearest one"
            return Choice(profiles, notice, f"{reason}, and that is no known release; {advice}")
    return Choice(profiles, notice + f"; {_ADVICE}" * (len(profiles) > 1))


def choose(by_folder: Iterable[Sequence[Requirement]]) -> Choice:
    """From the requirements of a folder and of those above it. The nearer win where they disagree."""
    folders = list(filter(None, by_folder))
    ranges = [each for folder in folders for requirement in folder for each in requirement.alternatives]
    pins = [version for each in ranges for version in _exact_versions(each)]
    known = list(map(Version, releases.VERSIONS))
    versions = [*releases.VERSIONS, *(each for each in dict.fromkeys(pins) if Version(each) not in known)]
    used: list[Requirement] = []
    for requirements in folders:
        if fitting := _best_fitting(versions, requirements):
            versions = fitting
            used += (each for each in requirements if any(_allows(each, version) for version in versions))
        elif not used:  # such as >=3
            bound = next(iter(requirements[0].alternatives[0])).version.removesuffix(".*")
            reason = f"{requirements[0].path} asks for {requirements[0]}"
            advice = "choose the one to judge by with --profile"
            return _choice([bound], reason)._replace(
                unknown=f"{reason}, which no known release meets; {advice}"
            )
    exact = [each for each in used if all(map(_exact_versions, each.alternatives))]
    reason = " and ".join(dict.fromkeys(f"{each.path} asks for {each}" for each in exact or used))
    if len(versions) == 1 and exact:
        return _choice(versions, reason)
    installed = installed_version()
    if installed and (installed in versions or all(_allows(each, installed) for each in used)):
        return _choice([installed], f"{installed} is installed")
    return _choice(versions, reason or "no release is required or installed")
