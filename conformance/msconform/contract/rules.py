"""Rule files: the part of the contract that a schema cannot state."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import formats, resources, yamlfile
from ..errors import InputError
from ..profiles import LEVELS, PROFILES
from .cases import Case, Data, Rule, applies, build_case, build_step

_INHERITED = ("level", "target", "devices", "absent", "hooks")


@dataclass(frozen=True)
class WrittenRule:
    rule: Rule
    data: Data
    _built: dict[tuple[str, str], list[Case]] = field(default_factory=dict, compare=False, repr=False)

    def _case_data(self, name: str) -> Data:
        own = self.data["cases"][name]
        shared = {key: self.data[key] for key in _INHERITED if key in self.data}
        merged = {key: {**self.data.get(key, {}), **own.get(key, {})} for key in ("env", "files")}
        return {**shared, **own, **merged}

    def case(self, name: str, profile: str, level: str) -> Case | None:
        """One case of the rule, or None if a run at this profile and level does not include it."""
        data = self._case_data(name)
        if not (applies(self.data, profile, "exact") and applies(data, profile, level)):
            return None
        if not any(applies(step, profile, level) for step in data["steps"]):
            return None
        return build_case(self.rule, name, data, profile, level)

    def cases(self, profile: str, level: str) -> list[Case]:
        if (profile, level) not in self._built:
            built = (self.case(name, profile, level) for name in self.data["cases"])
            self._built[profile, level] = list(filter(None, built))
        return self._built[profile, level]

    def profiles(self) -> list[str]:
        return [profile for profile in PROFILES if any(self.cases(profile, LEVELS[-1]))]

    def variables(self) -> Iterator[str]:
        """Every environment variable that the rule names, in any release."""
        for name in self.data["cases"]:
            data = self._case_data(name)
            yield from data["env"]
            for step in data["steps"]:
                yield from (*step.get("env", ()), *step.get("setenv", ()))


def _check_cases(written: WrittenRule, document: yamlfile.Document, index: int) -> None:
    """What the schema cannot see: the calls, the paths, and ranges that leave nothing to run."""
    for name, case in written.data["cases"].items():
        place = (index, "cases", name)
        for number, step in enumerate(case["steps"]):
            try:
                build_step(step)
            except ValueError as error:
                raise document.error(str(error), (*place, "steps", number)) from None
        try:
            built = [written.case(name, profile, LEVELS[-1]) for profile in PROFILES]
        except ValueError as error:
            raise document.error(str(error), place) from None
        if not any(built):
            raise document.error(f"case {name} belongs to no profile; check since and until", place)


def load_file(path: Path, *, check: bool = True) -> list[WrittenRule]:
    """Read one rule file. Raises InputError with the file, line and cause."""
    document = yamlfile.load(path)
    if check:
        formats.check_document("rules", document)
    found: dict[str, WrittenRule] = {}
    for index, data in enumerate(document.data):
        if data["id"] in found:
            raise document.error(f"the rule id {data['id']} is used twice", (index, "id"))
        rule = Rule(data["id"], data["statement"], path.stem, data["source"], erratum=data.get("erratum"))
        found[rule.id] = WrittenRule(rule, data)
        if check:
            _check_cases(found[rule.id], document, index)
    return list(found.values())


def _files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    files = sorted(path for path in place.rglob("*") if path.suffix.lower() in (".yaml", ".yml"))
    if not files:
        raise InputError(place, "this folder holds no .yaml or .yml rule file")
    return files


@functools.cache
def _bundled() -> tuple[WrittenRule, ...]:
    # The project's tests check these files, so a run does not pay for that again.
    return tuple(rule for path in _files(resources.RULES) for rule in load_file(path, check=False))


def load(extra: Sequence[Path] = ()) -> list[WrittenRule]:
    """The bundled rules, then those in the user's files and folders."""
    found = {written.rule.id: written for written in _bundled()}
    for path in dict.fromkeys(path for place in extra for path in _files(place)):
        for written in load_file(path):
            if found.setdefault(written.rule.id, written) is not written:
                topic = found[written.rule.id].rule.topic
                raise InputError(path, f"the rule id {written.rule.id} is taken by a rule in {topic}")
    return list(found.values())
