"""Derive further cases from the written ones, by changes that must make no difference to MindSpore."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .. import api, calls, mentions, rules
from ..cases import Case, Rule
from ..keys import Key
from ..readback import read_back
from ..steps import Data
from ..values import matches
from . import exceptions
from .background import TARGET_KEY, choices, is_leaf, local_choices, settings, takes
from .signatures import UNKNOWN_KEY
from .steps import Derived, attempt, quietly, reading, selecting

_ELSEWHERE = "elsewhere"


@dataclass(frozen=True)
class _Original:
    """A written case that has only calls, and perhaps the start of a backend."""

    data: Data
    case: Case
    profile: str

    @property
    def steps(self) -> list[Data]:
        return list(self.data["steps"])

    @property
    def target(self) -> str | None:
        target: str | None = self.data.get("target", "CPU")
        return target

    @property
    def called(self) -> set[str]:
        return {step.call.function for step in self.case.steps if step.call and not step.selects_target}

    @property
    def changes_the_target(self) -> bool:
        return "device_target=" in str(self.steps) or "set_device" in self.called or not self.target

    def setter(self, step: Data) -> Key | None:
        call = calls.parse(step["call"]) if "call" in step else None
        function = api.functions(self.profile).get(call.function) if call else None
        return function if function and not function.name.startswith("get_") else None

    def changed(self, steps: Sequence[Data], **more: Any) -> Data:
        return {**self.data, "level": "exact", "steps": steps, **more}


def _tops(paths: Iterable[str]) -> set[str]:
    return {path.partition("/")[0] for path in paths}


def _repeated(original: _Original) -> Derived:
    """Each setter is called twice, with what it wrote undone in between."""
    steps, env, there = list[Data](), dict(original.data["env"]), _tops(original.data["files"])
    for step in original.steps:
        steps.append(step)
        env.update(step.get("setenv", {}))
        made, setter = _tops(step.get("files", ())), original.setter(step)
        is_spent = setter and setter.once == "call" and "raises" not in step
        if (setter or step.get("warns")) and not is_spent and made.isdisjoint(there) and "*" not in str(made):
            before = {name: env.get(name) for name in step.get("env", ())}
            steps.append({**step, "setenv": before, "replace": dict.fromkeys(sorted(made), False)})
        env.update(step.get("env", {}))
        there |= made
    if len(steps) > len(original.steps):
        yield "repeated", original.changed(steps)


def _with_paths(original: _Original) -> Derived:
    """A call that writes leaves the process alone, and writes again in another working folder."""
    first, files = original.steps[0], original.data["files"]
    if any(step.get("files") for step in original.steps):
        steps = [{**step, "watch": ["process"]} if step.get("files") else step for step in original.steps]
        yield "leaves-the-process-alone", original.changed(steps)
    if first.get("files") and not files and "<cwd>" not in str([first, original.data["env"]]):
        moved = {f"{_ELSEWHERE}/{path}": state for path, state in first["files"].items()}
        steps = [first, {**first, "cd": _ELSEWHERE, "files": moved}]
        yield "in-another-folder", original.changed(steps, files={_ELSEWHERE: None})


def _is_plain(key: Key) -> bool:
    is_tied = key.once or key.affects or key.locked_by or any(each.live for each in key.lineage())
    return not (is_tied or any(key.effects(each.value, True) for each in choices(key)))


def _after_other_values(original: _Original) -> Derived:
    """First each key that the case passes takes all its values in turn, and then goes back to its default."""
    pairs, keys = [], api.keys(original.profile)
    for key in (
        keys[name] for name in sorted(mentions.keys(original.case, original.profile)) if name in keys
    ):
        values = local_choices(key) if is_leaf(key) and key.has_default and key.read_call else []
        back = [each for each in values if matches(key.default, read_back(key, each))]
        if back and _is_plain(key) and takes(key, original.target or "CPU"):
            pairs += [(key, each) for each in (*values, back[0])]
    if len(original.steps) > 2 and (start := settings(pairs, "earlier")).texts:
        files = {**start.files, **original.data["files"]}
        yield "after-other-values", original.changed([*attempt(start.texts), *original.steps], files=files)


def _after_a_reset(original: _Original) -> Derived:
    """The whole case is run once before, if one function resets all that it sets."""
    setters = {setter.name for step in original.steps if (setter := original.setter(step))}
    for reset in api.functions(original.profile).values():
        if (
            setters & set(reset.resets)
            and setters <= {*reset.resets, reset.name}
            and not original.case.features
        ):
            texts = [step["call"] for step in original.steps if "call" in step]
            yield "after-a-reset", original.changed([*attempt([*texts, f"{reset.name}()"]), *original.steps])


def _before_a_reset(original: _Original) -> Derived:
    """What a function did to the keys of another outlasts its own reset."""
    last, functions = original.steps[-1], api.functions(original.profile)
    setters = {setter.name for step in original.steps if (setter := original.setter(step))}
    read = calls.parse(last["call"]).function if "call" in last and "returns" in last else None
    variables = {name for step in original.steps for name in step.get("setenv", ())} | {*original.data["env"]}
    for reset in (each for each in functions.values() if setters & set(each.resets)):
        if read in {each.getter for each in functions.values() if each.name not in reset.resets} - {None}:
            unset = {**quietly(f"{reset.name}()"), "setenv": dict.fromkeys(sorted(variables))}
            again = {name: last[name] for name in ("call", "returns", "documented") if name in last}
            steps = [*original.steps, unset, {**again, "effects": "any"}]
            yield f"before-{reset.name}", original.changed(steps)


def _bystanders(original: _Original) -> list[str]:
    """For each function with keys, a call that gives a key which the case does not speak of its default."""
    found, words = dict[str, str](), str(original.data)
    for key in api.keys(original.profile).values():
        if key.function in found or len(key.path) != 1 or key.path[0] in words or not key.has_default:
            continue
        if is_leaf(key) and not key.devices and _is_plain(key) and key.default in local_choices(key):
            found[key.function] = settings([(key, key.default)]).texts[0]
    return list(found.values())


def _among_other_calls(original: _Original) -> Derived:
    """Between any two steps come other keys, refused calls, other APIs' resets, and the same target again."""
    if len(original.steps) <= 2:
        return
    functions = api.functions(original.profile).values()
    words = {"parallel", "ps", "algo", "cost"} & {
        word for name in original.called for word in name.split("_")
    }
    texts = [calls.write(each.name, **{UNKNOWN_KEY: 1}) for each in functions if each.parameters is None]
    texts += [
        f"{each.name}()" for each in functions if each.resets and words.isdisjoint(each.name.split("_"))
    ]
    texts += _bystanders(original)
    if not (original.changes_the_target or any("setenv" in step for step in original.steps)):
        texts.append(selecting(str(original.target)))
    steps = [each for step in original.steps for each in (*attempt(texts), step)]
    yield "among-other-calls", original.changed(steps[1:])


