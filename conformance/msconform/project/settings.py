"""A project's own settings: ``[tool.msconform]`` in pyproject.toml, under those of the command line."""

from __future__ import annotations

import functools
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..contract import DEVICES, catalogue, releases
from ..errors import InputError, UsageError
from ..files.folders import up_to_the_top
from ..files.reading import read_toml
from ..text import choose, nearest, shown
from . import release, requirements

DIALECTS = ("auto", "plain", "mindformers")
_OPTIONS = ("profile", "device", "dialect", "exclude", "select", "ignore", "config-keys")


@dataclass(frozen=True)
class Settings:
    """An empty value is one that is not given."""

    profiles: tuple[str, ...] = ()
    device: str | None = None
    dialect: str = ""
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    config_keys: Mapping[str, str] = field(default_factory=dict)
    notices: tuple[str, ...] = ()  # how the profiles were chosen, where the user may not expect it
    is_inferred: bool = False  # nobody named the profiles, so the job runs on one of them and not on all
    unknown_release: str = ""  # why there is no verdict, if the project is for a release that has no profile

    def over(self, project: Settings) -> Settings:
        """These settings win. A code that they select is not ignored for the project's sake."""
        return Settings(
            self.profiles or project.profiles,
            self.device or project.device,
            self.dialect or project.dialect or "auto",
            self.select or project.select,
            (*self.ignore, *(code for code in project.ignore if code not in self.select)),
            (),
            project.config_keys,
            self.notices if self.profiles else project.notices,
        )

    def reports(self, code: str) -> bool:
        return code not in self.ignore and (code in self.select or not self.select)


def _items(given: Iterable[str]) -> list[str]:
    return [item.strip() for each in given for item in each.split(",")]


def with_profiles(settings: Settings, given: Iterable[str]) -> Settings:
    """Raises UsageError."""
    resolved = [releases.resolve(version) for version in _items(given) if version != "all"]
    chosen = {profile for profile, _ in resolved} | set(releases.PROFILES if "all" in _items(given) else ())
    notices = tuple(notice for _, notice in resolved if notice)
    return replace(settings, profiles=tuple(sorted(chosen, key=releases.position)), notices=notices)


def _one_of(name: str, value: str, choices: Iterable[str]) -> str:
    known = {choice.lower(): choice for choice in choices}
    if value.lower() not in known:
        raise UsageError(f"there is no {name} {shown(value)}; {choose(value, list(known.values()))}")
    return known[value.lower()]


def codes(given: Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    """Raises UsageError. With no `known` codes, as for a command that has no use for them, none is kept."""
    return tuple(_one_of("code", code, known) for code in _items(given) if known)


def _texts(table: Mapping[str, Any], name: str) -> list[str]:
    values = table.get(name, [])
    values = (
        values
        if isinstance(values, list) and name not in ("device", "dialect")
        else [values] * (values != [])
    )
    if not all(isinstance(value, str) for value in values):
        raise UsageError(f"{name} must be text in quotes, not {shown(table[name])}")
    return values


def _config_keys(table: Any, above: str = "") -> Iterator[tuple[str, str]]:
    if not isinstance(table, dict):
        raise UsageError(
            'config-keys must be a table, with entries such as "system.mode" = "set_context.mode"'
        )
    for place, name in table.items():
        if isinstance(name, dict):  # a dotted key without quotes
            yield from _config_keys(name, f"{above}{place}.")
        elif isinstance(name, str) and name in catalogue.every_key():
            yield above + place, name
        else:
            close = nearest(name, catalogue.every_key(), 0.4) or "set_context.mode"
            raise UsageError(
                f'config-keys: {shown(name)} is no key of MindSpore; write one such as "{close}"'
            )


def _settings(table: Any, known_codes: Collection[str]) -> Settings:
    if not isinstance(table, dict):
        raise UsageError("it must be a table")
    for name in table:
        if name != _one_of("option", name, _OPTIONS):
            raise UsageError(f"write {name} in lower case")
    settings = Settings(
        device=next((_one_of("device", each, DEVICES) for each in _texts(table, "device")), None),
        dialect=next((_one_of("dialect", each, DIALECTS) for each in _texts(table, "dialect")), ""),
        select=codes(_texts(table, "select"), known_codes),
        ignore=codes(_texts(table, "ignore"), known_codes),
        exclude=tuple(_texts(table, "exclude")),
        config_keys=dict(_config_keys(table.get("config-keys", {}))),
    )
    return with_profiles(settings, _texts(table, "profile"))


def _relative(folder: Path) -> str:
    try:
        return os.path.relpath(folder)
    except ValueError:  # another drive
        return str(folder)


def _own_settings(folder: Path, known_codes: Collection[str]) -> Settings | None:
    """Those in the folder's own pyproject.toml. Raises InputError."""
    path = Path(_relative(folder), "pyproject.toml")
    if not (os.path.isfile(path) and b"msconform" in path.read_bytes()):
        return None
    tools = read_toml(path).get("tool")
    try:
        return (
            _settings(tools["msconform"], known_codes)
            if isinstance(tools, dict) and "msconform" in tools
            else None
        )
    except UsageError as error:
        raise InputError(path, f"[tool.msconform]: {error}") from None


class Projects:
    """Each file is judged by the nearest settings above it, or else by the requirements above it."""

    def __init__(self, given: Settings, known_codes: Collection[str] = ()) -> None:
        self.given = given
        self._known_codes = known_codes
        self._own: dict[Path, Settings | None] = {}
        self._required = functools.cache(lambda folder: requirements.find(Path(_relative(folder))))
        self._choices: dict[tuple[Path, ...], release.Choice] = {}
        self._settings: dict[Path, Settings] = {}

    def own(self, folder: Path) -> Settings | None:
        if folder not in self._own:
            self._own[folder] = _own_settings(folder, self._known_codes)
        return self._own[folder]

    def _choice(self, above: list[Path]) -> release.Choice:
        try:
            folders = tuple(filter(self._required, above))
        except InputError as error:  # the other projects of a run are still checked
            return release.choose([])._replace(unknown=str(error))
        if folders not in self._choices:
            self._choices[folders] = release.choose(map(self._required, folders))
        return self._choices[folders]

    def settings(self, folder: Path) -> Settings:
        """For the files of a folder, which is given as an absolute path. Raises InputError."""
        if folder not in self._settings:
            above = up_to_the_top(folder)
            found = self.given.over(next(filter(None, map(self.own, above)), Settings()))
            if not found.profiles:
                profiles, notice, unknown = self._choice(above)
                found = replace(
                    found, profiles=profiles, notices=(notice,), is_inferred=True, unknown_release=unknown
                )
            self._settings[folder] = found
        return self._settings[folder]
