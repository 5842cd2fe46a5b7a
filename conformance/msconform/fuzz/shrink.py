"""Reduce a difference until no call, key, variable, file or device can be taken out of it.

Each trial runs both implementations, so this works on the sequence's own parts and not on the choices that
Hypothesis drew, of which there are many times more.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Callable

from .compare import Difference
from .sequence import Sequence


def _smaller(sequence: Sequence) -> Iterator[Sequence]:
    """The boldest cuts come first."""
    actions = sequence.actions
    size = len(actions) - 1
    while size > 0:
        for start in range(0, len(actions) - 1, size):
            end = min(start + size, len(actions) - 1)
            yield replace(sequence, actions=actions[:start] + actions[end:])
        size //= 2
    if len(sequence.devices) > 1:
        yield replace(sequence, target="CPU", devices=frozenset({"CPU"}))
    for device in sorted(sequence.devices - {"CPU", sequence.target}):
        yield replace(sequence, devices=sequence.devices - {device})
    for name in sequence.watch:
        yield replace(sequence, watch=tuple(each for each in sequence.watch if each != name))
    for name in sequence.env:
        yield replace(sequence, env={key: text for key, text in sequence.env.items() if key != name})
    for name in sequence.files:
        yield replace(sequence, files={key: text for key, text in sequence.files.items() if key != name})
    for index, action in enumerate(actions):
        simpler = [action.without(path) for path in action.settings()]
        simpler += [replace(action, setenv={})] if action.setenv else []
        simpler += [replace(action, paths={})] if action.paths else []
        simpler += [replace(action, reuses_path=False)] if action.reuses_path else []
        simpler += [replace(action, thread=False)] if action.thread else []
        simpler += [replace(action, subclasses=False)] if action.subclasses else []
        yield from (sequence.with_action(index, each) for each in simpler)


def shrink(difference: Difference, examine: Callable[[Sequence], Difference | None]) -> Difference:
    while smaller := next(filter(None, map(examine, _smaller(difference.sequence))), None):
        difference = smaller
    return difference
