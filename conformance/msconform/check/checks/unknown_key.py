"""Keys that no release has."""

from __future__ import annotations

from collections.abc import Iterator

from ...contract import catalogue
from ...text import nearest, shown
from ..events import Call, Read
from ..findings import ERROR, Finding
from ..job import Job
from ..judging import advice
from ..registry import check, script


def _of_getter(read: Read, profile: str) -> Iterator[Finding]:
    """Getters also answer for names that no schema lists, so only a plain mix-up or a typo is refused."""
    node, readable = read.key, catalogue.readable(profile)
    own = readable.get(read.name, frozenset())
    if (
        not (node and isinstance(name := node.value, str))
        or name in own
        or catalogue.keys_read(read.name, name)
    ):
        return
    cause = f"{read.name} has no key {shown(name)}"
    if others := [getter for getter, names in readable.items() if name in names]:
        yield Finding(node.span, ERROR, cause, f"read it with {others[0]}")
    elif (close := nearest(name, own, 0.88)) and not name.endswith(f"_{close}"):  # as in _mode
        yield Finding(node.span, ERROR, cause, f"did you mean {close}?")


@check(
    "unknown-key",
    Call,
    rules=["set_context", "set_auto_parallel_context", "configs.ascend-keys-are-refused-at-top-level"],
    example=script("ms.set_auto_parallel_context(gradient_mean=True)"),
)
def unknown_key(call: Call, job: Job) -> Iterator[Finding]:
    """No release has this key here. It is misspelt, or belongs in another dict or function.

    One that resembles no key may be of a release before 1.10, so it is a note under a version test, or where
    the error is caught.
    """
    if isinstance(call, Read):
        yield from _of_getter(call, job.profile)
    elif judged := job.judged(call):
        for node, container, cause, refusal in judged.unknown_keys(in_other_releases=False):
            name = refusal.path[-1]
            finding = Finding(node.start, ERROR, cause, advice.for_unknown(name, container, job.profile))
            likeness = 0.85 if len(str(name)) > 8 else 0.7  # one slip weighs more in a short name
            is_a_slip = nearest(name, {key.rpartition(".")[2] for key in catalogue.every_key()}, likeness)
            yield finding.softened("" if is_a_slip else call.guards.excuse(refusal.exception))
