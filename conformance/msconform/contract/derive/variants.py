"""Derive further cases from the written ones, by changes that must make no difference to MindSpore."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .. import api, calls, mentions, rules
from ..cases import Case, Rule
from ..readback import read_back
from ..steps import Data
from ..values import matches
from . import exceptions
from .background import choices, is_leaf, local_choices, settings, takes
from .steps import Derived, attempt

_OUTCOMES = ("raises", "warns", "deprecates", "env", "files")


class _Original(NamedTuple):
    data: Data
    case: Case

    @property
    def steps(self) -> list[Data]:
        return list(self.data["steps"])

    def changed(self, steps: Sequence[Data], **more: Any) -> Data:
        return {**self.data, "level": "exact", "steps": steps, **more}


def _is_once_only(step: Data, profile: str) -> bool:
    function = api.functions(profile).get(calls.parse(step["call"]).function)
    return bool(function and any(key.once for key in function.walk()))


def _repeated(original: _Original, profile: str) -> Derived:
    """Each call that warns, refuses or writes is made twice, with what it wrote undone in between."""
    steps, env = list[Data](), dict(original.data["env"])
    there = {name.partition("/")[0] for name in original.data["files"]}
    for step in original.steps:
        steps.append(step)
        env.update(step.get("setenv", {}))
        tops = {name.partition("/")[0] for name in step.get("files", ())}
        is_telling = any(step.get(name) not in (None, "any", [], {}) for name in _OUTCOMES)
        can_be_undone = tops.isdisjoint(there) and "*" not in "".join(tops)
        if is_telling and can_be_undone and ("raises" in step or not _is_once_only(step, profile)):
            before = {name: env.get(name) for name in step.get("env", ())}
            steps.append({**step, "setenv": before, "replace": dict.fromkeys(sorted(tops), False)})
        env.update(step.get("env", {}))
        there |= tops
    if len(steps) > len(original.steps):
        yield "repeated", original.changed(steps)


def _watching_the_process(original: _Original, profile: str) -> Derived:
    if any(step.get("files") for step in original.steps):
        steps = [{**step, "watch": ["process"]} if step.get("files") else step for step in original.steps]
        yield "leaves-the-process-alone", original.changed(steps)


def _after_other_values(original: _Original, profile: str) -> Derived:
    """First each key that the case passes takes all its values in turn, and then goes back to its default."""
    pairs = []
    for key in filter(
        is_leaf, filter(None, map(api.keys(profile).get, sorted(mentions.keys(original.case, profile))))
    ):
        values = local_choices(key) if key.has_default and key.read_call else []
        back = [each for each in values if matches(key.default, read_back(key, each))]
        is_plain = not any(each.live for each in key.lineage()) and not (
            key.once
            or key.affects
            or key.locked_by
            or any(key.effects(it.value, True) for it in choices(key))
        )
        if back and is_plain and takes(key, original.data.get("target") or "CPU"):
            pairs += [(key, each) for each in (*values, back[0])]
    if len(original.steps) > 2 and (start := settings(pairs, "earlier")).texts:
        files = {**start.files, **original.data["files"]}
        yield "after-other-values", original.changed([*attempt(start.texts), *original.steps], files=files)


def _spelt_otherwise(original: _Original, profile: str) -> Derived:
    for spelling in exceptions.in_release("spellings", profile):
        pairs: Mapping[str, str] = spelling["texts"]
        if any(
            other.removeprefix("_context").strip('(,": ') in str(original.data) for other in pairs.values()
        ):
            continue  # the case is about the two spellings

        def respell(text: Any, pairs: Mapping[str, str] = pairs) -> Any:
            for usual, other in pairs.items() if isinstance(text, str) else ():
                text = text.replace(usual, other)
            return text

        selection = calls.write(api.SET_CONTEXT, device_target=original.data.get("target", "CPU"))
        usual = [
            *([{"call": selection, "warns": "any"}] * (respell(selection) != selection)),
            *original.steps,
        ]
        files = {name: respell(content) for name, content in original.data["files"].items()}
        if files != original.data["files"] or any(respell(step["call"]) != step["call"] for step in usual):
            # Another spelling has notices of its own.
            steps = [{k: v for k, v in step.items() if k != "deprecates"} for step in usual]
            steps = [{**step, "call": respell(step["call"])} for step in steps]
            selects = (
                {"target": None, "devices": sorted(original.case.devices)}
                if len(usual) > len(original.steps)
                else {}
            )
            yield f"spelt-{spelling['id']}", original.changed(steps, files=files, **selects)


def _after_a_change(original: _Original, siblings: list[_Original]) -> Derived:
    """The first call is made once before, among the files and variables of a sibling case, or among none."""
    first, *rest = original.steps
    env, files = original.data["env"], original.data["files"]
    alike = [each.data for each in siblings if each.steps[0]["call"] == first["call"]]
    others = [each for each in alike if (each["env"], each["files"]) != (env, files)]
    earlier = others[0] if others else {"env": {}, "files": {}}
    if not (others or env or files):
        return
    written = {name for each in (original.data, *others[:1]) for name in each["steps"][0].get("env", ())}
    made = {
        name.partition("/")[0]
        for each in (original.data, *others[:1])
        for name in each["steps"][0].get("files", ())
    }
    gone = dict.fromkeys(sorted({name.partition("/")[0] for name in earlier["files"]} | made), False)
    if "*" not in "".join(gone):
        change = {
            "setenv": {
                **dict.fromkeys(sorted({*earlier["env"], *written})),
                **env,
                **first.get("setenv", {}),
            },
            "replace": {**gone, **files},
        }
        # After a refusal, the later steps would see what the earlier call has stored.
        steps = [*attempt([first["call"]]), {**first, **change}, *([] if "raises" in first else rest)]
        yield "after-a-change", original.changed(steps, env=earlier["env"], files=earlier["files"])


def _originals(written: rules.WrittenRule, profile: str) -> Iterator[_Original]:
    """The cases that are nothing but calls of the API, in one process."""
    for case in written.cases(profile, "exact"):
        data = written.case_data(case.id.partition("/")[2], profile, "exact")
        if data and all("call" in step and "missing" not in step for step in data["steps"]):
            yield _Original(data, case)


def variants(profile: str, level: str) -> Iterator[tuple[Rule, str, Data]]:
    """Each as its rule, name and data. All are at level exact, since the docs speak of single calls."""
    for written in rules.load() if level == "exact" else ():
        originals = list(_originals(written, profile))
        for original in originals:
            kinds = (_repeated, _watching_the_process, _after_other_values, _spelt_otherwise)
            found = [each for kind in kinds for each in kind(original, profile)]
            if not _is_once_only(original.steps[0], profile):
                found += _after_a_change(original, originals)
            for name, data in found:
                if not exceptions.has(f"{original.case.id}-{name}", profile):
                    yield written.rule, f"{original.case.id.partition('/')[2]}-{name}", data