def _naming_the_target(original: _Original) -> Derived:
    """Each call of set_context comes from another target, and names the case's own after its other keys.

    The target is selected first, so it holds even if a later key is refused.
    """
    steps, target = list[Data](), original.target
    away = "GPU" if target == "CPU" else "CPU"
    for step in () if original.changes_the_target else original.steps:
        setter, refused = original.setter(step), step.get("raises")
        is_tried = "TypeError" not in refused if refused else target != "CPU"
        if setter and setter.name == api.SET_CONTEXT and is_tried and calls.parse(step["call"]).kwargs:
            call = f'{step["call"].removesuffix(")")}, device_target="{target}")'
            judged = {name: value for name, value in step.items() if name != "deprecates"}
            steps += [*attempt([selecting(away)]), {**judged, "call": call}]
            steps += reading(api.keys(original.profile)[TARGET_KEY], target, True) if refused else []
        else:
            steps.append(step)
    if len(steps) > len(original.steps) and away not in original.data.get("absent", ()):
        devices = sorted({*original.case.devices, away} - {"CPU"})
        yield "naming-the-target", original.changed(steps, devices=devices)


def _respelt(text: Any, spellings: Mapping[str, str]) -> Any:
    for usual, other in spellings.items() if isinstance(text, str) else ():
        text = text.replace(usual, other)
    return text


