"""The cases about the caller's side: its arguments, their classes, and its process."""

from __future__ import annotations

from .. import calls
from ..keys import Key
from .background import State, local_choices, settings
from .reuse import once_per_definition
from .samples import plain_samples, refused_values
from .steps import Derived, bare_case, is_disputed, quietly, setup, value_case


def leaves_alone(key: Key, state: State) -> Derived:
    """One case for an argument and all the keys inside it, or for a function without arguments."""
    if len(key.path) > 1 or (not key.path and key.children):
        return
    below = [each for each in key.walk() if each.path and not each.is_left_out]
    accepted = [(each, value) for each in below for value in local_choices(each)]
    refused = [(each, value) for each in below for value in refused_values(each)]
    tries = settings([*accepted, *refused])
    texts = tries.texts if key.path else [calls.write(key.callee)]
    if key.path and not accepted:
        return
    resets = [calls.write(each.name) for each in state.keys.values() if key.function in each.resets]
    rest = [*texts[1:], *state.reads(each.name for each in below), *resets]
    watched = {"process": "leaves-the-process-alone"}
    if any(len(each.path) > 1 or isinstance(value, (list, dict)) for each, value in accepted):
        watched["arguments"] = "leaves-its-arguments-alone"
    exact = any(is_disputed(each, value) for each, value in accepted[:1])
    for watch, name in watched.items():
        steps = [*setup(key), {**quietly(texts[0]), "watch": [watch]}]
        steps += [{"prepare": rest, "watch": [watch]}] if rest else []
        yield name, bare_case(key, steps, exact, files=tries.files)


@once_per_definition
def subclasses(key: Key) -> Derived:
    """An instance of a subclass does what one of the class does. A bool can have none."""
    if any(each.names_file for each in key.lineage()[:-1]):
        return
    for sample in plain_samples(key)[:1]:
        if len(key.path) > 1 or not isinstance(sample.value, (bool, type(None))):
            data = value_case(key, sample)
            steps = [{**step, "subclasses": step.get("accepts"), "accepts": False} for step in data["steps"]]
            yield "takes-a-subclass", {**data, "steps": steps}
