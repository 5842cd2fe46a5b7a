"""The cases about one key: its default, each sample, each device, and its deprecation notice."""

from __future__ import annotations

from .. import DEVICES
from ..keys import Key
from ..steps import Data
from ..values import matches
from .reuse import once_per_definition
from .samples import Sample, plain_samples, slug, usable_samples
from .steps import Derived, case, level, reading_default, setting, value_case


def _back_to_default(key: Key) -> Derived:
    """Setting the default proves little, so set it after another value."""
    if key.once or key.is_ignored or not key.has_default:
        return
    built = [value_case(key, sample) for sample in plain_samples(key)[:4]]
    reads = [each for each in built if "returns" in each["steps"][-1] and not each["files"]]
    default = [each for each in reads if matches(each["steps"][-1]["returns"], key.default)]
    other = [each for each in reads if each not in default]
    if default and other:
        steps = [*other[0]["steps"][:-1], *default[0]["steps"][-2:]]
        yield "back-to-default", {**default[0], "steps": steps}


def _on_other_devices(key: Key, ordinary: Sample) -> Derived:
    name = key.path[-1]
    for device in DEVICES if key.devices else ():
        if device not in key.devices:
            step, files = setting(key, ordinary.value)
            steps: list[Data] = [{**step, "accepts": True}, *reading_default(key)]
            steps = [{**each, "warns": [name]} if name in each["call"] else each for each in steps]
            yield f"ignored-on-{device}", case(key, steps, False, files=files, target=device)
        elif device != key.target:
            yield f"applies-on-{device}", {**value_case(key, ordinary), "target": device}


def _notices(key: Key, ordinary: Sample) -> Derived:
    def with_notice(names: tuple[str, ...], exact: bool) -> Data:
        data, call = value_case(key, ordinary), setting(key, ordinary.value)[0]["call"]
        last = max(index for index, step in enumerate(data["steps"]) if step["call"] == call)
        steps = [*data["steps"][:last], {**data["steps"][last], "deprecates": list(names)}]
        return {**data, "steps": steps, **level(exact or key.is_undocumented())}

    if key.deprecation and key.deprecation.notice:
        yield "deprecation", with_notice(key.path[-1:], False)
        if key.deprecation.names:
            yield "replacement", with_notice(key.deprecation.names, True)
    elif not any(each.deprecation and each.deprecation.notice for each in key.lineage()):
        yield "deprecation", with_notice((), True)


@once_per_definition
def cases(key: Key) -> Derived:
    for step in reading_default(key):
        exact = key.is_undocumented("read", "default") or bool(key.reads_as)
        yield "default", case(key, [{**step, **level(exact)}], exact)
    usable = usable_samples(key)
    for sample in usable:
        yield slug(sample.value), value_case(key, sample)
    if ordinary := next((sample for sample in usable if sample.accepted), None):
        yield from _back_to_default(key)
        yield from _on_other_devices(key, ordinary)
        yield from _notices(key, ordinary)