def _spelt_otherwise(original: _Original) -> Derived:
    for spelling in exceptions.in_release("spellings", original.profile):
        texts, selection = spelling["texts"], selecting(original.target or "CPU")
        selects = _respelt(selection, texts) != selection
        usual = [*[{"call": selection, "warns": "any"}] * selects, *original.steps]
        steps = [{name: _respelt(value, texts) for name, value in step.items()} for step in usual]
        files = {name: _respelt(content, texts) for name, content in original.data["files"].items()}
        if (steps, files) != (usual, original.data["files"]) and spelling["id"] not in str(original.data):
            # Another spelling has notices of its own.
            steps = [{name: value for name, value in step.items() if name != "deprecates"} for step in steps]
            machine = {"target": None, "devices": sorted(original.case.devices)} if selects else {}
            yield f"spelt-{spelling['id']}", original.changed(steps, files=files, **machine)


def _after_a_change(original: _Original, siblings: Sequence[_Original]) -> Derived:
    """The first call is made once before, among the files and variables of a sibling case, or among none."""
    (first, *rest), env, files = original.steps, original.data["env"], original.data["files"]
    setter = original.setter(first)
    alike = [each.data for each in siblings if each.steps[0].get("call") == first.get("call")]
    alike.sort(key=lambda each: "raises" in each["steps"][0])  # an accepted call has most to remember
    others = [each for each in alike if (each["env"], each["files"]) != (env, files)][:1]
    if (
        "call" not in first
        or (setter and any(key.once for key in setter.walk()))
        or not (others or env or files)
    ):
        return
    earlier = others[0] if others else {"env": {}, "files": {}, "steps": [{}]}
    written = {*earlier["env"], *first.get("env", ()), *earlier["steps"][0].get("env", ())}
    made = _tops([*earlier["files"], *first.get("files", ()), *earlier["steps"][0].get("files", ())])
    change = {
        "setenv": {**dict.fromkeys(sorted(written)), **env, **first.get("setenv", {})},
        "replace": {**dict.fromkeys(sorted(made), False), **files},
    }
    if "*" not in str(made):
        # After a refusal, the later steps would see what the earlier call has stored.
        steps = [*attempt([first["call"]]), {**first, **change}, *([] if "raises" in first else rest)]
        yield "after-a-change", original.changed(steps, env=earlier["env"], files=earlier["files"])


def _originals(written: rules.WrittenRule, profile: str) -> Iterator[_Original]:
    for case in written.cases(profile, "exact"):
        data = written.case_data(case.id.partition("/")[2], profile, "exact")
        if data and all(step.keys() & {"call", "hook"} and "missing" not in step for step in data["steps"]):
            yield _Original(data, case, profile)


_KINDS = (
    _repeated,
    _with_paths,
    _after_other_values,
    _after_a_reset,
    _before_a_reset,
    _among_other_calls,
    _naming_the_target,
    _spelt_otherwise,
)


def variants(profile: str, level: str) -> Iterator[tuple[Rule, str, Data]]:
    """Each as its rule, name and data. All are at level exact, since the docs speak of single calls."""
    for written in rules.load() if level == "exact" else ():
        originals = list(_originals(written, profile))
        for original in originals:
            found = (each for kind in _KINDS for each in kind(original))
            for name, data in (*found, *_after_a_change(original, originals)):
                if not exceptions.has(case_id := f"{original.case.id}-{name}", profile):
                    yield written.rule, case_id.partition("/")[2], data
